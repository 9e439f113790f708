"""An open file as readers see it: decoded lines, within limits."""

import io
import re
from collections.abc import Callable, Iterator
from typing import NamedTuple, NoReturn

import webencodings

from vietcoref.document import MAX_CHARACTERS, Document
from vietcoref.errors import InputError

# Room for the longest text with its escapes and its mentions.
MAX_RECORD = 40 * MAX_CHARACTERS

_OPENING = 1 << 12
_UNDECODED = re.compile("[\0\udc80-\udcff]")


class Record(NamedTuple):
    """One document of a file. It is parsed on demand, so that a bad one need not stop the rest."""

    line: int | None
    parse: Callable[[], Document]


class Source:
    """`name` is the id of a document that fills its file. Line ends stay as they are, since offsets count them."""

    def __init__(
        self, file: io.BufferedReader, name: str | None, encoding: str | None = None, text_field: str = "text"
    ) -> None:
        self.name, self.text_field = name, text_field
        opening = file.peek(_OPENING)[:_OPENING]
        self._encoding = encoding or webencodings.decode(opening, "utf-8")[1].codec_info.name
        try:
            self._file = io.TextIOWrapper(file, self._encoding, errors="surrogateescape", newline="")
        except LookupError as error:
            raise InputError(f"{encoding!r} is not a text encoding") from error
        self.opening = opening.decode(self._encoding, "ignore").removeprefix("\ufeff")
        if "\0" in self.opening:
            raise InputError("it has NUL bytes, as a binary file does; if it is UTF-16 or UTF-32, give --encoding")

    def whole(self, limit: int = MAX_RECORD) -> str:
        text = self._file.read(limit + 2).removeprefix("\ufeff")
        if len(text) > limit:
            raise InputError(f"the file is past the limit of {limit:,} characters")
        return self.check(text, 1)

    def lines(self) -> Iterator[tuple[int, str]]:
        """Numbered lines with their ends. One that cannot be decoded ends the file."""
        for number, line in self.unchecked_lines():
            yield number, self.check(line, number)

    def unchecked_lines(self) -> Iterator[tuple[int, str]]:
        """For formats whose lines stand alone, and that `check` each one as they parse it."""
        for number, line in enumerate(iter(lambda: self._file.readline(MAX_RECORD), ""), 1):
            if len(line) == MAX_RECORD:
                raise InputError(f"line {number} is past the limit of {MAX_RECORD:,} characters")
            # Files joined with `cat` have a byte-order mark at each seam.
            yield number, line.removeprefix("\ufeff")

    def check(self, text: str, line: int | None = None) -> str:
        """`text`, which starts on `line`, if all of it could be decoded."""
        if undecoded := _UNDECODED.search(text):
            below = text.count("\n", 0, undecoded.start())
            what = f"line {line + below}" if line else "this"
            if undecoded[0] == "\0":
                raise InputError(f"{what} has a NUL byte, as a binary file does")
            raise InputError(f"{what} is not {self._encoding} text; name its encoding with --encoding, such as cp1258")
        return text


def refuse(reason: str) -> NoReturn:
    """What parsing a record comes to when its fault is already known."""
    raise InputError(reason)


Reader = Callable[[Source], Iterator[Record]]
