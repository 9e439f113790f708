"""The best one-to-one pairing of key and response clusters."""

from collections.abc import Mapping

import numpy as np
from scipy.optimize import linear_sum_assignment


def best_pairs(similarity: Mapping[tuple[int, int], float]) -> list[tuple[int, int]]:
    """The pairs, out of those given, with the greatest total similarity."""
    if not similarity:
        return []
    keys, responses = np.array(list(similarity)).T
    table = np.zeros((keys.max() + 1, responses.max() + 1))
    table[keys, responses] = list(similarity.values())
    rows, columns = linear_sum_assignment(table, maximize=True)
    return [pair for pair in zip(rows.tolist(), columns.tolist(), strict=True) if pair in similarity]
