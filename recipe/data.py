"""The sets that the bundled models are trained and measured on.

The texts are not this project's own, so they are read from the folder that VIETCOREF_DATA names.
`labels/` holds model-written labels for passages of its raw texts, as ids, offsets and a hash.
"""

import hashlib
import json
import os
from functools import cache
from pathlib import Path

from vietcoref import Document, Entity, Mention, Relation, formats

DATA = Path(os.environ.get("VIETCOREF_DATA", Path(__file__).parents[2] / "shared" / "data"))
LABELS = Path(__file__).parent / "labels"

_KINDS = {"n": "name", "a": "attribute", "p": "plain"}


def published(name: str) -> list[Document]:
    """A file of the data folder, such as `corpus/dev`."""
    return list(formats.read(DATA / f"{name}.jsonl"))


def training_files() -> list[list[Document]]:
    return [published("corpus/train"), published("corpus/long-train"), labelled("train"), written()]


def written() -> list[Document]:
    """Model-written passages of kinds that the raw texts lack: very short texts, chat, interviews, letters."""
    return list(formats.read(LABELS / "written.jsonl"))


def unlabelled_training_texts() -> list[Document]:
    """Every raw text that has no passage in the held-out set."""
    held_out = {document.extra["source_id"] for document in labelled("held-out")}
    return [document for document in raw().values() if document.id not in held_out]


@cache
def raw() -> dict[str | int | None, Document]:
    return {document.id: document for file in sorted(DATA.glob("raw/*.jsonl")) for document in formats.read(file)}


def labelled(name: str) -> list[Document]:
    """`train` or `held-out`, with its text put back."""
    return [_passage(json.loads(line)) for line in (LABELS / f"{name}.jsonl").read_text("utf-8").splitlines()]


def text_hash(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:16]


def _passage(record: dict) -> Document:
    source = raw()[record["source"]]
    text, name = source.text[record["start"] : record["end"]], f"{source.id}@{record['start']}"
    if text_hash(text) != record["sha256"]:
        raise ValueError(f"the text of {name} is not the one that was labelled")
    entities = tuple(
        Entity(
            tuple(Mention(start, end, kind=_KINDS[kind]) for start, end, kind in mentions),
            entity_type,
            members=tuple(members) or None,
        )
        for entity_type, mentions, *members in record["entities"]
    )
    relations = tuple(Relation(*relation) for relation in record["relations"])
    return Document(text, entities, relations, name, True, {"genre": source.extra["genre"], "source_id": source.id})
