"""B³ (Bagga and Baldwin, 1998): for each mention, the share of its cluster that is right."""

from vietcoref.scoring.counts import Counts, Overlap


def b_cubed(overlap: Overlap) -> Counts:
    found = right = 0.0
    for (key, response), mentions in overlap.owned.items():
        credit = mentions * overlap.shared[key, response]
        found += credit / overlap.key_sizes[key]
        right += credit / overlap.response_sizes[response]
    return Counts(found, sum(overlap.key_sizes), right, sum(overlap.response_sizes))
