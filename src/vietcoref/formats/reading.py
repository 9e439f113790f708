"""From files, folders and standard input to documents."""

import io
import os
import sys
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import NamedTuple, cast

from vietcoref.document import Document
from vietcoref.errors import InputError
from vietcoref.formats.registry import EXTENSIONS, READERS, format_of_opening, format_of_path
from vietcoref.formats.source import Source, refuse

STANDARD_STREAM = Path("-")


class Entry(NamedTuple):
    """A document that is yet to be parsed, and how a message names its place."""

    place: str
    parse: Callable[[], Document]
    format: str | None = None


@dataclass
class Inputs:
    """The files that some paths stand for, each with the id that a document filling it gets."""

    files: list[tuple[Path, str | None]] = field(default_factory=list)
    format: str | None = None
    text_field: str = "text"
    encoding: str | None = None
    ignored: list[Path] = field(default_factory=list)  # in a folder, and of no known format

    def add(self, path: Path) -> None:
        if path == STANDARD_STREAM:
            if (path, None) in self.files:
                raise InputError("standard input can be read only once")
            self.files.append((path, None))
        elif path.is_dir():
            self.files += [(file, file.relative_to(path).with_suffix("").as_posix()) for file in self._within(path)]
        elif path.exists():
            self.files.append((path, path.stem))
        else:
            raise InputError(f"{path}: no such file or folder")

    def documents(self) -> Iterator[Document]:
        """Every document, lazily. The first bad one raises an `InputError` that names its place."""
        return map(parsed, self.entries())

    def entries(self) -> Iterator[Entry]:
        """Never raises: where a file cannot be read further, it ends with an entry that says why when parsed."""
        for path, name in self.files:
            place = "standard input" if path == STANDARD_STREAM else str(path)
            try:
                yield from self._entries_of(path, name, place)
            except (InputError, UnicodeError, OSError) as error:
                yield Entry(place, partial(refuse, getattr(error, "strerror", None) or str(error)))

    def _entries_of(self, path: Path, name: str | None, place: str) -> Iterator[Entry]:
        with _standard_input() if path == STANDARD_STREAM else path.open("rb") as file:
            source = Source(file, name, self.encoding, self.text_field)
            format = self.format or format_of_path(path) or format_of_opening(source.opening)
            if format not in READERS:
                raise InputError(f"{format} is written but not read; save the text as a .txt file")
            for line, parse in READERS[format](source):
                yield Entry(f"{place}, line {line}" if line else place, parse, format)

    def _within(self, folder: Path) -> list[Path]:
        files = [path for path in sorted(folder.rglob("*")) if path.is_file()]
        files = [path for path in files if not any(part.startswith(".") for part in path.relative_to(folder).parts)]
        if self.format:
            wanted = [path for path in files if path.name.lower().endswith(EXTENSIONS[self.format])] or files
        else:
            wanted = [path for path in files if format_of_path(path) in READERS]
        if not wanted:
            raise InputError(f"{folder}: the folder has no files" + " of a known format; give --from" * bool(files))
        self.ignored += sorted(set(files) - set(wanted))
        return wanted


def find(paths: Iterable[Path], format: str | None, text_field: str, encoding: str | None) -> Inputs:
    if format is not None and format not in READERS:
        raise InputError(f"cannot read {format!r}; the formats are {', '.join(READERS)}")
    inputs = Inputs(format=format, text_field=text_field, encoding=encoding)
    for path in paths:
        inputs.add(path)
    return inputs


def read(
    path: str | os.PathLike[str], format: str | None = None, *, text_field: str = "text", encoding: str | None = None
) -> Iterator[Document]:
    """The documents of a file or folder, lazily and in order. `format` defaults to what the extension says."""
    return find([Path(path)], format, text_field, encoding).documents()


def parsed(entry: Entry) -> Document:
    try:
        return entry.parse()
    except InputError as error:
        raise InputError(f"{entry.place}: {error}") from error


def _standard_input() -> io.BufferedReader:
    """Wrapped, since a stream that a host program has put in its place may have no `peek`."""
    return io.BufferedReader(cast(io.RawIOBase, sys.stdin.buffer))
