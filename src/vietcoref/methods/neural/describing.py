"""Describe: fill in the kinds, types, names, members and relations that a document lacks."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import replace
from itertools import pairwise

import numpy as np

from vietcoref.document import ENTITY_TYPES, RELATION_TYPES, Document, Entity, EntityType, Relation
from vietcoref.methods.neural.memory import Cluster
from vietcoref.methods.neural.ties import Ties
from vietcoref.names import fullest, names_of
from vietcoref.text import Tokens
from vietcoref.text.lexicon import COLLECTIVE_PRONOUNS
from vietcoref.text.spelling import tidy

DECIMALS = 3

_PARTITIVES = {"trong", "và"}  # `một người trong họ` is one of them
_PEOPLE: tuple[EntityType, ...] = ("person", "group")
_BODIES: tuple[EntityType, ...] = ("organization", "location")
# The types that may stand at the head and at the tail.
_ENDS: dict[str, tuple[tuple[EntityType, ...], tuple[EntityType, ...]]] = {
    "LOCATED": ((*_PEOPLE, "organization"), _BODIES),
    "PART-WHOLE": (_BODIES, _BODIES),
    "PERSONAL-SOCIAL": (_PEOPLE, _PEOPLE),
    "AFFILIATION": ((*_PEOPLE, "organization"), _BODIES),
    "MEMBER": (("group", "organization"), (*_PEOPLE, "organization")),
}


def lacks_labels(document: Document) -> bool:
    """Whether the network has anything to add. Names need no network."""
    return document.relations is None or any(
        entity.type is None
        or (entity.type == "group" and entity.members is None)
        or any(mention.kind is None for mention in entity.mentions)
        for entity in document.entities
    )


def describe(
    document: Document, clusters: Sequence[Cluster], ties: Ties, tokens: Tokens, learned: Collection[str]
) -> Document:
    """`clusters` holds the network's view of each entity. Whatever the document already says stands."""
    entities = [
        _labelled(entity, cluster, learned) for entity, cluster in zip(document.entities, clusters, strict=True)
    ]
    position = {cluster: at for at, cluster in enumerate(clusters)}
    relations, members, owned = [], defaultdict(list), _owned_by_pronouns(document)
    for (label, head_cluster, tail_cluster), tie in ties.items():
        head, tail = position[head_cluster], position[tail_cluster]
        ends = zip((entities[head].type, entities[tail].type), _ENDS[label], strict=True)
        if any(found is not None and found not in allowed for found, allowed in ends):
            continue
        if label in RELATION_TYPES:
            relations.append(Relation(label, head, tail, round(tie.confidence, DECIMALS), tie.evidence))
        elif (tail, head) not in owned:
            members[head].append(tail)
    for at, entity in enumerate(entities):
        if entity.name is None and len(tokens) and (name := fullest(names_of(entity, tokens), tokens)):
            entity = replace(entity, name=tidy(document.text[slice(*name.span)]))
        if "members" in learned and entity.members is None and (entity.type == "group" or members[at]):
            entity = replace(entity, members=tuple(sorted(members[at])))
        entities[at] = entity
    known = document.relations
    if known is None and "relations" in learned:
        known = tuple(sorted(relations, key=lambda r: (r.evidence, r.head, r.tail, r.type)))
    return replace(document, entities=tuple(entities), relations=known)


def _owned_by_pronouns(document: Document) -> set[tuple[int, int]]:
    """Each entity with a group that it is called a possession of: `con gái họ` is not one of `họ`."""
    return {
        (entity, owner)
        for (outer, entity), (inner, owner) in pairwise(document.mentions)
        if inner.end == outer.end
        and tidy(inner.text).lower() in COLLECTIVE_PRONOUNS
        and not _PARTITIVES.intersection(tidy(outer.text).lower().split())
    }


def _labelled(entity: Entity, cluster: Cluster, learned: Collection[str]) -> Entity:
    mentions, entity_type = entity.mentions, entity.type
    if "kinds" in learned:
        kinds = {kept.candidate.span: kept.kind for kept in cluster.mentions}
        mentions = tuple(m if m.kind else replace(m, kind=kinds.get(m.span)) for m in mentions)
    if "types" in learned and entity_type is None and cluster.mentions:
        entity_type = ENTITY_TYPES[np.sum([kept.type_logits for kept in cluster.mentions], axis=0).argmax()]
    return replace(entity, mentions=mentions, type=entity_type)
