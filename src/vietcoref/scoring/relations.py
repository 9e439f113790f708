"""Entity-level relations. Entities pair one to one by most shared mentions; one on an unpaired entity is wrong."""

from collections.abc import Callable, Iterable

from vietcoref.document import SYMMETRIC_RELATION, Relation
from vietcoref.scoring.counts import Counts, Overlap
from vietcoref.scoring.pairing import best_pairs


def relations(key: Iterable[Relation], response: Iterable[Relation], entities: Overlap) -> Counts:
    """`entities` must cover every entity, singletons too, by its position."""
    paired = {response_entity: key_entity for key_entity, response_entity in best_pairs(entities.shared)}
    wanted = _facts(key, lambda entity: entity)
    proposed = _facts(response, lambda entity: paired.get(entity, -1 - entity))
    right = len(wanted & proposed)
    return Counts(right, len(wanted), right, len(proposed))


def _facts(stated: Iterable[Relation], identify: Callable[[int], int]) -> set[tuple[str, int, int]]:
    facts: set[tuple[str, int, int]] = set()
    for relation in stated:
        head, tail = identify(relation.head), identify(relation.tail)
        if relation.type == SYMMETRIC_RELATION and head > tail:
            head, tail = tail, head
        facts.add((relation.type, head, tail))
    return facts
