"""How CoNLL-U spells a text: its words, their spacing, and tokens that stand for several words."""

import re
from typing import NamedTuple

from vietcoref.document import Span
from vietcoref.errors import InputError

_COLUMNS = 10
_ID = re.compile(r"\d{1,9}(?:([-.])(\d{1,9}))?")
_ESCAPES = {" ": "s", "\t": "t", "\r": "r", "\n": "n", "|": "p", "\\": "\\"}
_UNESCAPES = {letter: character for character, letter in _ESCAPES.items()}
_ESCAPE = re.compile(r"\\(?:u([0-9A-Fa-f]{4})|([strnp\\]))")


class Row(NamedTuple):
    line: int
    form: str
    misc: dict[str, str]
    parts: int  # the words that a multiword token stands for; 1 for a word, and 0 for an empty node


class Spelling:
    """The text of a document's lines, and where each word stands in it. An empty node gets a span of no text."""

    def __init__(self, lines: list[tuple[int, str]]) -> None:
        self.words: list[tuple[Row, Span]] = []
        self.sentences: list[list[list[int]]] = []
        self._pieces: list[str] = []
        self._length, self._gap, self._gap_is_stated = 0, "", True
        rows: list[Row] = []
        for number, line in [*lines, (0, "")]:
            if not line.strip():
                self._add_sentence(rows)
                rows = []
            elif not line.startswith("#"):
                rows.append(_row(number, line))
            elif line[1:].split()[:1] == ["newpar"] and not self._gap_is_stated:
                self._gap = "\n"
        self.text = "".join(self._pieces) + self._gap * self._gap_is_stated

    def _add_sentence(self, rows: list[Row]) -> None:
        spans: list[Span] = []
        owed: list[Span] = []
        for at, row in enumerate(rows):
            if row.parts == 0:
                self.words.append((row, Span(self._length + len(self._gap), self._length)))
            elif row.parts > 1:
                parts = [later.form for later in rows[at + 1 : at + 1 + 2 * row.parts] if later.parts == 1]
                owed = _shares(self._add_token(row), row.form, parts[: row.parts])
            else:
                span = owed.pop(0) if owed else self._add_token(row)
                self.words.append((row, span))
                spans += [span] if spans[-1:] != [span] else []
        if spans:
            self.sentences.append([list(span) for span in spans])

    def _add_token(self, row: Row) -> Span:
        gap = self._gap + _unescaped(row.misc.get("SpacesBefore", ""))
        start = self._length + len(gap)
        self._pieces += [gap, row.form]
        self._length = start + len(row.form)
        self._gap_is_stated = "SpacesAfter" in row.misc
        self._gap = _unescaped(row.misc.get("SpacesAfter", "" if row.misc.get("SpaceAfter") == "No" else " "))
        return Span(start, self._length)


def form_of(text: str, span: Span) -> str:
    return " ".join(text[span.start : span.end].split())


def spacing(before: str, after: str, is_last: bool) -> dict[str, str]:
    """The MISC attributes that give back these blanks around a word. An empty value is one to leave out."""
    is_usual = after == " " and not is_last
    return {
        "SpacesBefore": _escaped(before),
        "SpaceAfter": "" if after else "No",
        "SpacesAfter": "" if is_usual else _escaped(after),
    }


def _row(number: int, line: str) -> Row:
    columns = line.rstrip().split("\t")
    if len(columns) != _COLUMNS or not (id := _ID.fullmatch(columns[0].strip())) or not columns[1]:
        raise InputError(f"line {number} is not a CoNLL-U word: a number, a form and eight more columns, with tabs")
    parts = 1 if not id[1] else 0 if id[1] == "." else max(int(id[2]) - int(id[0].split("-")[0]) + 1, 2)
    return Row(number, columns[1], dict(item.partition("=")[::2] for item in columns[-1].split("|")), parts)


def _shares(token: Span, form: str, parts: list[str]) -> list[Span]:
    """`Byron's` divides into `Byron` and `'s`. Where the words do not spell their token, each takes all of it."""
    if "".join(parts) != form:
        return [token] * len(parts)
    spans, start = [], token.start
    for part in parts:
        spans.append(Span(start, start := start + len(part)))
    return spans


def _escaped(blanks: str) -> str:
    return "".join(f"\\{_ESCAPES.get(blank) or f'u{ord(blank):04X}'}" for blank in blanks)


def _unescaped(value: str) -> str:
    return _ESCAPE.sub(lambda escape: chr(int(escape[1], 16)) if escape[1] else _UNESCAPES[escape[2]], value)
