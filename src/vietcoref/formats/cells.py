"""CSV that is safe to open in a spreadsheet."""

import csv
import io
import re
from collections.abc import Iterable, Sequence

# Excel takes a file without this mark for one in a local code page, and garbles Vietnamese.
BYTE_ORDER_MARK = "\ufeff"

_FORMULA = re.compile(r"'*(?:[\t\r\n]|\s*[-+=@＝＋－＠])")
_NUMBER = re.compile(r"-\d+(\.\d+)?")


def safe_cell(value: object) -> str:
    """The value as a cell, behind an apostrophe if a spreadsheet would run it as a formula."""
    cell = "" if value is None else str(value)
    return f"'{cell}" if _FORMULA.match(cell) and not _NUMBER.fullmatch(cell) else cell


def plain_cell(cell: str) -> str:
    """Undo `safe_cell`."""
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell) else cell


def csv_row(values: Iterable[object], delimiter: str = ",") -> str:
    """One line of safe cells. All are quoted, since a Vietnamese Excel would also cut a bare one at a semicolon."""
    line = io.StringIO()
    csv.writer(line, delimiter=delimiter, quoting=csv.QUOTE_ALL).writerow(map(safe_cell, values))
    return line.getvalue()


def csv_header(names: Sequence[str], delimiter: str = ",") -> str:
    """The first line of a file. Plain names stay bare, so that readers which keep the mark still find them."""
    is_plain = all(name.isidentifier() for name in names)
    return BYTE_ORDER_MARK + (delimiter.join(names) + "\r\n" if is_plain else csv_row(names, delimiter))
