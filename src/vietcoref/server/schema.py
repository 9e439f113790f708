"""The API's options, and the corpus format as OpenAPI shows it. `formats.corpus` does the checking of bodies."""

from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field

from vietcoref.document import MAX_CHARACTERS, EntityType, MentionKind, RelationType
from vietcoref.formats import READERS, WRITERS
from vietcoref.rewriting import DEFAULT_THRESHOLD, Style

Position = Annotated[int, Field(description="A position in `entities`.")]


class Options(BaseModel):
    model_config = ConfigDict(extra="forbid", use_attribute_docstrings=True)

    text_field: str = Field("text", exclude=True)
    """The field or column that holds the text."""


class ResolveOptions(Options):
    given_mentions: bool = False
    """Take the document's mention spans as they are, and only link them."""
    people: bool = False
    """Only persons, groups and organizations, nested only after `của`."""


class RewriteOptions(Options):
    style: Style = "natural"
    """`literal` is the projection paper's rule, which ignores grammar."""
    threshold: float = Field(DEFAULT_THRESHOLD, ge=0, le=1)
    """Leave mentions whose confidence is lower."""


class RelationsOptions(Options):
    coref: bool = True
    """If false, only identical names count as one entity."""


class ConvertOptions(Options):
    name: str = ""
    """The file's name. Its extension tells the format, and its stem is the id of a document that fills it."""
    from_format: Literal[*READERS] | None = Field(None, alias="from")  # type: ignore[valid-type]
    to: Literal[*WRITERS] = "jsonl"  # type: ignore[valid-type]
    encoding: str | None = Field(None, pattern=r"^[\w .:-]+$")
    """By default UTF-8, or as a byte-order mark says."""


class _Record(BaseModel):
    model_config = ConfigDict(extra="allow", use_attribute_docstrings=True)


class Span(_Record):
    """Offsets count Unicode code points in the document's `text`, and are half-open."""

    start: int
    end: int


class Mention(Span):
    text: str | None = None
    kind: MentionKind | None = None
    confidence: float | None = None
    """That this is a mention. Absent means certain."""
    link_confidence: float | None = None
    """That it belongs to this entity. Absent means certain."""


class Entity(_Record):
    mentions: list[Mention]
    type: EntityType | None = None
    name: str | None = None
    """Its fullest own name, without a title."""
    members: list[Position] | None = None


class Relation(_Record):
    type: RelationType
    head: Position
    tail: Position
    confidence: float | None = None
    evidence: Span | None = None
    """The sentence that shows it."""


class Document(_Record):
    """Only `text` is required. An absent field is unknown, and fields not named here pass through untouched."""

    text: str = Field(max_length=MAX_CHARACTERS)
    id: str | int | None = None
    entities: list[Entity] | None = None
    relations: list[Relation] | None = None
    format_version: int = 1


class Edit(Span):
    replacement: str
    entity: Position


class RewrittenDocument(Document):
    rewritten: str
    edits: list[Edit]


class Health(BaseModel):
    status: Literal["ok"]
    version: str


class Failure(BaseModel):
    detail: str


FAILURES: dict[int | str, dict[str, Any]] = {
    status: {"model": Failure, "description": meaning}
    for status, meaning in {
        408: "The body did not arrive in time.",
        413: "The body is too large.",
        415: "The body has the wrong content type.",
        422: "The body or an option cannot be used.",
        503: "The server is busy. `Retry-After` says when to try again.",
    }.items()
}


def _body(media_type: str, **content: object) -> dict[str, Any]:
    return {"requestBody": {"required": True, "content": {media_type: content}}}


JSON, FILE = "application/json", "application/octet-stream"
DOCUMENT_BODY = _body(
    JSON, schema={"$ref": "#/components/schemas/Document"}, example={"text": "Bà Lan sống ở Huế. Bà ấy dạy toán."}
)
FILE_BODY = _body(FILE, schema={"type": "string", "contentMediaType": FILE})
