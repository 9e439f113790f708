"""Step 3: group the syllables of a sentence into words."""

import threading
from collections.abc import Callable, Sequence
from itertools import accumulate, pairwise

from vietcoref.errors import needs_extra
from vietcoref.methods.retyping import typed_words
from vietcoref.text import Tokens
from vietcoref.text.spelling import without_diacritics

Segmenter = Callable[[str], Sequence[str]]

_TOKENS_PER_CALL = 400
_DRIFT = 8  # letters that a segmenter may have dropped before a word
_UNDERTHESEA = threading.Lock()  # it keeps its tagger in a global


def underthesea_words(sentence: str) -> list[str]:
    with needs_extra("projection"):
        from underthesea import word_tokenize

    with _UNDERTHESEA:
        return list(word_tokenize(sentence, use_token_normalize=False))


def segment(tokens: Tokens, sentence: range, segmenter: Segmenter | None) -> list[range]:
    """Runs of tokens that tile the sentence. Without a segmenter, each syllable is a word."""
    inner: set[int] = set()
    if segmenter:
        for start in sentence[::_TOKENS_PER_CALL]:
            part = tokens[start : min(start + _TOKENS_PER_CALL, sentence.stop)]
            inner.update(start + at for at in _inside_words(part, segmenter))
    edges = [at for at in sentence if at not in inner]
    return [range(start, stop) for start, stop in pairwise([*edges, sentence.stop])]


def _inside_words(tokens: Tokens, segmenter: Segmenter) -> list[int]:
    """The tokens that go on a word. Segmenters move tone marks and add `_`, so words are found by their letters."""
    typed = typed_words(tokens)
    bare = list(map(_bare, typed))
    letters, reached = "".join(bare), 0
    joined: set[int] = set()
    for word in segmenter("".join(typed).lstrip()):
        wanted = _bare(word)
        if (start := letters.find(wanted, reached, reached + len(wanted) + _DRIFT)) < 0:
            start = reached  # respelled: its syllables stay apart
        else:
            joined.update(range(start + 1, start + len(wanted)))
        reached = start + len(wanted)
    starts = accumulate(map(len, bare[:-1]), initial=0)
    # `TP.HCM` and `30/4` are one word to a segmenter, but English has their marks apart.
    return [at for at, start in enumerate(starts) if start in joined and (bare[at - 1] + bare[at]).isalnum()]


def _bare(word: str) -> str:
    return "".join(without_diacritics(word).replace("_", " ").split())
