"""The one type that carries data through vietcoref.

Offsets count Unicode code points in `Document.text` and are half-open. `None` means unknown,
an empty tuple means none, and an absent confidence means certain.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Literal, NamedTuple, Self, get_args

from vietcoref.errors import InputError

MentionKind = Literal["plain", "name", "attribute"]
EntityType = Literal["person", "group", "organization", "location", "thing"]
RelationType = Literal["LOCATED", "PART-WHOLE", "PERSONAL-SOCIAL", "AFFILIATION"]

MENTION_KINDS: tuple[MentionKind, ...] = get_args(MentionKind)
ENTITY_TYPES: tuple[EntityType, ...] = get_args(EntityType)
RELATION_TYPES: tuple[RelationType, ...] = get_args(RelationType)
SYMMETRIC_RELATION: RelationType = "PERSONAL-SOCIAL"

MAX_CHARACTERS = 5_000_000


class Span(NamedTuple):
    start: int
    end: int

    def contains(self, other: "Span") -> bool:
        return self.start <= other.start and other.end <= self.end


def reading_order(span: Span) -> tuple[int, int]:
    """Sort key: left to right, and a span before those nested in it."""
    return span.start, -span.end


@dataclass(frozen=True, slots=True)
class Mention:
    """One expression that refers to an entity. A document fills in `text`."""

    start: int
    end: int
    text: str = ""
    kind: MentionKind | None = None
    confidence: float | None = None
    link_confidence: float | None = None
    extra: Mapping[str, Any] = field(default_factory=dict, repr=False, hash=False)

    @property
    def span(self) -> Span:
        return Span(self.start, self.end)


@dataclass(frozen=True, slots=True)
class Entity:
    """The mentions of one referent. `members` are positions in `Document.entities`."""

    mentions: tuple[Mention, ...]
    type: EntityType | None = None
    name: str | None = None
    members: tuple[int, ...] | None = None
    extra: Mapping[str, Any] = field(default_factory=dict, repr=False, hash=False)


@dataclass(frozen=True, slots=True)
class Relation:
    """`head` and `tail` are positions in `Document.entities`; `evidence` is the sentence that shows it."""

    type: RelationType
    head: int
    tail: int
    confidence: float | None = None
    evidence: Span | None = None
    extra: Mapping[str, Any] = field(default_factory=dict, repr=False, hash=False)


@dataclass(frozen=True, slots=True)
class Document:
    """A text, with its entities and relations once they are known.

    `labelled` tells a text without entities from one that nobody has looked at yet.
    `extra` holds a record's other fields, such as `genre`, which pass through untouched.
    """

    text: str
    entities: tuple[Entity, ...] = ()
    relations: tuple[Relation, ...] | None = None
    id: str | int | None = None
    labelled: bool = False
    extra: Mapping[str, Any] = field(default_factory=dict, repr=False, hash=False)

    def __post_init__(self) -> None:
        if len(self.text) > MAX_CHARACTERS:
            raise InputError(f"the text has {len(self.text):,} characters; the limit is {MAX_CHARACTERS:,}")
        object.__setattr__(self, "entities", tuple(map(self._anchored, self.entities)))
        object.__setattr__(self, "labelled", self.labelled or bool(self.entities))
        for relation in self.relations or ():
            self._check_positions("a relation", (relation.head, relation.tail))
            if relation.evidence:
                self._check_span("the evidence", *relation.evidence)

    @property
    def label(self) -> str:
        """How a message names this document."""
        return f"document {self.id!r}" if self.id is not None else f"the document {self.text[:30]!r}"

    @property
    def mentions(self) -> list[tuple[Mention, int]]:
        """Every mention with its entity's position, in reading order."""
        found = [(mention, at) for at, entity in enumerate(self.entities) for mention in entity.mentions]
        return sorted(found, key=lambda pair: reading_order(pair[0].span))

    def with_clusters(self, clusters: Iterable[Iterable[Mention]]) -> Self:
        """This text with new entities, in reading order. What was known of the old ones is dropped."""
        ordered = [sorted(cluster, key=lambda mention: reading_order(mention.span)) for cluster in clusters]
        ordered = sorted(filter(None, ordered), key=lambda cluster: reading_order(cluster[0].span))
        entities = tuple(Entity(tuple(cluster)) for cluster in ordered)
        return replace(self, entities=entities, relations=None, labelled=True, extra=self._without_rewriting())

    def keep_mentions(self, spans: Iterable[Span]) -> Self:
        """Only the mentions at `spans`. Emptied entities go, and so do their relations and memberships."""
        wanted = set(spans)
        kept = [tuple(m for m in entity.mentions if m.span in wanted) for entity in self.entities]
        moved = {old: new for new, old in enumerate(at for at, mentions in enumerate(kept) if mentions)}
        entities = []
        for at in moved:
            members = self.entities[at].members
            members = members and tuple(moved[member] for member in members if member in moved)
            entities.append(replace(self.entities[at], mentions=kept[at], members=members))
        relations = self.relations and tuple(
            replace(relation, head=moved[relation.head], tail=moved[relation.tail])
            for relation in self.relations
            if relation.head in moved and relation.tail in moved
        )
        return replace(self, entities=tuple(entities), relations=relations, extra=self._without_rewriting())

    def _without_rewriting(self) -> Mapping[str, Any]:
        """`rewritten` and `edits` follow from the entities, so they go when those change."""
        if not {"rewritten", "edits"} <= self.extra.keys():
            return self.extra
        return {name: value for name, value in self.extra.items() if name not in ("rewritten", "edits")}

    def _anchored(self, entity: Entity) -> Entity:
        if not entity.mentions:
            raise InputError("an entity has no mentions")
        self._check_positions("a group", entity.members or ())
        for mention in entity.mentions:
            self._check_span("the mention", mention.start, mention.end)
        if all(mention.text == self.text[mention.start : mention.end] for mention in entity.mentions):
            return entity
        return replace(entity, mentions=tuple(replace(m, text=self.text[m.start : m.end]) for m in entity.mentions))

    def _check_span(self, what: str, start: int, end: int) -> None:
        if not 0 <= start < end <= len(self.text):
            raise InputError(
                f"{what} at {start}-{end} is empty or outside the text, which has {len(self.text)} characters"
            )

    def _check_positions(self, what: str, positions: Iterable[int]) -> None:
        for position in positions:
            if not 0 <= position < len(self.entities):
                raise InputError(f"{what} refers to entity {position}, but there are {len(self.entities)}")
