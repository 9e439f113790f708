"""Where a run's documents go: straight into a stream or file, or by way of JSON Lines until all are there."""

import contextlib
import json
import re
import sys
import tempfile
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import BinaryIO

from vietcoref.cli.output import Output
from vietcoref.document import Document
from vietcoref.errors import InputError
from vietcoref.formats import Inputs, corpus
from vietcoref.formats.registry import EXTENSIONS
from vietcoref.formats.writing import save

_UNSAFE_IN_A_NAME = re.compile(r"^\.|[^\w .,()+@=\u0300-\u036f-]")
_LONGEST_NAME = 60  # characters, of up to four bytes each


@dataclass(frozen=True)
class Spool:
    """Finished documents on disk, which can be gone through again and again in flat memory."""

    path: Path

    def __iter__(self) -> Iterator[Document]:
        with self.path.open("rb") as lines:
            yield from (corpus.from_record(json.loads(line)) for line in lines)


@contextlib.contextmanager
def temporary_spool() -> Iterator[Spool]:
    with tempfile.TemporaryDirectory() as folder:
        yield Spool(Path(folder, "documents.jsonl"))


def is_stream(output: Output) -> bool:
    """Standard output, a pipe or a device: nothing that a finished file could be renamed onto."""
    return output.path is None or (output.path.exists() and not output.path.is_file() and not output.is_folder)


@contextlib.contextmanager
def opened_stream(output: Output) -> Iterator[BinaryIO]:
    with contextlib.nullcontext(sys.stdout.buffer) if output.path is None else output.path.open("wb") as stream:
        yield stream


def check_target(target: Path, inputs: Inputs) -> None:
    if not target.parent.is_dir():
        raise InputError(f"{target.parent}: no such folder")
    if target.is_file() and any(path.exists() and target.samefile(path) for path, _ in inputs.files):
        raise InputError(f"{target} is also an input; write to another file")


def fill_folder(documents: Iterable[Document], folder: Path, output: Output, inputs: Inputs) -> None:
    """One file a document, named after its id."""
    folder.mkdir(exist_ok=True)
    extension = EXTENSIONS.get(output.format, (f".{output.format}",))[0]
    sources = {path.resolve() for path, _ in inputs.files}
    taken: set[str] = set()
    for number, document in enumerate(documents, 1):
        name = _UNSAFE_IN_A_NAME.sub("_", "" if document.id is None else str(document.id))[:_LONGEST_NAME]
        name = name or str(number)
        while name.casefold() in taken or (folder / f"{name}{extension}").resolve() in sources:
            name += f"-{number}"
        taken.add(name.casefold())
        save(output.writer.write([document]), folder / f"{name}{extension}")
