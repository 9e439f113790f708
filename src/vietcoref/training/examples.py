"""Documents as token-level examples, and the ways they are varied in training."""

import random
from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from vietcoref.document import ENTITY_TYPES, MENTION_KINDS, SYMMETRIC_RELATION, Document
from vietcoref.methods.neural.config import TIES
from vietcoref.methods.neural.windows import Ints
from vietcoref.text import Tokens, reading
from vietcoref.text.diacritics import with_diacritics
from vietcoref.text.spelling import without_diacritics

UNKNOWN = -1
LONGEST_EXAMPLE = 2600  # tokens


@dataclass(frozen=True, slots=True)
class Example:
    tokens: Tokens
    mentions: Ints  # [mentions, 5]: first token, last token, entity, kind, type
    ties: Ints  # [ties, 3]: label, head entity, tail entity
    knows_relations: bool
    knows_members: bool


def examples_of(file: Sequence[Document], longest: int = LONGEST_EXAMPLE) -> Iterator[Example]:
    """The examples of one file's documents. Long documents are cut between sentences.

    Files list members only for groups that have some, so one such group shows that the file knows them.
    """
    knows_members = any(entity.members is not None for document in file for entity in document.entities)
    for document in file:
        tokens = reading(document.text)
        if not len(tokens):
            continue
        mentions, ties = _mentions(document, tokens), _ties(document)
        for part in _parts(tokens, longest):
            inside = mentions[(mentions[:, 0] >= part.start) & (mentions[:, 1] < part.stop)]
            entities, numbers = np.unique(inside[:, 2], return_inverse=True)
            local = ties[np.isin(ties[:, 1:], entities).all(axis=1)]
            local[:, 1:] = np.searchsorted(entities, local[:, 1:])
            inside[:, :2] -= part.start
            inside[:, 2] = numbers
            yield Example(tokens[part], inside, local, document.relations is not None, knows_members)


def learned_labels(examples: Iterable[Example]) -> set[str]:
    """The optional labels that these examples teach."""
    learned = set()
    for example in examples:
        taught = {
            "kinds": (example.mentions[:, 3] != UNKNOWN).any(),
            "types": (example.mentions[:, 4] != UNKNOWN).any(),
            "relations": example.knows_relations,
            "members": example.knows_members,
        }
        learned |= {label for label, known in taught.items() if known}
    return learned


def carelessly_typed(tokens: Tokens, share: float, rng: random.Random) -> Tokens:
    """In `share` of the calls, the tokens as they are read when typed without capitals, diacritics or both."""
    if rng.random() >= share:
        return tokens
    words, draw = tokens.words, rng.random()
    if draw < 0.15:  # a headline in capitals, which models read in lower case
        headline = bisect_left(tokens.sentences, tokens.sentences[0] + 1)
        words = [word.lower() for word in words[:headline]] + words[headline:]
    elif draw < 0.6:
        words = [word.lower() for word in words]
    if draw > 0.5:
        return with_diacritics(replace(tokens, words=[without_diacritics(word) for word in words]))
    return replace(tokens, words=words)


def _mentions(document: Document, tokens: Tokens) -> Ints:
    rows = {}
    for mention, entity in document.mentions:
        covered, entity_type = tokens.covering(mention.span), document.entities[entity].type
        rows[covered] = (
            covered[0],
            covered[-1],
            entity,
            MENTION_KINDS.index(mention.kind) if mention.kind else UNKNOWN,
            ENTITY_TYPES.index(entity_type) if entity_type else UNKNOWN,
        )
    return np.array(list(rows.values()), np.int64).reshape(-1, 5)


def _ties(document: Document) -> Ints:
    relations = document.relations or ()
    ties = [(TIES.index(r.type), r.head, r.tail) for r in relations]
    ties += [(TIES.index(r.type), r.tail, r.head) for r in relations if r.type == SYMMETRIC_RELATION]
    for group, entity in enumerate(document.entities):
        ties += [(TIES.index("MEMBER"), group, member) for member in entity.members or ()]
    return np.array(ties, np.int64).reshape(-1, 3)


def _parts(tokens: Tokens, longest: int) -> Iterator[slice]:
    start = 0
    while (remaining := len(tokens) - start) > longest:
        aim = start + remaining // -(-remaining // longest)
        boundary = tokens.sentence_around(aim).start
        stop = boundary if boundary > (start + aim) // 2 else aim
        yield slice(start, stop)
        start = stop
    yield slice(start, len(tokens))
