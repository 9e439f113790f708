"""Score a response against a key."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from vietcoref.document import Document
from vietcoref.errors import InputError
from vietcoref.scoring.b_cubed import b_cubed
from vietcoref.scoring.ceaf import ceaf_e
from vietcoref.scoring.counts import Counts, Overlap
from vietcoref.scoring.muc import muc
from vietcoref.scoring.relations import relations

_METRICS = {"muc": muc, "b_cubed": b_cubed, "ceaf_e": ceaf_e}


@dataclass(frozen=True)
class Scores:
    metrics: dict[str, Counts]

    @property
    def conll(self) -> float:
        return sum(self.metrics[name].f1 for name in _METRICS) / len(_METRICS)


def score(key: Iterable[Document], response: Iterable[Document], *, singletons: bool = True) -> Scores:
    totals: dict[str, Counts] = defaultdict(Counts)
    for wanted, proposed in zip(key, response, strict=True):
        if wanted.text != proposed.text:
            raise InputError(f"{wanted.label} has another text in the response")
        sides = [[{m.span for m in entity.mentions} for entity in d.entities] for d in (wanted, proposed)]
        if wanted.relations is not None and proposed.relations is not None:
            totals["relations"] += relations(wanted.relations, proposed.relations, Overlap.of(*sides))
        overlap = Overlap.of(*([cluster for cluster in side if singletons or len(cluster) > 1] for side in sides))
        for name, metric in _METRICS.items():
            totals[name] += metric(overlap)
    return Scores(dict(totals))
