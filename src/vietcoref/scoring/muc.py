"""MUC (Vilain et al., 1995): the fewest links that join each cluster."""

from vietcoref.scoring.counts import Counts, Overlap


def muc(overlap: Overlap) -> Counts:
    links = overlap.owned.total() - len(overlap.owned)
    keys, responses = overlap.cluster_counts
    return Counts(links, sum(overlap.key_sizes) - keys, links, sum(overlap.response_sizes) - responses)
