"""CoNLL-U with CorefUD's `Entity=` brackets. Syntax is neither read nor written."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import partial
from itertools import pairwise

from vietcoref.document import ENTITY_TYPES, MENTION_KINDS, Document, Entity, EntityType, Span
from vietcoref.errors import InputError
from vietcoref.formats.brackets import Brackets, brackets
from vietcoref.formats.conllu_text import Row, Spelling, form_of, spacing
from vietcoref.formats.source import Record, Source
from vietcoref.formats.words import WORD_SPANS, Placed, words_of
from vietcoref.formats.writer import Writer, metadata, title

_FIELDS = "eid-etype-head-other"
_OLD_NAMES = {"GRP": "eid", "entity": "etype"}
_NEW_DOCUMENT = re.compile(r"#\s*newdoc\b(?:\s+id\s*=\s*(.*))?")
_DECLARATION = re.compile(r"#\s*global\.Entity\s*=\s*(\S+)")
_METADATA = re.compile(r"#\s*meta::(\w+)\s*=\s*(.*)")
_MARK = re.compile(r"(\(?)([^()]+)(\)?)")
_TYPES: dict[str, EntityType] = {name: name for name in ENTITY_TYPES} | {"place": "location"}
_THINGS = ("abstract", "animal", "event", "object", "plant", "substance", "time")
_KINDS = {f"kind:{kind}": kind for kind in MENTION_KINDS}


def read(source: Source) -> Iterator[Record]:
    id, fields = source.name, None
    lines: list[tuple[int, str]] = []
    has_words = False
    for number, line in source.lines():
        if new := _NEW_DOCUMENT.match(line.strip()):
            if has_words:
                yield Record(None, partial(_parse, id, fields, lines))
                id, lines, has_words = None, [], False
            id = new[1] or id
        elif declared := _DECLARATION.match(line):
            fields = declared[1]
        has_words = has_words or (bool(line.strip()) and not line.startswith("#"))
        lines.append((number, line))
    if has_words:
        yield Record(None, partial(_parse, id, fields, lines))


def _parse(id: str | None, fields: str | None, lines: list[tuple[int, str]]) -> Document:
    spelling = Spelling(lines)
    names = [_OLD_NAMES.get(name, name) for name in (fields or _FIELDS).split("-")]
    marks = Brackets()
    types: dict[str, EntityType | None] = {}
    for row, span in spelling.words:
        for opens, content, closes in _MARK.findall(row.misc.get("Entity", "")):
            stated = dict(zip(names, content.split("-"), strict=False)) if opens else {"eid": content}
            entity = stated.get("eid", content)
            if entity.endswith("]"):
                raise InputError(
                    f"line {row.line}: {entity} is a discontinuous mention, and a document cannot hold one"
                )
            if opens:
                marks.open(entity, span.start, row.line, _KINDS.get(stated.get("other", "")))
                label = stated.get("etype", "")
                types[entity] = types.get(entity) or ("thing" if label in _THINGS else _TYPES.get(label))
            if closes:
                marks.close(entity, span.end, row.line)
    clusters = marks.clusters(spelling.text)
    members = _members([row for row, _ in spelling.words], list(clusters))
    entities = tuple(Entity(cluster, types[name], members=members.get(name)) for name, cluster in clusters.items())
    stated_fields = {found[1]: found[2] for _, line in lines if (found := _METADATA.match(line.strip()))}
    extra = {**metadata(stated_fields), WORD_SPANS: spelling.sentences}
    return Document(spelling.text, entities, id=id, labelled=fields is not None, extra=extra)


def _members(rows: list[Row], entities: list[str]) -> dict[str, tuple[int, ...]]:
    positions = {name: at for at, name in enumerate(entities)}
    members: dict[str, list[int]] = defaultdict(list)
    for row in rows:
        for link in filter(None, row.misc.get("SplitAnte", "").split(",")):
            member, _, group = link.partition("<")
            if member not in positions or group not in positions:
                raise InputError(f"line {row.line}: SplitAnte={link} names an entity that has no mention")
            members[group].append(positions[member])
    return {group: tuple(found) for group, found in members.items()}


def _render(document: Document, number: int) -> str:
    text, words = document.text, words_of(document, "conllu", cuts_syllables=True)
    if not words.spans:
        raise InputError("conllu cannot hold a document without words")

    def name(entity: int) -> str:
        return f"d{number}.e{entity + 1}"  # CorefUD wants them distinct across a file

    def opening(place: Placed) -> str:
        kind = f"-kind:{place.mention.kind}" if place.mention.kind else ""
        return f"{name(place.entity)}-{document.entities[place.entity].type or ''}-1{kind}"

    marks = brackets(words, "conllu", opening, lambda place: name(place.entity))
    splits: dict[int, list[str]] = defaultdict(list)
    for entity, first in {place.entity: place.first for place in reversed(words.mentions)}.items():
        members = document.entities[entity].members or ()
        splits[first] += [f"{name(member)}<{name(entity)}" for member in members if member != entity]
    gaps = [text[one.end : other.start] for one, other in pairwise([*words.spans, Span(len(text), len(text))])]

    lines = [f"# newdoc id = {title(document, number)}", f"# global.Entity = {_FIELDS}"]
    lines += [f"# meta::{field} = {value}" for field, value in metadata(document.extra).items()]
    for count, sentence in enumerate(words.sentences, 1):
        if sentence.start == 0 or "\n" in gaps[sentence.start - 1]:
            lines.append("# newpar")
        forms = [form_of(text, words.spans[at]) for at in sentence]
        spelled = "".join(form + " " * bool(gaps[at]) for at, form in zip(sentence, forms, strict=True))
        lines += [f"# sent_id = d{number}-s{count}", f"# text = {spelled.rstrip()}"]
        for position, (at, form) in enumerate(zip(sentence, forms, strict=True), 1):
            misc = {"Entity": "".join(marks.get(at, ())), "SplitAnte": ",".join(splits.get(at, ()))}
            misc |= spacing(text[: words.spans[0].start] if at == 0 else "", gaps[at], at + 1 == len(gaps))
            cell = "|".join(f"{key}={value}" for key, value in sorted(misc.items()) if value) or "_"
            lines.append(f"{position}\t{form}\t_\t_\t_\t_\t0\t_\t_\t{cell}")
        lines.append("")
    return "\n".join(lines) + "\n"


WRITER = Writer(_render, lacks=("relations",))
