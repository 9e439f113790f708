"""Conversion in memory, by which the page opens and saves files with the readers and writers of `formats`."""

import io
from collections.abc import Iterator
from pathlib import Path

from fastapi import Response

from vietcoref.document import Document
from vietcoref.errors import InputError
from vietcoref.formats import READERS, WRITERS
from vietcoref.formats.reading import Entry, parsed
from vietcoref.formats.registry import format_of_opening, format_of_path
from vietcoref.formats.source import Source
from vietcoref.formats.writer import left_out
from vietcoref.formats.writing import encoded
from vietcoref.server.schema import FILE, ConvertOptions


class Converted(Response):
    media_type = FILE


def convert(options: ConvertOptions, body: bytes) -> Converted:
    writer = WRITERS[options.to]
    try:
        documents = list(_read(options, body))
    except UnicodeError as error:
        raise InputError(f"the file cannot be decoded: {error}") from error
    losses = dict.fromkeys(detail for document in documents for detail in left_out(writer, document))
    headers = {"Vietcoref-Left-Out": ", ".join(losses)} if losses else {}
    return Converted(encoded("".join(writer.write(documents))), headers=headers)


def _read(options: ConvertOptions, body: bytes) -> Iterator[Document]:
    name = Path(options.name)
    source = Source(io.BufferedReader(io.BytesIO(body)), name.stem or None, options.encoding, options.text_field)
    format = options.from_format or format_of_path(name) or format_of_opening(source.opening)
    if format not in READERS:
        raise InputError(f"{format} is written but not read; save the text as a .txt file")
    for line, parse in READERS[format](source):
        yield parsed(Entry(f"line {line}", parse)) if line else parse()
