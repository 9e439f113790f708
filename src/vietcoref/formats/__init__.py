"""Read and write documents."""

from collections.abc import Iterator
from pathlib import Path

from vietcoref.document import Document
from vietcoref.errors import InputError
from vietcoref.formats import corpus


def read(path: str | Path) -> Iterator[Document]:
    """The documents of a `.jsonl` corpus, or any other file as one text."""
    path = Path(path)
    try:
        with path.open(encoding="utf-8-sig", newline="") as file:
            if path.suffix == ".jsonl":
                yield from corpus.read_lines(file)
            else:
                yield Document(file.read(), id=path.stem)
    except (InputError, UnicodeDecodeError) as error:
        raise InputError(f"{path}: {error}") from error
