"""CoNLL-2012: a word a line, with its mentions in the last column."""

import re
from collections.abc import Iterator
from functools import lru_cache, partial

from vietcoref.document import Document, Entity
from vietcoref.errors import InputError
from vietcoref.formats.brackets import Brackets, brackets
from vietcoref.formats.source import Record, Source, refuse
from vietcoref.formats.words import WORD_SPANS, joined, words_of
from vietcoref.formats.writer import LABELS, Writer, title

_EDGE = re.compile(r"\s*#\s*(?:(?P<begin>begin)|end) document(?P<heading>.*)", re.IGNORECASE)
_UNENDED = "the document has no `#end document`"
_NAME = re.compile(r"\((.*)\);?(?:\s*part\s+(\d+))?")
_LATER_PART = re.compile(r"(.*); part (\d+)")
_MARKS = re.compile(r"(?:\(\d++\)?+|\d++\)|[-|_* ])*+")
_MARK = re.compile(r"(\(?)(\d+)(\)?)")
_WORD_COLUMN = 3
_NO_WORD = "-"


def read(source: Source) -> Iterator[Record]:
    begun, heading = 0, ""
    lines: list[str] = []
    for number, line in source.unchecked_lines():
        edge = _EDGE.match(line) if "#" in line else None
        if begun and not edge:
            lines.append(line)
        elif edge and edge["begin"]:
            if begun:
                yield Record(begun, partial(refuse, _UNENDED))
            begun, heading, lines = number, source.check(edge["heading"].strip(), number), []
        elif begun:
            yield Record(None, partial(_parse, source, _id(heading), begun + 1, lines))
            begun = 0
        elif line.strip() and not line.startswith("#"):
            raise InputError(f"line {number} stands outside `#begin document` and `#end document`")
    if begun:
        yield Record(begun, partial(refuse, _UNENDED))


def _id(heading: str) -> str | None:
    """`name` for part 0, and `name; part 001` for the later parts."""
    if not (match := _NAME.fullmatch(heading)):
        return heading or None
    part = (match[2] or "").lstrip("0")
    return f"{match[1]}; part {part:0>3}" if part else match[1]


def _parse(source: Source, id: str | None, first_line: int, lines: list[str]) -> Document:
    source.check("".join(lines), first_line)
    pieces: list[str] = []
    sentences: list[list[tuple[int, int]]] = []
    marks, end, gap = Brackets(), -1, "\n"
    for number, line in enumerate(lines, first_line):
        word, cell = _columns(line)
        if cell is None:
            gap = "\n"
            continue
        if (found := _marks(cell)) is None:
            if line.startswith("#"):
                continue
            raise InputError(f"line {number}: the last column, {cell[:40]!r}, is not coreference brackets")
        start, end = end + 1, end + 1 + len(word)
        if gap == "\n":
            sentences.append([])
        sentences[-1].append((start, end))
        pieces += gap, word
        gap = " "
        for opens, entity, closes in found:
            if opens:
                marks.open(entity, start, number)
            if closes:
                marks.close(entity, end, number)
    entities = tuple(map(Entity, marks.clusters(text := "".join(pieces[1:])).values()))
    return Document(text, entities, id=id, labelled=True, extra={WORD_SPANS: sentences})


def _columns(line: str) -> tuple[str, str | None]:
    """The word and the coreference cell. Short layouts have the word just before the cell, or have none."""
    filled = line.rstrip()
    columns = filled.split("\t") if "\t" in filled else filled.split()
    if not columns:
        return "", None
    # LitBank leaves the cell empty, and a tab after a filled cell is a slip.
    if "\t" in line[len(filled) :] and _marks(columns[-1]) is None:
        columns.append("")
    if len(columns) > _WORD_COLUMN + 1:
        return columns[_WORD_COLUMN].strip() or _NO_WORD, columns[-1]
    return (len(columns) > 1 and columns[-2].strip()) or _NO_WORD, columns[-1]


@lru_cache(maxsize=1 << 12)
def _marks(cell: str) -> list[tuple[str, str, str]] | None:
    """In the reference scorer's order, which decides the entity that keeps a repeated mention."""
    if not _MARKS.fullmatch(cell):
        return None
    return sorted(_MARK.findall(cell), key=lambda mark: (not mark[0], not mark[2]))


def _render(document: Document, number: int) -> str:
    words = words_of(document, "conll")
    marks = brackets(words, "conll", lambda place: str(place.entity), lambda place: str(place.entity))
    name, part = title(document, number), "000"
    if later := _LATER_PART.fullmatch(name):
        name, part = later.groups()
    opening = f"{'_'.join(name.split()).lstrip('#') or '-'}\t{part.lstrip('0') or 0}"
    lines = [f"#begin document ({name}); part {part}"]
    for sentence in words.sentences:
        for at in sentence:
            word, cell = joined(document.text, words.spans[at]), "|".join(marks.get(at, "-"))
            lines.append(f"{opening}\t{at - sentence.start}\t{word}\t-\t-\t-\t-\t-\t-\t*\t{cell}")
        lines.append("")
    return "\n".join([*lines, "#end document\n"])


WRITER = Writer(_render, lacks=LABELS)
