"""The narrative paper's `[Em]#1 trân trọng [hai người bạn]#2`, followed by its clusters: `[(1, 5), (2, 3, 6)]`."""

import re
from collections.abc import Iterator
from functools import partial
from itertools import accumulate

from vietcoref.document import Document, Mention
from vietcoref.errors import InputError
from vietcoref.formats.markup import marked, nestable
from vietcoref.formats.source import Record, Source
from vietcoref.formats.tuples import number_lists
from vietcoref.formats.writer import LABELS, Writer

_PIECE = re.compile(r"\]#([0-9]{1,9})|[\[\]]|[^\[\]]++")
_CLUSTERS = re.compile(
    r"(?:\A|\r?\n|\r|(?P<prompted>\sOutput:))[ \t]*+(?:gold_clusters[ \t]*+[:=][ \t]*+)?"
    r"(?P<list>\[\s*+(?:[(\[][0-9,\s]*+[)\]][\s,]*+)*+\])[ \t]*+(?:\Z|(?:\r\n?|\n){1,2})"
)


def read(source: Source) -> Iterator[Record]:
    """Each list of clusters ends a document. A text without one has only singletons, ready to be linked."""
    parts = list(_parts(source.whole()))
    for line, text, clusters in parts:
        yield Record(line, partial(_parse, source.name if len(parts) == 1 else None, text, clusters))


def _parts(content: str) -> Iterator[tuple[int, str, str]]:
    line, reached = 1, 0
    for found in _CLUSTERS.finditer(content):
        text = content[reached : found.start()]
        yield line, text.strip().removeprefix("Input:").lstrip() if found["prompted"] else text, found["list"]
        line, reached = line + content.count("\n", reached, found.end()), found.end()
    if content[reached:].strip():
        yield line, content[reached:], "[]"


def _parse(id: str | None, indexed: str, listing: str) -> Document:
    text, mentions = _unmarked(indexed)
    clusters = []
    for numbers in number_lists(listing, 2, "[(1, 5), (2, 3, 6)]"):
        cluster = []
        for number in numbers:
            if number not in mentions:
                raise InputError(f"the clusters name #{number} twice, or the text has no such mention")
            cluster.append(mentions.pop(number))
        clusters.append(cluster)
    return Document(text, id=id).with_clusters([*clusters, *([mention] for mention in mentions.values())])


def _unmarked(indexed: str) -> tuple[str, dict[int, Mention]]:
    """A bracket is a mention's only if its partner has a number, so the text may have `[17]` of its own."""
    pieces: list[str] = []
    opened: list[int] = []
    extents: dict[int, tuple[int, int]] = {}
    for piece in _PIECE.finditer(indexed):
        if piece[1]:
            if not opened or int(piece[1]) in extents:
                raise InputError(f"{piece[0]} has no opening bracket, or its number is used twice")
            pieces[opened[-1]] = ""
            extents[int(piece[1])] = opened.pop(), len(pieces)
            continue
        if piece[0] == "[":
            opened.append(len(pieces))
        elif piece[0] == "]" and opened:
            opened.pop()
        pieces.append(piece[0])
    offsets = [0, *accumulate(map(len, pieces))]
    return "".join(pieces), {n: Mention(offsets[first], offsets[stop]) for n, (first, stop) in extents.items()}


def _render(document: Document, _: int) -> str:
    document = nestable(document, "indexed")
    pieces = []
    clusters: list[list[int]] = [[] for _entity in document.entities]
    for piece in marked(document):
        pieces.append(piece if isinstance(piece, str) else "[" if piece.opens else f"]#{piece.number}")
        if not isinstance(piece, str) and piece.opens:
            clusters[piece.entity].append(piece.number)
    indexed = "".join(pieces)
    content = f"{indexed}\n{sorted(map(tuple, clusters))}\n"
    if not _reads_back(content, document):
        raise InputError(
            "indexed cannot hold this text: its own brackets, or a digit right after a mention, would be read as markup"
        )
    return content


def _reads_back(content: str, document: Document) -> bool:
    """The format has no escapes, so this is the one sure test."""
    try:
        (_, indexed, _), *others = _parts(content)
        text, mentions = _unmarked(indexed)
    except InputError:
        return False
    wanted = {number: mention.span for number, (mention, _) in enumerate(document.mentions, 1)}
    is_same_text = text.rstrip("\r") == document.text.rstrip("\r")
    return not others and is_same_text and {number: m.span for number, m in mentions.items()} == wanted


WRITER = Writer(_render, separator="\n", lacks=("ids", *LABELS))
