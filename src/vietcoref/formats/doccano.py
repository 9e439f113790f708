"""Doccano's JSON Lines for relation projects. Its entities are our mentions, and COREF relations join them."""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise
from typing import Any

from vietcoref.document import (
    ENTITY_TYPES,
    RELATION_TYPES,
    Document,
    Entity,
    EntityType,
    Mention,
    Relation,
    reading_order,
)
from vietcoref.errors import InputError
from vietcoref.formats import json_files
from vietcoref.formats.corpus import Fields, take_text
from vietcoref.formats.offsets import check_counting
from vietcoref.formats.source import Record, Source
from vietcoref.formats.writer import Writer

_LINK = "COREF"
_LINK_TYPES = re.compile(r"CO-?REF.*|IDENT(ITY)?|SAME(-?AS)?|ANAPHORA?")
_UNTYPED = "MENTION"
_LABELS: dict[EntityType | None, str] = {
    "person": "PER",
    "group": "GROUP",
    "organization": "ORG",
    "location": "LOC",
    "thing": "THING",
}
_TYPES = {name.upper(): name for name in ENTITY_TYPES} | {label: name for name, label in _LABELS.items()}
_RELATIONS = {str(name): name for name in RELATION_TYPES}

Id = int | str


def read(source: Source) -> Iterator[Record]:
    return json_files.read_lines(source, _from_record)


def _from_record(record: object, text_field: str) -> Document:
    fields = Fields(record, "a document")
    text, spans = take_text(fields, text_field), fields.require("entities", list)
    mentions, types = _mentions(spans)
    check_counting(text, mentions.values())
    ties = [_tie(relation, mentions) for relation in fields.take("relations", list) or ()]
    clusters = _clusters(mentions, [(head, tail) for name, head, tail in ties if name not in _RELATIONS])
    owners = {id: at for at, cluster in enumerate(clusters) for id in cluster}
    entities = tuple(
        Entity(tuple(mentions[id] for id in cluster), next(filter(None, map(types.get, cluster)), None))
        for cluster in clusters
    )
    relations = [
        Relation(_RELATIONS[name], owners[head], owners[tail]) for name, head, tail in ties if name in _RELATIONS
    ]
    # A project that shows none of the four relations most likely never asked for them.
    known = tuple(dict.fromkeys(relations)) or None
    return Document(text, entities, known, fields.take("id", str, int), labelled=True, extra=fields.rest)


def _mentions(spans: list[object]) -> tuple[dict[Id, Mention], dict[Id, EntityType | None]]:
    mentions: dict[Id, Mention] = {}
    types: dict[Id, EntityType | None] = {}
    for span in spans:
        fields = Fields(span, "an entity")
        id, label = fields.require("id", int, str), fields.take("label", str) or _UNTYPED
        if id in mentions:
            raise InputError(f"two entities have the id {id!r}")
        types[id] = _TYPES.get(label.upper())
        extra = {} if types[id] or label == _UNTYPED else {"label": label}
        mentions[id] = Mention(fields.require("start_offset", int), fields.require("end_offset", int), extra=extra)
    return mentions, types


def _tie(record: object, mentions: dict[Id, Mention]) -> tuple[str, Id, Id]:
    fields = Fields(record, "a relation")
    stated = fields.require("type", str)
    name = re.sub("[ _]", "-", stated.strip().upper())
    if name not in _RELATIONS and not _LINK_TYPES.fullmatch(name):
        raise InputError(f"the relation type {stated!r} is neither {_LINK} nor one of {', '.join(_RELATIONS)}")
    head, tail = fields.require("from_id", int, str), fields.require("to_id", int, str)
    for id in (head, tail):
        if id not in mentions:
            raise InputError(f"a relation refers to the entity {id!r}, which is not there")
    return name, head, tail


def _clusters(mentions: dict[Id, Mention], links: list[tuple[Id, Id]]) -> list[list[Id]]:
    leaders = {id: id for id in mentions}

    def leader(id: Id) -> Id:
        while leaders[id] != id:
            leaders[id] = leaders[leaders[id]]
            id = leaders[id]
        return id

    for one, other in links:
        leaders[leader(one)] = leader(other)
    clusters: dict[Id, list[Id]] = defaultdict(list)
    for id in sorted(mentions, key=lambda id: reading_order(mentions[id].span)):
        clusters[leader(id)].append(id)
    return list(clusters.values())


def _render(document: Document, number: int) -> str:
    spans: list[dict[str, Any]] = []
    ids: dict[int, list[int]] = defaultdict(list)
    for id, (mention, entity) in enumerate(document.mentions, 1):
        label = mention.extra.get("label") or _LABELS.get(document.entities[entity].type, _UNTYPED)
        spans.append({"id": id, "label": label, "start_offset": mention.start, "end_offset": mention.end})
        ids[entity].append(id)
    ties = [(later, earlier, _LINK) for chain in ids.values() for earlier, later in pairwise(chain)]
    ties += [(ids[r.head][0], ids[r.tail][0], r.type) for r in document.relations or ()]
    relations = [{"id": id, "from_id": tie[0], "to_id": tie[1], "type": tie[2]} for id, tie in enumerate(ties, 1)]
    opening = {"id": number if document.id is None else document.id, "text": document.text}
    return json_files.encode({**opening, **document.extra, "entities": spans, "relations": relations}) + "\n"


WRITER = Writer(_render, lacks=("mention kinds", "group members"))
