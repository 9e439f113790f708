"""What the network is told about each token besides its pieces: where it stands and how it is spelled.

Spellings are hashed to numbers that add up, so that the sum over a span stands for its wording.
"""

from enum import IntEnum
from functools import lru_cache
from zlib import crc32

import numpy as np

from vietcoref.methods.neural.windows import Ints
from vietcoref.text import Tokens
from vietcoref.text.lexicon import FIRST_AND_SECOND_PERSONS, PERSON_TITLES, THIRD_PERSONS

_NOT_NAMES = PERSON_TITLES | FIRST_AND_SECOND_PERSONS | THIRD_PERSONS | {"người", "các", "những", "một", "vợ", "chồng"}


class Column(IntEnum):
    POSITION = 0
    SENTENCE = 1
    PARAGRAPH = 2
    TURN = 3
    WORD = 4
    NAME = 5  # WORD again if it looks like part of a name, else 0
    INITIAL = 6
    ACRONYM = 7  # the sum of its letters' INITIAL values if it is in capitals, else 0


def token_features(tokens: Tokens) -> Ints:
    """[tokens, columns]"""
    opens = np.diff(tokens.sentences, prepend=-1).astype(bool).tolist()
    places = np.array([range(len(tokens)), tokens.sentences, tokens.paragraphs, tokens.turns], np.int64).T
    spellings = np.array(list(map(_spelling, tokens.words, opens)), np.int64).reshape(-1, 4)
    return np.concatenate([places, spellings], axis=1)


@lru_cache(maxsize=1 << 16)
def _spelling(word: str, opens_sentence: bool) -> tuple[int, int, int, int]:
    lower = word.lower()
    is_name = word[0].isupper() and not (opens_sentence and lower in _NOT_NAMES)
    initial = _hash(lower[0]) if word[0].isalpha() else 0
    acronym = sum(map(_hash, lower)) if word.isupper() and len(word) > 1 else 0
    return _hash(lower), _hash(lower) * is_name, initial, acronym


def _hash(text: str) -> int:
    return crc32(text.encode())
