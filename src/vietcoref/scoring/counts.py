"""Every metric reduces a document to four numbers, which add up over a corpus."""

from collections import Counter
from collections.abc import Collection, Hashable, Sequence
from dataclasses import dataclass

Clusters = Sequence[Collection[Hashable]]


@dataclass(frozen=True, slots=True)
class Counts:
    found: float = 0  # recall's numerator
    wanted: float = 0
    right: float = 0  # precision's numerator
    proposed: float = 0

    def __add__(self, other: "Counts") -> "Counts":
        return Counts(
            self.found + other.found,
            self.wanted + other.wanted,
            self.right + other.right,
            self.proposed + other.proposed,
        )

    @property
    def recall(self) -> float:
        return self.found / self.wanted if self.wanted else 0.0

    @property
    def precision(self) -> float:
        return self.right / self.proposed if self.proposed else 0.0

    @property
    def f1(self) -> float:
        total = self.precision + self.recall
        return 2 * self.precision * self.recall / total if total else 0.0


@dataclass(frozen=True, slots=True)
class Overlap:
    """All that the metrics need to know: the clusters' sizes, and how many mentions each pair shares."""

    key_sizes: list[int]
    response_sizes: list[int]
    shared: Counter[tuple[int, int]]

    @classmethod
    def of(cls, key: Clusters, response: Clusters) -> "Overlap":
        owner = {mention: at for at, cluster in enumerate(response) for mention in cluster}
        shared = Counter((at, owner[m]) for at, cluster in enumerate(key) for m in cluster if m in owner)
        return cls(list(map(len, key)), list(map(len, response)), shared)
