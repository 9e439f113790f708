"""The rows of a CSV or TSV file as people save it: any separator, a title above the header, empty rows."""

import csv
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import chain, islice

from vietcoref.document import Document
from vietcoref.errors import InputError
from vietcoref.formats.cells import plain_cell
from vietcoref.formats.source import MAX_RECORD, Record, Source, refuse
from vietcoref.text.spelling import tidy

_SEPARATORS = ",;\t|"
_NO_SEPARATOR = "\x1f"
_MOST_LINES_ABOVE = 50
_CORPUS_COLUMNS = ("id", "entities", "relations")

Cells = dict[str, str]


@dataclass(frozen=True)
class _Header:
    line: int
    names: list[str]
    separator: str
    is_padded: bool


def column_key(name: str) -> str:
    """The same for `Original Text` and `original_text`."""
    return tidy(name.replace("-", " ")).casefold()


class Rows:
    """The header is the first line that has every column of one of the `layouts`, which then names `layout`."""

    def __init__(self, source: Source, layouts: Sequence[Sequence[str]]) -> None:
        csv.field_size_limit(max(csv.field_size_limit(), MAX_RECORD))
        self._source = source
        lines = (line for _, line in source.unchecked_lines())
        top = list(islice(lines, _MOST_LINES_ABOVE))
        for number, line in enumerate(top, 1):
            for layout in layouts:
                if header := _header(number, source.check(line, number), layout):
                    self.layout, self._header, self._lines = layout, header, chain(top[number:], lines)
                    return
        first = next((line.strip() for line in top if re.search(r"\w", line)), "")
        advice = "; name the text's column with --text-field" * (len(layouts[-1]) == 1)
        raise InputError(f"no header has {', '.join(map(repr, layouts[-1]))}; the first line is {first[:80]!r}{advice}")

    def records(self, build: Callable[[Cells], Document]) -> Iterator[Record]:
        """`build` finds the layout's columns, and the corpus format's, under just those names."""
        header = self._header
        names = _distinct(header.names, [*self.layout, *_CORPUS_COLUMNS])
        reader = csv.reader(self._lines, delimiter=header.separator, skipinitialspace=header.is_padded, strict=True)
        while True:
            line = header.line + reader.line_num + 1
            try:
                row = next(reader)
            except StopIteration:
                return
            except csv.Error as error:
                end = header.line + reader.line_num
                advice = "put the cell in quotation marks and double those inside it"
                yield Record(line, partial(refuse, f"a stray quotation mark, up to line {end} ({error}); {advice}"))
                continue
            if any(cell.strip() for cell in row) and row != header.names:
                yield Record(line, partial(self._parse, build, names, row))

    def _parse(self, build: Callable[[Cells], Document], names: list[str], row: list[str]) -> Document:
        if any(cell.strip() for cell in row[len(names) :]):
            raise InputError(
                f"the row has {len(row)} cells but the header {len(names)}; "
                f"put a cell that holds {self._header.separator!r} in quotation marks"
            )
        if missing := [name for name in names[len(row) :] if name in self.layout]:
            raise InputError(f"the row ends before its {missing[0]!r} cell")
        cells = [plain_cell(self._source.check(cell)) for cell in row] + [""] * len(names)
        columns = zip(names, self._header.names, cells, strict=False)
        return build({name: cell for name, stated, cell in columns if cell or stated.strip()})


def _header(number: int, line: str, layout: Sequence[str]) -> _Header | None:
    for separator in _SEPARATORS:
        is_padded = f"{separator} " in line
        names = next(csv.reader([line], delimiter=separator, skipinitialspace=is_padded), [])
        if set(map(column_key, layout)) <= set(map(column_key, names)):
            # Under a lone header, commas are the text's own.
            return _Header(number, names, separator if len(names) > 1 else _NO_SEPARATOR, is_padded)
    return None


def _distinct(stated: list[str], known: list[str]) -> list[str]:
    spellings = {column_key(name): name for name in reversed(known)}
    names: dict[str, None] = {}
    for number, cell in enumerate(stated, 1):
        name = spellings.get(column_key(cell)) or plain_cell(cell).strip() or f"column {number}"
        if name in names and name in known:
            raise InputError(f"two columns are named {name!r}")
        names[f"{name} (column {number})" if name in names else name] = None
    return list(names)
