"""CEAF (Luo, 2005): the similarity of clusters that are paired one to one."""

from vietcoref.scoring.counts import Counts, Overlap
from vietcoref.scoring.pairing import best_pairs


def ceaf_m(overlap: Overlap) -> Counts:
    total = sum(overlap.shared[pair] for pair in best_pairs(overlap.shared))
    return Counts(total, sum(overlap.key_sizes), total, sum(overlap.response_sizes))


def ceaf_e(overlap: Overlap) -> Counts:
    similarity = {
        (key, response): 2 * shared / (overlap.key_sizes[key] + overlap.response_sizes[response])
        for (key, response), shared in overlap.shared.items()
    }
    total = sum(similarity[pair] for pair in best_pairs(similarity))
    keys, responses = overlap.cluster_counts
    return Counts(total, keys, total, responses)
