"""Labelled documents from mark-up: `{P1* Lan} dạy toán. {P1 Cô} là {P1= giáo viên}.`"""

import re
from dataclasses import replace

from vietcoref import Document, Entity, Mention, Relation

TYPES = {"P": "person", "G": "group", "O": "organization", "L": "location", "T": "thing"}
KINDS = {"*": "name", "=": "attribute", "": "plain"}


def marked(markup, members=None, relations=(), id=None):
    """`~0.5` after a label is that link's confidence."""
    text, opened, chains = "", [], {}
    for part in re.finditer(r"\{([A-Z]\d+)([*=]?)(?:~([\d.]+))? |[^{]", markup):
        if part[1]:
            chains.setdefault(part[1], [])
            opened.append((len(text), *part.groups()))
        elif part[0] == "}":
            start, label, sign, confidence = opened.pop()
            chains[label].append(
                Mention(start, len(text), kind=KINDS[sign], link_confidence=confidence and float(confidence))
            )
        else:
            text += part[0]
    at = {label: position for position, label in enumerate(chains)}
    entities = [Entity(tuple(sorted(chain, key=lambda m: m.start)), TYPES[label[0]]) for label, chain in chains.items()]
    for label, position in at.items():
        if label[0] == "G":
            entities[position] = replace(
                entities[position], members=tuple(at[m] for m in (members or {}).get(label, ()))
            )
    stated = tuple(Relation(kind, at[head], at[tail]) for head, kind, tail in map(str.split, relations))
    return Document(text, tuple(entities), stated, id)


def chains_of(document):
    return [[mention.text for mention in entity.mentions] for entity in document.entities]
