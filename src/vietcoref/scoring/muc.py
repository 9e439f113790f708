"""MUC (Vilain et al., 1995): the fewest links that join each cluster."""

from vietcoref.scoring.counts import Counts, Overlap


def muc(overlap: Overlap) -> Counts:
    links = sum(shared - 1 for shared in overlap.shared.values())
    key, response = overlap.key_sizes, overlap.response_sizes
    return Counts(links, sum(key) - len(key), links, sum(response) - len(response))
