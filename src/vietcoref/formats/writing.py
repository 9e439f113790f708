"""From documents to a file."""

import os
import warnings
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path

from vietcoref.document import Document
from vietcoref.errors import InputError
from vietcoref.formats.registry import WRITERS, format_of_path
from vietcoref.formats.writer import WholeWriter, Writer, left_out


def write(documents: Document | Iterable[Document], path: str | os.PathLike[str], format: str | None = None) -> None:
    """Write one document or many, in UTF-8. `format` defaults to what the extension says.

    Where the format cannot hold a text or a mention, an `InputError` names the document and the file stays as it
    was. Where it has no place for lesser labels, such as relations, a warning says so.
    """
    writer = WRITERS[output_format(Path(path), format, WRITERS)]
    stream = _warning_of_losses([documents] if isinstance(documents, Document) else documents, writer)
    save(writer.write(stream if isinstance(writer, Writer) else list(stream)), Path(path))


def output_format(path: Path, named: str | None, writers: Mapping[str, Writer | WholeWriter]) -> str:
    extension = path.suffix.lower().removeprefix(".")
    if named == "table" and extension == "tsv" and extension in writers:
        return extension
    format = named or (extension if extension in writers else format_of_path(path))
    if format is None or format not in writers:
        fault = f"cannot write {named!r}" if named else f"cannot tell a format from the name {path.name!r}"
        raise InputError(f"{fault}; name one of {', '.join(writers)}")
    return format


def save(pieces: Iterable[str], path: Path) -> None:
    """The file takes its name only when it is whole."""
    if path.exists() and not path.is_file():  # a pipe or a device must be written to, not replaced
        with path.open("wb") as file:
            file.writelines(map(encoded, pieces))
        return
    path = path.resolve()
    unfinished = path.with_name(f".{path.name}.{os.getpid()}.partial")
    try:
        with unfinished.open("wb") as file:
            file.writelines(map(encoded, pieces))
        unfinished.replace(path)
    finally:
        unfinished.unlink(missing_ok=True)


def encoded(text: str) -> bytes:
    # Half an emoji has no UTF-8 form. This writes it as the escape that JSON gave it.
    return text.encode(errors="backslashreplace")


def _warning_of_losses(documents: Iterable[Document], writer: Writer | WholeWriter) -> Iterator[Document]:
    told: set[str] = set()
    for document in documents:
        if details := [detail for detail in left_out(writer, document) if detail not in told]:
            told.update(details)
            warnings.warn(f"the format has no place for {', '.join(details)}, as in {document.label}", stacklevel=2)
        yield document
