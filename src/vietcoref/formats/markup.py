"""Text cut at its mentions' edges, for every format and view that marks them in line."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from vietcoref.document import Document, Mention
from vietcoref.errors import InputError
from vietcoref.formats.letters import trimmed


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


def nestable(document: Document, format: str) -> Document:
    """The document, for a format whose brackets must nest.

    A mention marked with a mouse often takes in a space, and so crosses the one around it. Then blank edges go.
    """
    if not _crossing(document):
        return document

    def tight(mention: Mention) -> Mention:
        start, end = trimmed(document.text, mention.start, mention.end)
        return replace(mention, start=start, end=end) if start < end else mention

    entities = tuple(replace(entity, mentions=tuple(map(tight, entity.mentions))) for entity in document.entities)
    document = replace(document, entities=entities)
    if crossing := _crossing(document):
        raise InputError(f"{format} cannot hold crossing mentions: {', '.join(map(named, crossing))}")
    return document


def named(mention: Mention) -> str:
    """How a message names a mention."""
    return f"{mention.text[:40]!r} at {mention.start}-{mention.end}"


def _crossing(document: Document) -> tuple[Mention, Mention] | None:
    around: list[Mention] = []
    for mention, _ in document.mentions:
        while around and around[-1].end <= mention.start:
            around.pop()
        if around and around[-1].end < mention.end:
            return around[-1], mention
        around.append(mention)
    return None
