"""Text cut at its mentions' edges, for every format and view that marks them in line."""

from collections.abc import Iterator
from typing import NamedTuple

from vietcoref.document import Document, Mention
from vietcoref.errors import InputError


class Edge(NamedTuple):
    opens: bool
    mention: Mention
    entity: int
    number: int  # the mention's place in reading order, from 1


def marked(document: Document) -> Iterator[str | Edge]:
    """Pieces of text and the edges between them. Where mentions cross, their edges do too."""
    edges = []
    for number, (mention, entity) in enumerate(document.mentions, 1):
        edges.append((mention.start, 1, number, Edge(True, mention, entity, number)))
        edges.append((mention.end, 0, -number, Edge(False, mention, entity, number)))
    reached = 0
    for position, _, _, edge in sorted(edges):
        if position > reached:
            yield document.text[reached:position]
            reached = position
        yield edge
    if reached < len(document.text):
        yield document.text[reached:]


def nested(document: Document, format: str) -> Iterator[str | Edge]:
    """The same, for a format whose brackets must nest."""
    opened: list[Edge] = []
    for piece in marked(document):
        if isinstance(piece, Edge) and piece.opens:
            opened.append(piece)
        elif isinstance(piece, Edge) and (inner := opened.pop()).number != piece.number:
            raise InputError(f"{format} cannot hold crossing mentions: {named(piece.mention)}, {named(inner.mention)}")
        yield piece


def named(mention: Mention) -> str:
    """How a message names a mention."""
    return f"{mention.text[:40]!r} at {mention.start}-{mention.end}"
