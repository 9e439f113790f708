"""The corpus format, which is also vietcoref's own JSON."""

import unicodedata
from collections.abc import Mapping
from typing import Any, TypeVar

from vietcoref.document import ENTITY_TYPES, MENTION_KINDS, RELATION_TYPES, Document, Entity, Mention, Relation, Span
from vietcoref.errors import InputError
from vietcoref.formats.offsets import RECOUNT, check_counting

FORMAT_VERSION = 1

Choice = TypeVar("Choice")
_JSON_NAMES = {str: "a string", int: "a whole number", float: "a number", list: "a list", dict: "an object"}


def from_record(record: object, text_field: str = "text") -> Document:
    fields = Fields(record, "a document")
    if (version := fields.take("format_version", int) or 1) > FORMAT_VERSION:
        raise InputError(f"format_version {version} needs a newer vietcoref")
    text = take_text(fields, text_field)
    entities, relations = fields.take("entities", list), fields.take("relations", list)
    document = Document(
        text,
        entities=tuple(_entity(entity, text) for entity in entities or ()),
        relations=None if relations is None else tuple(map(_relation, relations)),
        id=fields.take("id", str, int),
        labelled=entities is not None,
        extra=fields.rest,
    )
    check_counting(text, (mention for entity in document.entities for mention in entity.mentions))
    return document


def to_record(document: Document) -> dict[str, Any]:
    entities = [_entity_record(entity) for entity in document.entities] if document.labelled else None
    relations = None if document.relations is None else [_relation_record(r) for r in document.relations]
    opening = _known({}, format_version=FORMAT_VERSION, id=document.id, text=document.text)
    return {**opening, **_known(document.extra, entities=entities, relations=relations)}


def take_text(fields: "Fields", text_field: str) -> str:
    if text_field not in fields.rest:
        present = ", ".join(list(fields.rest)[:12]) or "none"
        raise InputError(f"a document has no {text_field!r}; name one of its fields ({present}) with --text-field")
    text: str = fields.require(text_field, str)
    if text_field != "text":
        # The field passes through like any other, and so does one that `text` would overwrite.
        fields.rest[text_field] = text
        if (displaced := fields.rest.pop("text", text)) != text:
            fields.rest["original_text"] = displaced
    return text


def _entity(record: object, text: str) -> Entity:
    fields = Fields(record, "an entity")
    if "start_offset" in fields.rest:
        raise InputError("the entities are Doccano's; give --from doccano")
    members = fields.take("members", list)
    if members and any(type(member) is not int for member in members):
        raise InputError("an entity's members must be positions in entities")
    return Entity(
        tuple(_mention(mention, text) for mention in fields.require("mentions", list)),
        fields.choose("type", ENTITY_TYPES),
        fields.take("name", str),
        None if members is None else tuple(members),
        fields.rest,
    )


def _mention(record: object, text: str) -> Mention:
    fields = Fields(record, "a mention")
    start, end, stated = fields.require("start", int), fields.require("end", int), fields.take("text", str)
    if stated is not None and end <= len(text) and stated != text[start:end]:
        composed = unicodedata.normalize("NFC", text)
        if composed != text and composed[start:end] == unicodedata.normalize("NFC", stated):
            raise InputError(RECOUNT)
        raise InputError(f"the mention {stated!r} is not at {start}-{end}, where the text has {text[start:end]!r}")
    return Mention(
        start,
        end,
        text[start:end],
        fields.choose("kind", MENTION_KINDS),
        fields.take("confidence", float, int),
        fields.take("link_confidence", float, int),
        fields.rest,
    )


def _relation(record: object) -> Relation:
    fields = Fields(record, "a relation")
    relation_type = fields.choose("type", RELATION_TYPES) or fields.require("type", str)
    evidence = None
    if (stated := fields.take("evidence", dict)) is not None:
        edges = Fields(stated, "the evidence")
        evidence = Span(edges.require("start", int), edges.require("end", int))
    head, tail = fields.require("head", int), fields.require("tail", int)
    return Relation(relation_type, head, tail, fields.take("confidence", float, int), evidence, fields.rest)


def _entity_record(entity: Entity) -> dict[str, Any]:
    mentions = [
        _known(
            m.extra,
            start=m.start,
            end=m.end,
            text=m.text,
            kind=m.kind,
            confidence=m.confidence,
            link_confidence=m.link_confidence,
        )
        for m in entity.mentions
    ]
    members = None if entity.members is None else list(entity.members)
    return _known(entity.extra, type=entity.type, name=entity.name, mentions=mentions, members=members)


def _relation_record(relation: Relation) -> dict[str, Any]:
    return _known(
        relation.extra,
        type=relation.type,
        head=relation.head,
        tail=relation.tail,
        confidence=relation.confidence,
        evidence=relation.evidence and relation.evidence._asdict(),
    )


def _known(extra: Mapping[str, Any], /, **fields: object) -> dict[str, Any]:
    return {**extra, **{name: value for name, value in fields.items() if value is not None}}


class Fields:
    """Takes typed fields out of a JSON object. What nobody takes stays in `rest`."""

    def __init__(self, record: object, what: str) -> None:
        if not isinstance(record, dict):
            raise InputError(f"{what} must be a JSON object")
        self.rest: dict[str, Any] = dict(record)
        self._what = what

    def take(self, name: str, *types: type) -> Any:
        value = self.rest.pop(name, None)
        if value is not None and type(value) not in types:
            if int in types and type(value) is float and value.is_integer():
                return int(value)  # pandas writes 7.0 in a column that has gaps
            raise InputError(f"{name!r} of {self._what} must be {_JSON_NAMES[types[0]]}")
        return value

    def require(self, name: str, *types: type) -> Any:
        if (value := self.take(name, *types)) is None:
            raise InputError(f"{self._what} has no {name!r}")
        return value

    def choose(self, name: str, choices: tuple[Choice, ...]) -> Choice | None:
        value: Choice | None = self.take(name, str)
        if value is not None and value not in choices:
            raise InputError(f"{name!r} of {self._what} is {value!r}, not one of {', '.join(map(str, choices))}")
        return value
