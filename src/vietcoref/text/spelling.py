"""One spelling for each syllable, however it was typed."""

import re
import unicodedata
from functools import lru_cache

INVISIBLE = "\u00ad\u200b-\u200f\u202a-\u202e\u2060\ufeff"

_INVISIBLE = re.compile(f"[{INVISIBLE}]")
_LOOKALIKES = str.maketrans("Ðð", "Đđ")
_MARKS = re.compile("[\u0300-\u036f]")
_TONE = "[\u0300\u0301\u0303\u0309\u0323]"
# `hoà` and `thuý` become `hòa` and `thúy`; the `u` of `quý` belongs to the consonant.
_LATE_TONE = re.compile(f"(o(?=[ae])|(?<!q)u(?=y))([aey])({_TONE})$", re.IGNORECASE)
# `hòan` and `qúy` are typing errors for `hoàn` and `quý`.
_EARLY_TONE = re.compile(f"(o|u)({_TONE})((?<=o.)[ae](?=[a-z])|(?<=u.)y(?=[a-z])|(?<=qu.)[ay])", re.IGNORECASE)
_SYLLABLE = re.compile("(ngh?|[cgknpt]h|tr|[bcdghklmnpqrstvx])?[aeiouy]{1,3}(ng|nh|ch|[cmnpt])?")


@lru_cache(maxsize=1 << 16)
def standard(word: str) -> str:
    """The word in NFC, with a real `Đ`, one tone placement and no invisible characters."""
    letters = unicodedata.normalize("NFD", _INVISIBLE.sub("", word).translate(_LOOKALIKES))
    letters = _LATE_TONE.sub(r"\1\3\2", _EARLY_TONE.sub(r"\1\3\2", letters))
    # Half an emoji, as JSON cut mid-character holds, cannot be encoded for the tokenizer.
    return unicodedata.normalize("NFC", letters).encode(errors="replace").decode()


@lru_cache(maxsize=1 << 16)
def without_diacritics(word: str) -> str:
    letters = _MARKS.sub("", unicodedata.normalize("NFD", word))
    return unicodedata.normalize("NFC", letters.replace("đ", "d").replace("Đ", "D")) or word


def is_syllable(word: str) -> bool:
    """Whether the word is shaped like a Vietnamese syllable, unlike most acronyms and foreign names."""
    return _SYLLABLE.fullmatch(without_diacritics(word).lower()) is not None


def tidy(phrase: str) -> str:
    """A phrase as a label: in NFC, on one line, with single spaces. Its tone marks stay where they were typed."""
    visible = _INVISIBLE.sub("", phrase).translate(_LOOKALIKES).replace("_", " ")
    return unicodedata.normalize("NFC", " ".join(visible.split()))
