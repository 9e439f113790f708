"""From each document's counts to a corpus's scores and their intervals."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field
from typing import Any

import numpy as np

from vietcoref.scoring.blanc import blanc
from vietcoref.scoring.counts import Counts, Score
from vietcoref.scoring.settings import Settings

# BLANC is not a ratio of sums, so its two halves stay apart until the end.
BLANC_HALVES = ("blanc", "blanc_unlinked")

_CONLL = ("muc", "b_cubed", "ceaf_e")
_PERCENTILES = (2.5, 97.5)

Tally = dict[str, Counts]


@dataclass(frozen=True)
class Scores:
    """`metrics` has mentions, muc, b_cubed, ceaf_m, ceaf_e, blanc and lea, and relations if both sides have them.

    `intervals` bound each F1 and `conll`. `groups` has the scores for each value of the field `settings.by`.
    """

    metrics: dict[str, Score]
    documents: int
    settings: Settings
    intervals: dict[str, tuple[float, float]] = field(default_factory=dict)
    groups: dict[str, "Scores"] = field(default_factory=dict)

    @property
    def conll(self) -> float:
        return _conll(self.metrics)

    def to_record(self) -> dict[str, Any]:
        groups = {"groups": {name: group._figures() for name, group in self.groups.items()}} if self.groups else {}
        return {**self._figures(), "settings": asdict(self.settings), **groups}

    def _figures(self) -> dict[str, Any]:
        figures: dict[str, dict[str, Any]] = {name: score._asdict() for name, score in self.metrics.items()}
        figures["conll"] = {"f1": self.conll}
        for name, interval in self.intervals.items():
            figures[name]["f1_interval"] = list(interval)
        return {**figures, "documents": self.documents}


def summed(tallies: Sequence[Tally], settings: Settings) -> Scores:
    if settings.average == "documents":
        tallies = [_as_shares(tally) for tally in tallies]
    names = list(dict.fromkeys(name for tally in tallies for name in tally))
    table = np.array(
        [[number for name in names for number in tally.get(name, (0, 0, 0, 0))] for tally in tallies], float
    )

    def metrics(totals: Any) -> dict[str, Score]:
        return _scored(dict(zip(names, map(Counts._make, totals.reshape(-1, 4).tolist()), strict=True)))

    # The seed is fixed, so that a published interval can be had again.
    draw, size = np.random.default_rng(0), len(tallies)
    samples = []
    for _ in range(settings.bootstrap):
        sample = metrics(np.bincount(draw.integers(size, size=size), minlength=size) @ table)
        samples.append({**{name: score.f1 for name, score in sample.items()}, "conll": _conll(sample)})
    intervals = {}
    for name in samples[0] if samples else ():
        low, high = np.percentile([sample[name] for sample in samples], _PERCENTILES).tolist()
        intervals[name] = low, high
    return Scores(metrics(table.sum(axis=0)), size, settings, intervals)


def _scored(tally: Tally) -> dict[str, Score]:
    linked, unlinked = BLANC_HALVES
    scores = {name: counts.score for name, counts in tally.items() if name != unlinked}
    return {**scores, linked: blanc(tally[linked], tally[unlinked])} if unlinked in tally else scores


def _as_shares(tally: Tally) -> Tally:
    """Counts whose sum is the mean over documents. A metric with nothing to find and nothing proposed has no share."""
    shares = {}
    for name, score in _scored(tally).items():
        parts = BLANC_HALVES if name in BLANC_HALVES else (name,)
        has_share = any(tally[part].wanted or tally[part].proposed for part in parts)
        shares[name] = Counts(score.recall, 1, score.precision, 1) if has_share else Counts()
    return shares


def _conll(metrics: Mapping[str, Score]) -> float:
    return sum(metrics[name].f1 for name in _CONLL) / len(_CONLL)
