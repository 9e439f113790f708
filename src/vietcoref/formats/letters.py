"""A text without what segmenters and formats change, so that offsets can pass between two copies of it."""

import re
import unicodedata
from bisect import bisect_left
from functools import cache, lru_cache

import numpy as np
from numpy.typing import NDArray

from vietcoref.document import Span
from vietcoref.text.spelling import INVISIBLE

_BLANK = re.compile(rf"[\s_{INVISIBLE}]")
_UNSEEN = re.compile(f"[_{INVISIBLE}]")
_MARKS = range(0x300, 0x370)
_EARLY_TONE = re.compile("([ouOU])([\u0300\u0301\u0303\u0309\u0323])([aeyAEY])")
_LAST_BLANK = 0xFEFF


class Letters:
    """The visible characters in order, each with its diacritics. Spaces and `_` are not among them."""

    def __init__(self, text: str) -> None:
        self._text = text
        codes = np.frombuffer(text.encode("utf-32-le", "surrogatepass"), np.uint32)
        is_letter = _letter_table()[np.minimum(codes, _LAST_BLANK + 1)]
        self.starts: list[int] = np.flatnonzero(is_letter).tolist()

    def __len__(self) -> int:
        return len(self.starts)

    def within(self, start: int, end: int) -> tuple[int, int]:
        """The half-open range of the letters that start in this part of the text."""
        return bisect_left(self.starts, start), bisect_left(self.starts, end)

    def span(self, start: int, stop: int) -> Span:
        end = self.starts[stop - 1] + 1
        while end < len(self._text) and ord(self._text[end]) in _MARKS:
            end += 1
        return Span(self.starts[start], end)


def spelled_alike(one: str, other: str) -> bool:
    """Whether two texts differ at most in blanks, in NFC against NFD, and in `hòa` against `hoà`."""
    one, other = _visible(one), _visible(other)
    return one == other or _spelling(one) == _spelling(other)


def bare(text: str) -> str:
    """One character for each letter, without its diacritics."""
    return "".join(map(_base, _visible(text)))


def trimmed(text: str, start: int, end: int) -> Span:
    """The span without blanks at its edges. It is empty if it holds nothing else."""
    while start < end and not text[start].isalnum() and _BLANK.match(text, start):
        start += 1
    while start < end and not text[end - 1].isalnum() and _BLANK.match(text, end - 1):
        end -= 1
    return Span(start, end)


def _spelling(text: str) -> str:
    return _EARLY_TONE.sub(r"\1\3\2", unicodedata.normalize("NFD", text))


def _visible(text: str) -> str:
    return _UNSEEN.sub("", "".join(text.split())).replace("Ð", "Đ").replace("ð", "đ")


@lru_cache(maxsize=1 << 12)
def _base(character: str) -> str:
    return "" if ord(character) in _MARKS else unicodedata.normalize("NFD", character)[0]


@cache
def _letter_table() -> NDArray[np.bool_]:
    table = np.ones(_LAST_BLANK + 2, bool)
    table[[blank.start() for blank in _BLANK.finditer("".join(map(chr, range(_LAST_BLANK + 1))))]] = False
    table[_MARKS] = False
    return table
