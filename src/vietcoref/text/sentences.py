"""Where sentences begin."""

from collections.abc import Sequence

from vietcoref.text.spelling import is_syllable

_STOPS = frozenset(".!?…")
_CLOSERS = frozenset(")]”’»")
_ABBREVIATIONS = frozenset(
    ["tp", "tx", "tt", "gs", "pgs", "ts", "ths", "bs", "ks", "ls", "tskh", "mr", "mrs", "ms", "dr", "st", "tr"]
)
_ADDRESS_INITIALS = frozenset("PQH")  # phường, quận, huyện
_BEFORE_ADDRESS = frozenset([",", "(", "ở", "tại", "ngụ"])


def sentence_openers(words: Sequence[str], spaced: Sequence[bool], opens_paragraph: Sequence[bool]) -> list[bool]:
    """For each token, whether a sentence other than the first begins with it."""
    openers = list(opens_paragraph)
    for stop, word in enumerate(words):
        if word not in _STOPS:
            continue
        after = stop + 1
        while after < len(words) and (words[after] in _CLOSERS or (words[after] == '"' and not spaced[after])):
            after += 1
        if after < len(words) and spaced[after] and _ends_sentence(words, stop, words[after]):
            openers[after] = True
    return openers


def _ends_sentence(words: Sequence[str], stop: int, following: str) -> bool:
    earlier, last = ["", "", *words[max(stop - 2, 0) : stop]][-2:]
    if words[stop] != "." or last == ".":
        return not following[0].islower()
    if last.lower() in _ABBREVIATIONS:
        return False
    if len(last) == 1 and last.isalpha() and (last.isupper() or not is_syllable(last)):
        # `chị P. Sau đó` ends a sentence; `chị P. nói`, `George W. Bush` and `ở Q. Tân Bình` do not.
        in_address = last in _ADDRESS_INITIALS and earlier in _BEFORE_ADDRESS
        opens = len(following) > 1 and following[0].isupper() and is_syllable(following)
        return not in_address and (opens or following in '"“')
    return True
