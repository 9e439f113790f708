"""CoNLL-2012: a word a line, with its mentions in the last column."""

import re
from collections.abc import Iterator
from functools import partial

from vietcoref.document import Document, Entity
from vietcoref.errors import InputError
from vietcoref.formats.brackets import Brackets, brackets
from vietcoref.formats.source import Record, Source
from vietcoref.formats.words import WORD_SPANS, joined, words_of
from vietcoref.formats.writer import LABELS, Writer, title

_BEGIN = re.compile(r"#\s*begin document\s*(.*)", re.IGNORECASE)
_END = re.compile(r"#\s*end document", re.IGNORECASE)
_NAME = re.compile(r"\((.*)\);?(?:\s*part\s+(\d+))?")
_LATER_PART = re.compile(r"(.*); part (\d+)")
_MARKS = re.compile(r"(?:\(\d++\)?+|\d++\)|[-|_*])*+")
_MARK = re.compile(r"(\(?)(\d+)(\)?)")
_WORD_COLUMN = 3
_NO_WORD = "-"


def read(source: Source) -> Iterator[Record]:
    heading: tuple[int, str] | None = None
    rows: list[tuple[int, str]] = []
    for number, line in source.lines():
        begin = _BEGIN.match(line.strip())
        if heading and begin:
            break
        if begin:
            heading, rows = (number, begin[1]), []
        elif heading and _END.match(line.strip()):
            yield Record(None, partial(_parse, _id(heading[1]), rows))
            heading = None
        elif heading:
            rows.append((number, line))
        elif line.strip() and not line.startswith("#"):
            raise InputError(f"line {number} stands outside `#begin document` and `#end document`")
    if heading:
        raise InputError(f"line {heading[0]}: the document has no `#end document`")


def _id(heading: str) -> str | None:
    """`name` for part 0, and `name; part 001` for the later parts."""
    if not (match := _NAME.fullmatch(heading)):
        return heading or None
    part = (match[2] or "").lstrip("0")
    return f"{match[1]}; part {part:0>3}" if part else match[1]


def _parse(id: str | None, rows: list[tuple[int, str]]) -> Document:
    pieces: list[str] = []
    sentences: list[list[list[int]]] = []
    marks, length, opens_sentence = Brackets(), 0, True
    for number, line in rows:
        if not line.strip():
            opens_sentence = True
            continue
        word, cell = _columns(line)
        if not _MARKS.fullmatch(cell):
            if line.startswith("#"):
                continue
            raise InputError(f"line {number}: the last column, {cell[:40]!r}, is not coreference brackets")
        gap = "" if not pieces else "\n" if opens_sentence else " "
        start, length = length + len(gap), length + len(gap) + len(word)
        pieces.append(gap + word)
        if opens_sentence:
            sentences.append([])
        sentences[-1].append([start, length])
        opens_sentence = False
        # The reference scorer's order, which decides the entity that keeps a repeated mention.
        for opens, entity, closes in sorted(_MARK.findall(cell), key=lambda mark: (not mark[0], not mark[2])):
            if opens:
                marks.open(entity, start, number)
            if closes:
                marks.close(entity, length, number)
    entities = tuple(map(Entity, marks.clusters().values()))
    return Document("".join(pieces), entities, id=id, labelled=True, extra={WORD_SPANS: sentences})


def _columns(line: str) -> tuple[str, str]:
    """The word and the coreference cell. Short layouts have the word just before the cell, or have none."""
    columns = [column.strip() for column in line.rstrip().split("\t")] if "\t" in line else line.split()
    # LitBank leaves the cell empty, and a tab after a filled cell is a slip.
    if line.rstrip("\r\n").endswith("\t") and not _MARKS.fullmatch(columns[-1]):
        columns.append("")
    word = columns[min(_WORD_COLUMN, len(columns) - 2)] if len(columns) > 1 else ""
    return word or _NO_WORD, columns[-1]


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
