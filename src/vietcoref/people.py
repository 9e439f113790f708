"""The narrative paper's scheme: persons, groups and organizations, nested only after `của`."""

from vietcoref.document import Document, Span
from vietcoref.text import tokenize

_PEOPLE = ("person", "group", "organization", None)


def people_only(document: Document) -> Document:
    """The document under that scheme. An entity of unknown type stays."""
    kept: list[Span] = []
    reached = 0
    for mention, entity in document.mentions:
        if document.entities[entity].type not in _PEOPLE:
            continue
        if mention.end > reached or _follows_of(document.text, mention.start):
            kept.append(mention.span)
            reached = max(reached, mention.end)
    return document.keep_mentions(kept)


def _follows_of(text: str, position: int) -> bool:
    before = tokenize(text[max(position - 16, 0) : position]).words
    return bool(before) and before[-1].lower() in ("của", "cua")
