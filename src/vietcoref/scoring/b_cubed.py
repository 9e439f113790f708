"""B³ (Bagga and Baldwin, 1998): for each mention, the share of its cluster that is right."""

from vietcoref.scoring.counts import Counts, Overlap


def b_cubed(overlap: Overlap) -> Counts:
    found = sum(shared**2 / overlap.key_sizes[key] for (key, _), shared in overlap.shared.items())
    right = sum(shared**2 / overlap.response_sizes[response] for (_, response), shared in overlap.shared.items())
    return Counts(found, sum(overlap.key_sizes), right, sum(overlap.response_sizes))
