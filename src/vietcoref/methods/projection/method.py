"""The five steps in a row."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from typing import Any

from vietcoref.document import Document, Mention, Span
from vietcoref.errors import InputError
from vietcoref.methods.projection.aligning import Aligner
from vietcoref.methods.projection.english import English, EnglishResolver, given_english, resolve_english
from vietcoref.methods.projection.projecting import Projected, project
from vietcoref.methods.projection.segmenting import Segmenter, segment, underthesea_words
from vietcoref.methods.projection.stanza_resolver import StanzaResolver
from vietcoref.methods.projection.translating import Translator
from vietcoref.methods.retyping import retyped
from vietcoref.text import Tokens, tokenize

Translate = Callable[[Sequence[str]], Sequence[str]]
Align = Callable[[Sequence[tuple[Sequence[str], Sequence[str]]]], Sequence[Iterable[tuple[int, int]]]]

_LEAST_OVERLAP = 0.5  # of the longer, for a given mention to stand for a projected one


class Projection:
    """Finds and links mentions by way of English. Each stage is a function, and loads its model on first use.

    `translator` takes Vietnamese sentences to English ones. `english` takes a text to a resolved Document, as
    `vietcoref.load(folder).resolve` does. `segmenter` takes a sentence to its words; None aligns syllables.
    `aligner` takes pairs of English and Vietnamese words to pairs of their positions.
    With `keep_stages`, each stage's output is added to the document, as `english` and `projection`.
    """

    concurrency = 2

    def __init__(
        self,
        *,
        translator: Translate | None = None,
        english: EnglishResolver | None = None,
        segmenter: Segmenter | None = underthesea_words,
        aligner: Align | None = None,
        keep_stages: bool = False,
    ) -> None:
        self._translate, self._align = translator or Translator(), aligner or Aligner()
        self._english, self._segmenter = english or StanzaResolver(), segmenter
        self._keeps_stages = keep_stages

    def resolve(self, document: Document) -> Document:
        tokens = tokenize(document.text)
        if not len(tokens):
            return document.with_clusters([])
        english = self._resolved_english(document, tokens)
        by_sentence = [segment(tokens, sentence, self._segmenter) for sentence in _sentence_ranges(tokens)]
        words = [word for sentence in by_sentence for word in sentence]
        spelled = [retyped(tokens[word.start : word.stop]) for word in words]
        links = self._links(english, spelled, [tokens.sentences[word.start] for word in words])
        projected = project(english.words, english.clusters, spelled, links)

        spans = [tokens.span(word[0], word[-1]) for word in words]
        clusters: list[list[Mention]] = [[] for _ in english.clusters]
        for mention in projected:
            if mention.fate in ("projected", "scattered"):
                clusters[mention.cluster].append(Mention(*_extent(spans, mention.words)))
        if self._keeps_stages:
            stages = _stages(document, english, spans, links, projected)
            document = replace(document, extra={**document.extra, **stages})
        return document.with_clusters(clusters)

    def link(self, document: Document) -> Document:
        """Each given mention joins the entity of the projected mention that covers most nearly the same text."""
        resolved = self.resolve(document)
        given, projected = [mention for mention, _ in document.mentions], resolved.mentions
        starts, matches = [mention.start for mention in given], []
        for found, (mention, _) in enumerate(projected):
            reach = mention.end - mention.start
            for at in range(bisect_left(starts, mention.start - reach), bisect_left(starts, mention.end)):
                if (overlap := _overlap(given[at].span, mention.span)) >= _LEAST_OVERLAP:
                    matches.append((-overlap, at, found))
        entity_of: dict[int, int] = {}
        taken: set[int] = set()
        for _, at, found in sorted(matches):
            if at not in entity_of and found not in taken:
                entity_of[at] = projected[found][1]
                taken.add(found)
        clusters = defaultdict(list)
        for at, mention in enumerate(given):
            clusters[entity_of.get(at, -1 - at)].append(replace(mention, link_confidence=None))
        return resolved.with_clusters(clusters.values())

    def _resolved_english(self, document: Document, tokens: Tokens) -> English:
        given = given_english(document, tokens)
        if isinstance(given, English):
            return given
        vietnamese = [retyped(tokens[sentence.start : sentence.stop]) for sentence in _sentence_ranges(tokens)]
        translated = given or self._translate(vietnamese)
        if len(translated) != len(vietnamese):
            raise InputError(f"the translator returned {len(translated)} sentences for {len(vietnamese)}")
        return resolve_english(translated, tokens, self._english)

    def _links(self, english: English, words: list[str], sentence_of: list[int]) -> list[tuple[int, int]]:
        """Pairs of an English and a Vietnamese word, counted through the whole document."""
        extents = [
            (
                pair.english,
                range(*(bisect_left(sentence_of, at) for at in (pair.vietnamese.start, pair.vietnamese.stop))),
            )
            for pair in english.pairs
        ]
        aligned = self._align([(english.words[e.start : e.stop], words[v.start : v.stop]) for e, v in extents])
        return sorted(
            (sources[source], targets[target])
            for (sources, targets), links in zip(extents, aligned, strict=True)
            for source, target in links
        )


def sentences(text: str) -> list[str]:
    """The text's sentences, for each of which `english.sentences` holds one translation."""
    return [text[start:end] for start, end in tokenize(text).sentence_spans()]


def _sentence_ranges(tokens: Tokens) -> list[range]:
    return [tokens.covering(span) for span in tokens.sentence_spans()]


def _extent(spans: list[Span], words: range) -> Span:
    return Span(spans[words[0]].start, spans[words[-1]].end)


def _overlap(one: Span, other: Span) -> float:
    shared = min(one.end, other.end) - max(one.start, other.start)
    return shared / max(one.end - one.start, other.end - other.start)


def _stages(
    document: Document, english: English, words: list[Span], links: list[tuple[int, int]], projected: list[Projected]
) -> dict[str, Any]:
    """As JSON. `english` is in the form that is read, so it can be corrected and run again."""
    translation = {} if english.sentences is None else {"sentences": english.sentences}
    clusters = [list(map(list, cluster)) for cluster in english.clusters]
    mentions = [
        {
            "cluster": mention.cluster,
            "english": " ".join(english.words[mention.english[0] : mention.english[1] + 1]),
            "fate": mention.fate,
            **(_extent(words, mention.words)._asdict() if mention.words else {}),
        }
        for mention in projected
    ]
    given = document.extra.get("english") or {}
    return {
        "english": {**given, **translation, "document": english.words, "clusters": clusters},
        "projection": {
            "words": [document.text[start:end] for start, end in words],
            "links": list(map(list, links)),
            "mentions": mentions,
        },
    }
