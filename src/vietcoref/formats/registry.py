"""The formats by name, and how a file's format is told when nobody names it."""

import re
from pathlib import Path

from vietcoref.formats import json_files, plain
from vietcoref.formats.source import Reader
from vietcoref.formats.writer import WholeWriter, Writer

READERS: dict[str, Reader] = {
    "text": plain.read,
    "json": json_files.read,
    "jsonl": json_files.read_lines,
}

WRITERS: dict[str, Writer | WholeWriter] = {
    "text": plain.WRITER,
    "json": json_files.WRITER,
    "jsonl": json_files.LINES_WRITER,
}

# A format's first extension is the one it is written with. One that two formats share means the earlier.
EXTENSIONS: dict[str, tuple[str, ...]] = {
    "text": (".txt", ".text", ".md"),
    "json": (".json",),
    "jsonl": (".jsonl", ".ndjson"),
}

_OPENINGS = {
    "jsonl": re.compile(r'\s*\{[ \t]*"'),
    "json": re.compile(r'\s*(\[\s*)?\{\s*"'),
}


def format_of_path(path: Path) -> str | None:
    name = path.name.lower()
    return next((format for format, extensions in EXTENSIONS.items() if name.endswith(extensions)), None)


def format_of_opening(opening: str) -> str:
    """For standard input and unknown extensions: only openings that no prose has are taken for a format."""
    return next((format for format, pattern in _OPENINGS.items() if pattern.match(opening)), "text")
