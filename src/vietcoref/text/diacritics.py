"""Put back the diacritics of text typed without them, with a trigram model of syllables."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from itertools import groupby
from pathlib import Path

import numpy as np

from vietcoref.text.spelling import is_syllable, without_diacritics
from vietcoref.text.tokens import Tokens

TABLE = Path(__file__).parents[1] / "models" / "diacritics.npz"
# An n-gram's key is its words' numbers as digits in this base. 0 is no word, and 1 is any that the table lacks.
BASE = 1 << 14
OTHER = 1

_BEAM = 5
_LEAST_TOKENS = 10  # a shorter paragraph of a marked text may simply need no marks
_LEAST_SYLLABLE_SHARE = 0.7  # English has about half


def with_diacritics(tokens: Tokens) -> Tokens:
    """The same tokens, with the likeliest diacritics on the words of Vietnamese paragraphs that have none."""
    paragraphs = [list(part) for _, part in groupby(range(len(tokens)), tokens.paragraphs.__getitem__)]
    bare = [part for part in paragraphs if all(_is_bare(tokens.words[at]) for at in part)]
    if len(bare) < len(paragraphs):
        bare = [part for part in bare if len(part) >= _LEAST_TOKENS]
    spelled = [word for part in bare for at in part if (word := tokens.words[at]).isalpha()]
    if not spelled or sum(map(is_syllable, spelled)) < _LEAST_SYLLABLE_SHARE * len(spelled):
        return tokens
    words = list(tokens.words)
    for part in bare:
        names = [words[at].istitle() and not tokens.opens_sentence(at) for at in part]
        words[part[0] : part[-1] + 1] = _trigrams().restore([words[at] for at in part], names)
    return replace(tokens, words=words)


def _is_bare(word: str) -> bool:
    return word.isascii() or not word[0].isalpha()


class _Trigrams:
    """A back-off model. Costs are negative log probabilities."""

    def __init__(self) -> None:
        with np.load(TABLE) as table:
            self._words: list[str] = table["words"].tolist()
            self._name_costs: list[int] = table["name_costs"].tolist()
            keys = table["key_steps"].cumsum().tolist()
            self._costs = dict(zip(keys, table["costs"].tolist(), strict=True))
            # Contexts have at most two words, so their keys come first.
            self._back_offs = dict(zip(keys, table["back_offs"].tolist(), strict=False))
        self._spellings: dict[str, list[int]] = defaultdict(list)
        for number, word in enumerate(self._words):
            self._spellings[without_diacritics(word)].append(number)

    def restore(self, typed: Sequence[str], names: Sequence[bool]) -> list[str]:
        """A beam search, whose readings are known by their last two words."""
        beam = {OTHER * BASE + OTHER: 0}
        trail: list[dict[int, int]] = []
        for word, is_name in zip(typed, names, strict=True):
            costs: dict[int, int] = {}
            origins: dict[int, int] = {}
            for number in self._spellings.get(word.lower(), (OTHER,)):
                for context, cost in beam.items():
                    cost += self._cost(context, number) + is_name * self._name_costs[number]
                    following = context % BASE * BASE + number
                    if cost < costs.get(following, cost + 1):
                        costs[following], origins[following] = cost, context
            beam = {context: costs[context] for context in sorted(costs, key=costs.__getitem__)[:_BEAM]}
            trail.append({context: origins[context] for context in beam})
        restored, context = [], next(iter(beam))
        for word, origins in zip(reversed(typed), reversed(trail), strict=True):
            # Initials and acronyms stay as they are.
            spelling = word if context % BASE == OTHER or word.isupper() else self._words[context % BASE]
            restored.append(spelling.capitalize() if word.istitle() else spelling)
            context = origins[context]
        return restored[::-1]

    def _cost(self, context: int, word: int) -> int:
        penalty = 0
        for known in (context, context % BASE):
            if (cost := self._costs.get(known * BASE + word)) is not None:
                return penalty + int(cost)
            penalty += self._back_offs.get(known, 0)
        return penalty + int(self._costs[word])


@cache
def _trigrams() -> _Trigrams:
    return _Trigrams()
