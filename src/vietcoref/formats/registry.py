"""The formats by name, and how a file's format is told when nobody names it."""

import re
from pathlib import Path

from vietcoref.formats import conll, conllu, doccano, indexed, json_files, page, plain, sacr, table, word_csv
from vietcoref.formats.source import Reader
from vietcoref.formats.writer import WholeWriter, Writer

READERS: dict[str, Reader] = {
    "text": plain.read,
    "json": json_files.read,
    "jsonl": json_files.read_lines,
    "table": table.read,
    "word-csv": word_csv.read,
    "sacr": sacr.read,
    "indexed": indexed.read,
    "conll": conll.read,
    "conllu": conllu.read,
    "doccano": doccano.read,
}

WRITERS: dict[str, Writer | WholeWriter] = {
    "text": plain.WRITER,
    "json": json_files.WRITER,
    "jsonl": json_files.LINES_WRITER,
    "table": table.WRITER,
    "tsv": table.TAB_WRITER,
    "word-csv": word_csv.WRITER,
    "sacr": sacr.WRITER,
    "indexed": indexed.WRITER,
    "conll": conll.WRITER,
    "conllu": conllu.WRITER,
    "doccano": doccano.WRITER,
    "html": page.WRITER,
}

# A format's first extension is the one it is written with. One that two formats share means the earlier.
EXTENSIONS: dict[str, tuple[str, ...]] = {
    "text": (".txt", ".text", ".md"),
    "json": (".json",),
    "jsonl": (".jsonl", ".ndjson"),
    "table": (".csv", ".tsv"),
    "word-csv": (".csv",),
    "sacr": (".sacr",),
    "indexed": (".indexed",),
    "conll": (".conll", "_conll"),
    "conllu": (".conllu",),
    "doccano": (".jsonl",),
    "html": (".html", ".htm"),
}

_OPENINGS = {
    "conll": re.compile(r"\s*#\s*begin document"),
    "conllu": re.compile(r"\s*#\s*(newdoc|global\.|sent_id)"),
    "sacr": re.compile(r"\s*#textid:"),
    "jsonl": re.compile(r'\s*\{[ \t]*"'),
    "json": re.compile(r'\s*(\[\s*)?\{\s*"'),
}


def format_of_path(path: Path) -> str | None:
    name = path.name.lower()
    return next((format for format, extensions in EXTENSIONS.items() if name.endswith(extensions)), None)


def format_of_opening(opening: str) -> str:
    """For standard input and unknown extensions: only openings that no prose has are taken for a format."""
    return next((format for format, pattern in _OPENINGS.items() if pattern.match(opening)), "text")
