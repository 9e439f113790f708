"""A text without what segmenters and formats change, so that offsets can pass between two copies of it."""

import re
import unicodedata
from bisect import bisect_left
from functools import lru_cache

from vietcoref.document import Span
from vietcoref.text.spelling import INVISIBLE

BLANK = re.compile(rf"[\s_{INVISIBLE}]")

_LETTER = re.compile(rf"[^\s_{INVISIBLE}\u0300-\u036f][\u0300-\u036f]*")
_EARLY_TONE = re.compile("([ouOU])([\u0300\u0301\u0303\u0309\u0323])([aeyAEY])")


class Letters:
    """The visible characters in order, each with its diacritics. Spaces and `_` are not among them."""

    def __init__(self, text: str) -> None:
        matches = list(_LETTER.finditer(text))
        self.starts = [match.start() for match in matches]
        self._ends = [match.end() for match in matches]
        self._letters = [_decomposed(match[0]) for match in matches]

    def __len__(self) -> int:
        return len(self.starts)

    @property
    def bare(self) -> str:
        """One character a letter, without diacritics."""
        return "".join(letter[0] for letter in self._letters)

    @property
    def spelling(self) -> str:
        """The same for NFC and NFD, and for `hòa` and `hoà`."""
        return _EARLY_TONE.sub(r"\1\3\2", "".join(self._letters))

    def within(self, span: Span) -> tuple[int, int]:
        """The half-open range of the letters that start in `span`."""
        return bisect_left(self.starts, span.start), bisect_left(self.starts, span.end)

    def span(self, start: int, stop: int) -> Span:
        return Span(self.starts[start], self._ends[stop - 1])


def trimmed(text: str, start: int, end: int) -> Span:
    """The span without blanks at its edges. It is empty if it holds nothing else."""
    while start < end and not text[start].isalnum() and BLANK.match(text, start):
        start += 1
    while start < end and not text[end - 1].isalnum() and BLANK.match(text, end - 1):
        end -= 1
    return Span(start, end)


@lru_cache(maxsize=1 << 12)
def _decomposed(letter: str) -> str:
    return unicodedata.normalize("NFD", letter.replace("Ð", "Đ").replace("ð", "đ"))
