"""Step 2's result: English words and their clusters, from a resolver or from a document's `english` field."""

import re
import unicodedata
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Sequence
from itertools import accumulate, pairwise
from typing import Any, NamedTuple

from vietcoref.document import Document, Span
from vietcoref.errors import InputError
from vietcoref.formats.corpus import Fields
from vietcoref.methods.projection.pairing import Pair, pair_sentences
from vietcoref.text import Tokens

EnglishResolver = Callable[[str], Document]

_WORD = re.compile(r"[^\W_]+?(?=n['’]t\b)|n['’]t\b|(?<=\w)['’](?:s|m|d|re|ve|ll)\b|[^\W_]+|\S")


class English(NamedTuple):
    words: list[str]
    clusters: list[list[tuple[int, int]]]  # the first and the last word of each mention
    pairs: list[Pair]
    sentences: list[str] | None


def word_spans(text: str, start: int, end: int) -> list[Span]:
    """Words as English resolvers take them, with `'s` and `n't` apart."""
    return [Span(*word.span()) for word in _WORD.finditer(text, start, end)]


def given_english(document: Document, tokens: Tokens) -> English | list[str] | None:
    """The `english` field: resolved already, only translated, or absent."""
    if (record := document.extra.get("english")) is None:
        return None
    fields = Fields(record, "`english`")
    sentences, words = _strings(fields, "sentences"), _strings(fields, "document")
    clusters = fields.take("clusters", list)
    count = tokens.sentences[-1] + 1
    if sentences is not None and len(sentences) != count:
        raise InputError(
            f"`english.sentences` has {len(sentences)} sentences, but the text has {count}; "
            "`vietcoref sentences` lists them"
        )
    if words is None and clusters is None and sentences is not None:
        return sentences
    if words is None or clusters is None:
        raise InputError("`english` needs `sentences`, or else both `document` and `clusters`")
    pairs = (sentences and _pairs_as_given(words, sentences)) or pair_sentences(tokens, words)
    return English(words, [_cluster(cluster, len(words)) for cluster in clusters], pairs, sentences)


def resolve_english(sentences: Sequence[str], tokens: Tokens, resolver: EnglishResolver) -> English:
    """The resolver reads the translation whole, in the paragraphs of the Vietnamese."""
    openers = [bisect_left(tokens.sentences, number) for number in range(len(sentences))]
    gaps = ["", *("\n" if tokens.paragraphs[a] != tokens.paragraphs[b] else " " for a, b in pairwise(openers))]
    typed = [gap + " ".join(sentence.split()) for gap, sentence in zip(gaps, sentences, strict=True)]
    text = "".join(typed)
    by_sentence = [word_spans(text, *edges) for edges in pairwise(accumulate(map(len, typed), initial=0))]
    starts, ends = ([span[side] for spans in by_sentence for span in spans] for side in (0, 1))
    resolved = resolver(text)
    if resolved.text != text:
        raise InputError("the English resolver returned another text than it was given")
    extents = (
        [(bisect_right(ends, mention.start), bisect_left(starts, mention.end) - 1) for mention in entity.mentions]
        for entity in resolved.entities
    )
    clusters = [[(first, last) for first, last in cluster if first <= last] for cluster in extents]
    words = [text[start:end] for start, end in zip(starts, ends, strict=True)]
    return English(words, clusters, _one_to_one([*accumulate(map(len, by_sentence))]), list(sentences))


def _pairs_as_given(words: Sequence[str], sentences: Sequence[str]) -> list[Pair] | None:
    """Where the sentences spell the same text as the words, their boundaries need no guessing."""
    bare_words, bare_sentences = (["".join(piece.split()) for piece in side] for side in (words, sentences))
    if "".join(bare_words) != "".join(bare_sentences):
        return None
    ends = list(accumulate(map(len, bare_words)))
    return _one_to_one([bisect_right(ends, end) for end in accumulate(map(len, bare_sentences))])


def _one_to_one(stops: list[int]) -> list[Pair]:
    return [Pair(range(at, at + 1), range(*edges)) for at, edges in enumerate(pairwise([0, *stops]))]


def _strings(fields: Fields, name: str) -> list[str] | None:
    found = fields.take(name, list)
    if found is not None and not all(isinstance(item, str) for item in found):
        raise InputError(f"`english.{name}` must be a list of strings")
    # Half an emoji cannot be encoded for a tokenizer.
    return found and [unicodedata.normalize("NFC", item).encode(errors="replace").decode() for item in found]


def _cluster(cluster: Any, words: int) -> list[tuple[int, int]]:
    for mention in cluster if isinstance(cluster, list) else [cluster]:
        is_pair = isinstance(mention, list | tuple) and list(map(type, mention)) == [int, int]
        if not is_pair or not 0 <= mention[0] <= mention[1] < words:
            raise InputError(
                f"`english.clusters` holds {str(mention)[:40]}, which is no [first, last] among {words} tokens"
            )
    return [(first, last) for first, last in cluster]
