"""The best one-to-one pairing, of clusters or of mentions."""

from collections.abc import Mapping

import numpy as np
from numpy.typing import NDArray

Pair = tuple[int, int]

_LARGEST_TABLE = 1 << 18


def best_pairs(similarity: Mapping[Pair, float]) -> list[Pair]:
    """The pairs, out of those given, with the greatest total similarity, which must be positive."""
    favourites: dict[int, tuple[float, int]] = {}
    for (key, response), value in similarity.items():
        if key not in favourites or value > favourites[key][0]:
            favourites[key] = value, response
    if len({response for _, response in favourites.values()}) == len(favourites):
        return [(key, response) for key, (_, response) in favourites.items()]
    keys, responses = np.array(list(similarity)).T
    values = np.fromiter(similarity.values(), float)
    solve = _dense if (keys.max() + 1) * (responses.max() + 1) <= _LARGEST_TABLE else _sparse
    return [pair for pair in solve(keys, responses, values) if pair in similarity]


def _dense(keys: NDArray[np.int_], responses: NDArray[np.int_], values: NDArray[np.float64]) -> list[Pair]:
    from scipy.optimize import linear_sum_assignment

    table = np.zeros((keys.max() + 1, responses.max() + 1))
    table[keys, responses] = values
    rows, columns = linear_sum_assignment(table, maximize=True)
    return list(zip(rows.tolist(), columns.tolist(), strict=True))


def _sparse(keys: NDArray[np.int_], responses: NDArray[np.int_], values: NDArray[np.float64]) -> list[Pair]:
    """A book's table would not fit in memory."""
    from scipy.sparse import csr_array
    from scipy.sparse.csgraph import min_weight_full_bipartite_matching

    # The solver must pair every key, so each gets a column of its own that stands for no partner.
    spares = np.arange(keys.max() + 1)
    rows = np.concatenate([keys, spares]).astype(np.int32)
    columns = np.concatenate([responses, responses.max() + 1 + spares]).astype(np.int32)
    # Whole numbers add up exactly, so that the solver cannot go round in circles on a rounding error.
    costs = np.rint((values.max() + 1 - np.concatenate([values, np.zeros(len(spares))])) * 2**30)
    paired_rows, paired_columns = min_weight_full_bipartite_matching(csr_array((costs, (rows, columns))))
    return list(zip(paired_rows.tolist(), paired_columns.tolist(), strict=True))
