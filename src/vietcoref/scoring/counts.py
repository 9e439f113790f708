"""Every metric reduces a document to four numbers, which add up over a corpus."""

from collections import Counter
from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

Clusters = Sequence[Sequence[Hashable]]


class Score(NamedTuple):
    """Fractions from 0 to 1."""

    precision: float
    recall: float
    f1: float


class Counts(NamedTuple):
    found: float = 0  # recall's numerator
    wanted: float = 0
    right: float = 0  # precision's numerator
    proposed: float = 0

    @property
    def score(self) -> Score:
        precision = self.right / self.proposed if self.proposed else 0.0
        recall = self.found / self.wanted if self.wanted else 0.0
        return Score(precision, recall, 2 * precision * recall / (precision + recall) if precision + recall else 0.0)


@dataclass(frozen=True, slots=True)
class Overlap:
    """All that the metrics need to know: the clusters' sizes, and how many mentions each pair shares.

    `shared` and `owned` differ only where the key puts one mention in several clusters. As in the reference scorer,
    each of them shares it, and the last one owns it.
    """

    key_sizes: list[int]
    response_sizes: list[int]
    shared: Counter[tuple[int, int]]
    owned: Counter[tuple[int, int]]
    mentions: Counts

    @classmethod
    def of(cls, key: Clusters, response: Clusters) -> "Overlap":
        """Where the response repeats a mention of the key, only its first cluster keeps it."""
        owners = {mention: at for at, cluster in enumerate(key) for mention in cluster}
        keepers = {mention: at for at in reversed(range(len(response))) for mention in response[at]}
        shared = owned = Counter([(at, keepers[mention]) for mention, at in owners.items() if mention in keepers])
        key_sizes, response_sizes = list(map(len, key)), list(map(len, response))
        if sum(key_sizes) > len(owners):
            shared = Counter((at, keepers[m]) for at, cluster in enumerate(key) for m in set(cluster) if m in keepers)
        if sum(response_sizes) > len(keepers):
            response_sizes = [sum(mention not in owners for mention in cluster) for cluster in response]
            for (_, at), count in owned.items():
                response_sizes[at] += count
        matched = owned.total()
        return cls(key_sizes, response_sizes, shared, owned, Counts(matched, len(owners), matched, len(keepers)))

    @property
    def cluster_counts(self) -> tuple[int, int]:
        """In the key and in the response. A cluster of nothing but repeats is not one."""
        return len(self.key_sizes), len(self.response_sizes) - self.response_sizes.count(0)


def pairs_among(mentions: int) -> int:
    return mentions * (mentions - 1) // 2
