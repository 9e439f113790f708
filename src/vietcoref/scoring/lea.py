"""LEA (Moosavi and Strube, 2016): the share of each cluster's links that is found, weighted by its size."""

from vietcoref.scoring.counts import Counts, Overlap


def lea(overlap: Overlap) -> Counts:
    found = right = 0.0
    for (key, response), mentions in overlap.owned.items():
        key_size, response_size = overlap.key_sizes[key], overlap.response_sizes[response]
        if mentions > 1:
            found += mentions * (mentions - 1) / (key_size - 1)
            right += mentions * (mentions - 1) / (response_size - 1)
        elif key_size == response_size == 1:  # a singleton's one link is to itself
            found, right = found + 1, right + 1
    return Counts(found, sum(overlap.key_sizes), right, sum(overlap.response_sizes))
