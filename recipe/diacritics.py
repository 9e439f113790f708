"""Count the trigram table that restores diacritics: interpolated absolute discounting, in back-off form."""

from collections import Counter
from collections.abc import Iterable
from pathlib import Path

import numpy as np

from vietcoref.text import tokenize
from vietcoref.text.diacritics import BASE, OTHER
from vietcoref.text.spelling import is_syllable

DISCOUNT = 0.8
COST_UNITS = 8  # for each nat
LEAST_WORD_COUNT = 3
LEAST_COUNTS = {2: 2, 3: 2}  # by order


def write_table(texts: Iterable[str], path: Path) -> None:
    readings = [tokenize(text) for text in texts]
    stream = [word.lower() for tokens in readings for word in tokens.words]
    known = (word for word, count in Counter(stream).items() if count >= LEAST_WORD_COUNT)
    words = ["", "", *sorted(word for word in known if is_syllable(word) or word in ',.:"-?!')]
    numbering = {word: number for number, word in enumerate(words)}
    numbers = np.array([numbering.get(word, OTHER) for word in stream])
    is_name = [w.istitle() and not t.opens_sentence(at) for t in readings for at, w in enumerate(t.words)]

    totals = np.bincount(numbers) + 0.5
    keys, probabilities, back_offs = [np.arange(len(words))], [totals / totals.sum()], []
    grams = numbers
    for order, least in LEAST_COUNTS.items():
        grams = grams[:-1] * BASE + numbers[order - 1 :]
        seen, counts = np.unique(grams, return_counts=True)
        contexts = np.searchsorted(keys[-1], seen // BASE).clip(max=len(keys[-1]) - 1)
        has_context = keys[-1][contexts] == seen // BASE
        in_context = np.bincount(contexts, counts * has_context, len(keys[-1])).clip(min=1)
        kept = counts >= least
        shares = (counts[kept] - DISCOUNT) / in_context[contexts[kept]]
        back_offs.append(1 - np.bincount(contexts[kept], shares, len(keys[-1])))
        shorter = probabilities[-1][np.searchsorted(keys[-1], seen[kept] % BASE ** (order - 1))]
        keys.append(seen[kept])
        probabilities.append(shares + back_offs[-1][contexts[kept]] * shorter)
    np.savez_compressed(
        path,
        words=words,
        name_costs=_costs((np.bincount(numbers, is_name) + 0.1) / totals),
        key_steps=np.diff(np.concatenate(keys), prepend=0),
        costs=_costs(np.concatenate(probabilities)),
        back_offs=_costs(np.concatenate(back_offs)),
    )


def _costs(probabilities: np.ndarray) -> np.ndarray:
    return (-np.log(probabilities) * COST_UNITS).round().clip(0, 255).astype(np.uint8)
