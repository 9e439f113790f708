"""A document as sentences of words, for the formats that count in words."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import accumulate, pairwise
from typing import NamedTuple

from vietcoref.document import Document, Mention, Span
from vietcoref.errors import InputError
from vietcoref.formats.letters import trimmed
from vietcoref.formats.markup import named
from vietcoref.text import tokenize

# Readers note a file's own words in this field, as sentences of `[start, end]`, so that writers can keep them.
WORD_SPANS = "word_spans"

_SPACES = re.compile(r"\s+")


class Placed(NamedTuple):
    first: int
    last: int
    entity: int
    mention: Mention


@dataclass(frozen=True)
class Words:
    spans: list[Span]
    sentences: list[range]  # no mention crosses from one to the next
    mentions: list[Placed]  # in reading order


def words_of(document: Document, format: str, *, cuts_syllables: bool = False) -> Words:
    """The words that the document came with, or else its syllables, cut wherever a mention begins or ends."""
    text, tokens = document.text, tokenize(document.text)
    if (sentences := _given_sentences(document)) is not None:
        spans = [span for sentence in sentences for span in sentence]
        openers = [sentence[0].start for sentence in sentences]
    else:
        spans = list(map(Span, tokens.starts, tokens.ends))
        openers = [sentence.start for sentence in tokens.sentence_spans()]

    mentions = [(_extent(text, mention, spans, format), entity, mention) for mention, entity in document.mentions]
    free_edges = {*tokens.starts, *tokens.ends, *(edge for span in spans for edge in span)}
    for extent, _, mention in mentions:
        if not cuts_syllables and not free_edges.issuperset(extent):
            raise InputError(f"{format} cannot hold a boundary inside a word: the mention {named(mention)}")
    spans = _cut(text, spans, sorted({edge for extent, _, _ in mentions for edge in extent}))

    starts = [span.start for span in spans]
    placed = [
        Placed(bisect_left(starts, extent.start), bisect_left(starts, extent.end) - 1, entity, mention)
        for extent, entity, mention in mentions
    ]
    placed.sort(key=lambda place: (place.first, -place.last))
    return Words(spans, _sentences([bisect_left(starts, opener) for opener in openers], placed, len(spans)), placed)


def joined(text: str, span: Span) -> str:
    """A word with `_` between its syllables."""
    return _SPACES.sub("_", text[span.start : span.end])


def _given_sentences(document: Document) -> list[list[Span]] | None:
    """None also where the field no longer fits the text, as after an edit."""
    try:
        sentences = [[Span(*word) for word in sentence] for sentence in document.extra[WORD_SPANS] if sentence]
    except (KeyError, TypeError):
        return None
    text = document.text
    edges = [0, *(edge for sentence in sentences for span in sentence for edge in span), len(text)]
    if any(type(edge) is not int for edge in edges) or edges != sorted(edges):
        return None
    gaps = (trimmed(text, start, end) for start, end in zip(edges[::2], edges[1::2], strict=True))
    has_words = all(text[start:end].strip() for sentence in sentences for start, end in sentence)
    return sentences if has_words and all(gap.start == gap.end for gap in gaps) else None


def _extent(text: str, mention: Mention, words: list[Span], format: str) -> Span:
    """The mention without blanks at its edges, unless they are part of a word, as a lone `_` may be."""
    start, end = trimmed(text, mention.start, mention.end)
    first, stop = bisect_left(words, (mention.start,)), bisect_right(words, mention.end, key=lambda word: word.end)
    if first < stop:
        return Span(min(start, words[first].start), max(end if start < end else 0, words[stop - 1].end))
    if start == end:
        raise InputError(f"{format} cannot hold a mention without a word: {named(mention)}")
    return Span(start, end)


def _cut(text: str, words: list[Span], edges: list[int]) -> list[Span]:
    pieces = []
    for word in words:
        if inside := edges[bisect_right(edges, word.start) : bisect_left(edges, word.end)]:
            parts = (trimmed(text, *part) for part in pairwise([word.start, *inside, word.end]))
            pieces += [part for part in parts if part.start < part.end]
        else:
            pieces.append(word)
    return pieces


def _sentences(openers: Iterable[int], mentions: list[Placed], length: int) -> list[range]:
    changes = [0] * (length + 1)
    for place in mentions:
        changes[place.first + 1] += 1
        changes[place.last + 1] -= 1
    crossed = list(accumulate(changes))
    kept = sorted({0, *(opener for opener in openers if not crossed[opener]), length})
    return [range(start, stop) for start, stop in pairwise(kept)]
