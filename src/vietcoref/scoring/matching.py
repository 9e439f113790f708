"""Which mention of the response is which of the key."""

from bisect import bisect_left
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import takewhile
from operator import eq

from vietcoref.document import Document
from vietcoref.errors import InputError
from vietcoref.formats.letters import Letters, bare, spelled_alike, trimmed
from vietcoref.formats.words import WORD_SPANS
from vietcoref.people import people_only
from vietcoref.scoring.pairing import Pair, best_pairs
from vietcoref.scoring.settings import Settings

Place = tuple[int, int]
Locate = Callable[[int, int], Place]


@dataclass(frozen=True, slots=True)
class Matched:
    """Two documents, and a place for each mention of each entity. Mentions that match have the same place."""

    key: Document
    response: Document
    key_places: list[list[Place]]
    response_places: list[list[Place]]


def matched(key: Document, response: Document, settings: Settings) -> Matched:
    if settings.people:
        key, response = people_only(key), people_only(response)
    wanted, proposed = (
        [[locate(mention.start, mention.end) for mention in entity.mentions] for entity in document.entities]
        for document, locate in zip((key, response), _rulers(key, response, settings.by_token), strict=True)
    )
    if settings.match == "partial":
        moved = _partial_matches(*({place for cluster in side for place in cluster} for side in (wanted, proposed)))
        proposed = [[moved.get(place, place) for place in cluster] for cluster in proposed]
    return Matched(key, response, wanted, proposed)


def without_singletons(clusters: list[list[Place]]) -> list[list[Place]]:
    return [cluster for cluster in clusters if cluster.count(cluster[0]) < len(cluster)]


def _rulers(key: Document, response: Document, by_token: bool) -> list[Locate]:
    """For each side, how to measure a span in units that both share: tokens, characters or letters."""
    if by_token:
        starts = [[word[0] for part in d.extra.get(WORD_SPANS, ()) for word in part] for d in (key, response)]
        if len(starts[0]) == len(starts[1]) > 0:
            return [partial(_in_tokens, side) for side in starts]
    if key.text == response.text:
        return [partial(_in_characters, key.text)] * 2
    if spelled_alike(key.text, response.text):
        return [Letters(key.text).within, Letters(response.text).within]
    if by_token:
        raise InputError(f"{key.label} has {len(starts[0]):,} tokens in the key but {len(starts[1]):,} in the response")
    raise InputError(f"{key.label} has another text in the response: {_first_difference(key.text, response.text)}")


def _in_tokens(starts: list[int], start: int, end: int) -> Place:
    return bisect_left(starts, start), bisect_left(starts, end)


def _in_characters(text: str, start: int, end: int) -> Place:
    return (start, end) if text[start].isalnum() and text[end - 1].isalnum() else trimmed(text, start, end)


def _first_difference(key: str, response: str) -> str:
    if bare(key) == bare(response):
        return "its diacritics differ"
    alike = sum(takewhile(bool, map(eq, bare(key), bare(response))))
    offsets = [[*Letters(text).starts, len(text)][alike] for text in (key, response)]
    wanted, given = (text[max(at - 10, 0) : at + 20] for text, at in zip((key, response), offsets, strict=True))
    return f"{given!r} for {wanted!r}, near character {offsets[0]}"


def _partial_matches(key: set[Place], response: set[Place]) -> dict[Place, Place]:
    """Mentions with no exact match pair one to one, so that their overlap is greatest."""
    wanted, proposed = sorted(key - response), sorted(response - key)
    overlaps = {}
    for one, other in _overlapping(wanted, proposed):
        starts, ends = zip(wanted[one], proposed[other], strict=True)
        if min(ends) > max(starts):
            overlaps[one, other] = (min(ends) - max(starts)) / (max(ends) - min(starts))
    return {proposed[other]: wanted[one] for one, other in best_pairs(overlaps)}


def _overlapping(wanted: list[Place], proposed: list[Place]) -> Iterator[Pair]:
    """Of two spans that overlap, one starts inside the other."""
    for one, (start, end) in enumerate(wanted):
        yield from ((one, other) for other in range(bisect_left(proposed, (start,)), bisect_left(proposed, (end,))))
    for other, (start, end) in enumerate(proposed):
        yield from ((one, other) for one in range(bisect_left(wanted, (start + 1,)), bisect_left(wanted, (end,))))
