"""The two kinds of writer: one streams, the other must see every document first."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass

from vietcoref.document import Document
from vietcoref.errors import InputError

Render = Callable[[Document, int], str]

_DETAILS: dict[str, Callable[[Document], bool]] = {
    "ids": lambda document: document.id is not None,
    "entities": lambda document: bool(document.entities),
    "entity types": lambda document: any(entity.type for entity in document.entities),
    "mention kinds": lambda document: any(m.kind for entity in document.entities for m in entity.mentions),
    "group members": lambda document: any(entity.members for entity in document.entities),
    "relations": lambda document: bool(document.relations),
}
LABELS = ("entity types", "mention kinds", "group members", "relations")
_CORPUS_FIELDS = ("format_version", "id", "text", "entities", "relations")


@dataclass(frozen=True)
class Writer:
    """Writes each document as it comes.

    `render` takes a document and its number in the run, from 1. It keeps no state, so that it can run on any
    thread and after a resume, and it raises `InputError` where the format cannot hold the text or a mention.
    `coloured` stands in for it on a terminal, and must itself make users' control characters harmless.
    `lacks` names the labels that the format has no place for, so that users can be told.
    """

    render: Render
    header: str = ""
    separator: str = ""
    footer: str = ""
    coloured: Render | None = None
    lacks: tuple[str, ...] = ()

    def write(self, documents: Iterable[Document]) -> Iterator[str]:
        yield self.header
        for number, document in enumerate(documents, 1):
            try:
                yield self.separator * (number > 1) + self.render(document, number)
            except InputError as error:
                raise InputError(f"{document.label}: {error}") from error
        yield self.footer


@dataclass(frozen=True)
class WholeWriter:
    """Writes once every document is there. `write` may go through them more than once."""

    write: Callable[[Iterable[Document]], Iterable[str]]
    lacks: tuple[str, ...] = ()


def left_out(writer: Writer | WholeWriter, document: Document) -> list[str]:
    """The labels of this document that the format has no place for."""
    return [detail for detail in writer.lacks if _DETAILS[detail](document)]


def title(document: Document, number: int) -> str:
    """The id on one line, for a format that must name each document."""
    return " ".join(str(number if document.id is None else document.id).split())


def metadata(fields: Mapping[str, object]) -> dict[str, str]:
    """The fields that fit in a comment line, such as `genre`."""
    plain = {name: str(value) for name, value in fields.items() if isinstance(value, str | int | float)}
    return {
        name: value
        for name, value in plain.items()
        if name.isidentifier() and name not in _CORPUS_FIELDS and value.isprintable()
    }
