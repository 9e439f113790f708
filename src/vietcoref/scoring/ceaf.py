"""CEAF (Luo, 2005): the similarity of clusters that are paired one to one."""

from vietcoref.scoring.counts import Counts, Overlap
from vietcoref.scoring.pairing import best_pairs


def ceaf_e(overlap: Overlap) -> Counts:
    similarity = {
        (key, response): 2 * shared / (overlap.key_sizes[key] + overlap.response_sizes[response])
        for (key, response), shared in overlap.shared.items()
    }
    total = sum(similarity[pair] for pair in best_pairs(similarity))
    return Counts(total, len(overlap.key_sizes), total, len(overlap.response_sizes))
