"""BLANC for predicted mentions (Luo et al., 2014): the mean of the scores on linked and on unlinked pairs."""

from collections import defaultdict
from statistics import fmean

from vietcoref.scoring.counts import Counts, Overlap, Score, pairs_among


def blanc_counts(overlap: Overlap) -> tuple[Counts, Counts]:
    """For linked pairs, and for unlinked ones. Pairs are counted from sizes, never listed."""
    matched_by_key: dict[int, int] = defaultdict(int)
    matched_by_response: dict[int, int] = defaultdict(int)
    for (key, response), mentions in overlap.owned.items():
        matched_by_key[key] += mentions
        matched_by_response[response] += mentions
    linked_in_both = sum(map(pairs_among, overlap.owned.values()))
    linked_in_either = sum(map(pairs_among, [*matched_by_key.values(), *matched_by_response.values()])) - linked_in_both
    unlinked_in_both = pairs_among(overlap.owned.total()) - linked_in_either
    key_links, response_links = (sum(map(pairs_among, sizes)) for sizes in (overlap.key_sizes, overlap.response_sizes))
    key_others = pairs_among(sum(overlap.key_sizes)) - key_links
    response_others = pairs_among(sum(overlap.response_sizes)) - response_links
    return (
        Counts(linked_in_both, key_links, linked_in_both, response_links),
        Counts(unlinked_in_both, key_others, unlinked_in_both, response_others),
    )


def blanc(linked: Counts, unlinked: Counts) -> Score:
    """A kind of pair that the key does not have is left out of the mean."""
    halves = [counts.score for counts in (linked, unlinked) if counts.wanted]
    return Score(*map(fmean, zip(*halves, strict=True))) if halves else Counts().score
