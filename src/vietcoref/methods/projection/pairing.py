"""Find which run of English tokens translates each Vietnamese sentence, when nothing marks the boundaries.

As in Gale and Church's method, translations have lengths in proportion. Names, numbers and some punctuation survive
translation, and anchor the search.
"""

from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from vietcoref.errors import InputError
from vietcoref.text import Tokens
from vietcoref.text.spelling import without_diacritics

Ints = NDArray[np.int64]
Costs = NDArray[np.float64]

_BEAM = 48
_VARIANCE = 6.8  # of a translation's length, for each character: Gale and Church's estimate
_ANCHOR_GAIN = 2.0
# A seam is where a headline may end, or where a translator may have joined two sentences.
_CUT_AFTER_STOP, _CUT_AT_SEAM, _CUT_ELSEWHERE = 0.0, 3.0, 7.0
_LEFT_OUT = _CUT_ELSEWHERE  # translators drop a sentence no more often than they join two
_MOST_SENTENCES_JOINED = 3
_WIDEST_RATIO = 3.0
_SHORT = 100  # characters, under which a ratio of lengths says little
_STOPS = frozenset(".!?…:")
_CLOSERS = frozenset("\"')]”’»")
_CONJUNCTIONS = frozenset(["and", "but", "so", "because", "while"])
_SURVIVING_MARKS = frozenset("?!:(=")


class Pair(NamedTuple):
    vietnamese: range  # sentences
    english: range  # words


def pair_sentences(tokens: Tokens, english: Sequence[str]) -> list[Pair]:
    """Pairs that tile both texts. Sentences that the translator ran together stay together."""
    edges = np.flatnonzero(np.diff([-1, *tokens.sentences, -1])).tolist()
    vietnamese = [tokens.words[start:stop] for start, stop in pairwise(edges)]
    cut_costs = _cut_costs(english)
    cuts = _best_cuts(vietnamese, english, cut_costs)
    pairs, first = [], 0
    for stop in range(1, len(vietnamese) + 1):
        is_sure = cut_costs[cuts[stop]] == _CUT_AFTER_STOP and cuts[stop] > cuts[stop - 1]
        if is_sure or stop - first == _MOST_SENTENCES_JOINED or stop == len(vietnamese):
            pairs.append(Pair(range(first, stop), range(cuts[first], cuts[stop])))
            first = stop
    return pairs


def _best_cuts(vietnamese: list[list[str]], english: Sequence[str], cut_costs: Costs) -> list[int]:
    """A beam search over the place where each sentence's translation ends."""
    lengths = [sum(map(len, sentence)) for sentence in vietnamese]
    reached = np.cumsum([0, *map(len, english)])
    shorter, longer = sorted((sum(lengths), int(reached[-1])))
    if longer > _SHORT and longer > _WIDEST_RATIO * shorter:
        raise InputError(f"`english.document` has {reached[-1]:,} letters, so it cannot translate {sum(lengths):,}")
    ratio, anchors = reached[-1] / sum(lengths), _anchor_places(english)
    starts, costs, trail = np.zeros(1, np.int64), np.zeros(1), []
    for number, (sentence, length) in enumerate(zip(vietnamese, lengths, strict=True), 1):
        expected = length * ratio
        farthest = min(int(np.searchsorted(reached, reached[starts.max()] + 2 * expected + 80)), len(english))
        stops = np.arange(starts.min(), farthest + 1) if number < len(vietnamese) else np.array([len(english)])
        taken = reached[stops] - reached[starts, None]  # [starts, stops]
        totals = costs[:, None] + (taken - expected) ** 2 / (_VARIANCE * (np.abs(taken) + expected + 1))
        for key, count in Counter(filter(None, map(_anchor, sentence))).items():
            if (places := anchors.get(key)) is not None:
                inside = places.searchsorted(stops) - places.searchsorted(starts)[:, None]
                totals -= _ANCHOR_GAIN * inside.clip(0, count)
        totals[stops == starts[:, None]] += _LEFT_OUT
        totals[stops < starts[:, None]] = np.inf
        best = totals.min(axis=0) + cut_costs[stops]
        kept = np.argsort(best, kind="stable")[:_BEAM]
        trail.append((stops[kept], totals.argmin(axis=0)[kept]))
        starts, costs = stops[kept], best[kept]
    cuts, at = [], 0
    for stops, origins in reversed(trail):
        cuts.append(int(stops[at]))
        at = origins[at]
    return [0, *reversed(cuts)]


def _cut_costs(english: Sequence[str]) -> Costs:
    """What it costs to end a sentence before each word, and after the last."""
    costs, has_stopped = [_CUT_ELSEWHERE], False
    for word, following in pairwise([*english, "End"]):
        has_stopped = word[-1:] in _STOPS or (has_stopped and word in _CLOSERS)
        opens = not following[:1].islower() and following not in _STOPS and following not in ",;)]”’»"
        is_seam = opens or word in (",", ";") or following in _CONJUNCTIONS
        costs.append(_CUT_AFTER_STOP if opens and has_stopped else _CUT_AT_SEAM if is_seam else _CUT_ELSEWHERE)
    return np.array(costs)


def _anchor(word: str) -> str:
    is_kept = word[:1].isupper() or word[:1].isdigit() or word in _SURVIVING_MARKS
    return without_diacritics(word) if is_kept else ""


def _anchor_places(english: Sequence[str]) -> dict[str, Ints]:
    places = defaultdict(list)
    for at, word in enumerate(english):
        places[_anchor(word)].append(at)
    return {key: np.array(found, np.int64) for key, found in places.items()}
