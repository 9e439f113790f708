"""Counts every metric on each pair of documents."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace

from vietcoref.document import Document
from vietcoref.errors import InputError
from vietcoref.scoring.b_cubed import b_cubed
from vietcoref.scoring.blanc import blanc_counts
from vietcoref.scoring.ceaf import ceaf_e, ceaf_m
from vietcoref.scoring.counts import Overlap
from vietcoref.scoring.documents import paired
from vietcoref.scoring.lea import lea
from vietcoref.scoring.matching import Matched, matched, without_singletons
from vietcoref.scoring.muc import muc
from vietcoref.scoring.relations import relations
from vietcoref.scoring.scores import BLANC_HALVES, Scores, Tally, summed
from vietcoref.scoring.settings import Average, Match, Settings

_UNGROUPED = "(none)"


def score(
    key: Iterable[Document],
    response: Iterable[Document],
    *,
    singletons: bool = True,
    people: bool = False,
    match: Match = "exact",
    average: Average = "pooled",
    by: str | None = None,
    bootstrap: int = 0,
    by_token: bool = False,
) -> Scores:
    """Score `response` against `key`. The defaults are the reference scorer's.

    `by` names a field of the key's documents to break the scores down by, and `bootstrap` a number of resamples.
    `by_token` compares two CoNLL files by token position, whatever their words.
    """
    settings = Settings(singletons, people, match, average, by, bootstrap, by_token)
    return score_matched(match_all(key, response, settings), settings)


def match_all(key: Iterable[Document], response: Iterable[Document], settings: Settings) -> Iterator[Matched]:
    return (matched(*pair, settings) for pair in paired(key, response))


def score_matched(pairs: Iterable[Matched], settings: Settings) -> Scores:
    tallies: list[Tally] = []
    groups: dict[str, list[Tally]] = defaultdict(list)
    proposes_relations = False
    for pair in pairs:
        tallies.append(_tally(pair, settings.singletons))
        proposes_relations = proposes_relations or pair.response.relations is not None
        if settings.by is not None:
            groups[_group(pair.key, settings.by)].append(tallies[-1])
    if list(groups) == [_UNGROUPED]:
        raise InputError(f"no document of the key has the field {settings.by!r}")
    for tally in () if proposes_relations else tallies:
        tally.pop("relations", None)
    return replace(summed(tallies, settings), groups={name: summed(groups[name], settings) for name in sorted(groups)})


def _group(document: Document, field: str) -> str:
    fields = {name.casefold(): value for name, value in {**document.extra, "id": document.id}.items()}
    value = fields.get(field.casefold())
    return _UNGROUPED if value is None else " ".join(str(value).split()) or _UNGROUPED


def _tally(pair: Matched, singletons: bool) -> Tally:
    sides = pair.key_places, pair.response_places
    overlap = Overlap.of(*sides) if singletons else Overlap.of(*map(without_singletons, sides))
    tally = {
        "mentions": overlap.mentions,
        "muc": muc(overlap),
        "b_cubed": b_cubed(overlap),
        "ceaf_m": ceaf_m(overlap),
        "ceaf_e": ceaf_e(overlap),
        **dict(zip(BLANC_HALVES, blanc_counts(overlap), strict=True)),
        "lea": lea(overlap),
    }
    if pair.key.relations is not None:
        entities = overlap if singletons else Overlap.of(*sides)
        tally["relations"] = relations(pair.key.relations, pair.response.relations or (), entities)
    return tally
