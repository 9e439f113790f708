"""CSV or TSV with a text column. Other columns pass through, and entities and relations are cells of JSON."""

from collections.abc import Iterable, Iterator
from functools import partial
from typing import Any

from vietcoref.document import Document
from vietcoref.errors import InputError
from vietcoref.formats import json_files, word_csv
from vietcoref.formats.cells import csv_header, csv_row
from vietcoref.formats.corpus import from_record, to_record
from vietcoref.formats.rows import Cells, Rows
from vietcoref.formats.source import Record, Source
from vietcoref.formats.words import WORD_SPANS
from vietcoref.formats.writer import WholeWriter

_JSON_COLUMNS = ("entities", "relations")
_UNWRITTEN = ("format_version", WORD_SPANS)


def read(source: Source) -> Iterator[Record]:
    own = (source.text_field,)
    rows = Rows(source, [word_csv.COLUMNS, own] if source.text_field == "text" else [own])
    return rows.records(partial(_from_cells, source.text_field) if rows.layout == own else word_csv.from_cells)


def _from_cells(text_field: str, cells: Cells) -> Document:
    record: dict[str, Any] = {**cells, "id": cells.get("id", "").strip() or None}
    for name in _JSON_COLUMNS:
        try:
            record[name] = json_files.decode(cells[name]) if cells.get(name, "").strip() else None
        except InputError as error:
            raise InputError(f"the column {name!r} is {error}") from error
    return from_record({**record, text_field: cells[text_field]}, text_field)


def _write(delimiter: str, documents: Iterable[Document]) -> Iterator[str]:
    present = dict.fromkeys(name for document in documents for name in to_record(document))
    columns = [name for name in {"id": None, "text": None, **present} if name not in _UNWRITTEN]
    columns.sort(key=lambda name: name in _JSON_COLUMNS)
    yield csv_header(columns, delimiter)
    for document in documents:
        values = map(to_record(document).get, columns)
        yield csv_row((v if v is None or isinstance(v, str) else json_files.encode(v) for v in values), delimiter)


WRITER = WholeWriter(partial(_write, ","))
TAB_WRITER = WholeWriter(partial(_write, "\t"))
