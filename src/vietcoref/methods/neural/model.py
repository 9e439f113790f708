"""Find, link and describe on one encoder pass."""

import contextlib
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from itertools import chain
from pathlib import Path
from typing import Self

import numpy as np
from tokenizers import Tokenizer

from vietcoref.document import MENTION_KINDS, Document, Mention, Span, reading_order
from vietcoref.errors import ModelError, VietcorefError
from vietcoref.methods.neural.config import CONFIG_FILE, TOKENIZER_FILE, ModelConfig
from vietcoref.methods.neural.describing import DECIMALS, describe, lacks_labels
from vietcoref.methods.neural.features import token_features
from vietcoref.methods.neural.finding import Candidate, Finder, choose_mentions
from vietcoref.methods.neural.linking import link_block
from vietcoref.methods.neural.memory import Cluster, Kept, Memory
from vietcoref.methods.neural.network import Network, OnnxNetwork, PairScores, sigmoid
from vietcoref.methods.neural.ties import Ties, gather_ties
from vietcoref.methods.neural.windows import Windower
from vietcoref.parallel import ordered_map, usable_cores
from vietcoref.text import Tokens, reading

_BLOCK = 128  # new candidates in one linker call; the last block may be half as large again


class NeuralModel:
    """Each stage takes a Document and returns one. Any number of threads may call it at once."""

    def __init__(self, network: Network, windower: Windower, threads: int | None = None) -> None:
        self.threads = threads or usable_cores()
        self._network, self._windower = network, windower
        self._encoders = ThreadPoolExecutor(self.threads, "vietcoref-encoder")

    @classmethod
    def load(cls, folder: Path, threads: int | None = None) -> Self:
        with opening_model(folder):
            windower = read_windower(folder)
            return cls(OnnxNetwork(folder), windower, threads)

    def resolve(self, document: Document) -> Document:
        """Find, link and describe. Entities that the document already has are ignored."""
        return self._resolve(document, given=None)

    def find(self, document: Document) -> Document:
        """Each mention as an entity of its own."""
        found = self.resolve(document)
        return document.with_clusters([replace(mention, link_confidence=None)] for mention, _ in found.mentions)

    def link(self, document: Document) -> Document:
        """Group the document's mentions anew, and describe the result."""
        return self._resolve(document, {mention.span: mention for mention, _ in document.mentions})

    def describe(self, document: Document) -> Document:
        """Keep the document's entities, and add what is unknown about them."""
        tokens = reading(document.text)
        mentions = document.mentions
        clusters = [Cluster() for _ in document.entities]
        grouping = [clusters[entity] for _, entity in mentions]
        ties: Ties = {}
        if lacks_labels(document):
            _, ties = self._read(tokens, [mention.span for mention, _ in mentions], grouping)
        return describe(document, clusters, ties, tokens, self._windower.config.learned)

    def _resolve(self, document: Document, given: dict[Span, Mention] | None) -> Document:
        tokens = reading(document.text)
        if given and not len(tokens):
            return document.with_clusters([mention] for mention in given.values())
        clusters, ties = self._read(tokens, None if given is None else sorted(given, key=reading_order))

        def as_mention(kept: Kept) -> Mention:
            start, end = span = kept.candidate.span
            linked = _rounded(kept.link_confidence)
            if given:
                return replace(given[span], link_confidence=linked)
            return Mention(start, end, document.text[start:end], None, _rounded(kept.confidence), linked)

        linked = document.with_clusters(map(as_mention, cluster.mentions) for cluster in clusters)
        return describe(linked, clusters, ties, tokens, self._windower.config.learned)

    def _read(
        self, tokens: Tokens, given: Sequence[Span] | None, grouping: Sequence[Cluster] | None = None
    ) -> tuple[list[Cluster], Ties]:
        """Walk the text block by block. Windows are encoded on all cores while earlier blocks are linked."""
        memory = Memory(tokens)
        ties: Ties = {}
        if not len(tokens):
            return [], ties
        finder = Finder(self._network, tokens, token_features(tokens), given)
        windows = ordered_map(self._encoders, finder.read, self._windower.cut(tokens), 2 * self.threads)
        for block in _blocks(chain.from_iterable(windows)):
            recalled = memory.recall(block)
            new, scores = self._judge(recalled, block, len(memory.mentions))
            if not new:
                continue
            view = [*recalled, *new]
            if grouping is None:
                link_block(view, len(recalled), scores, memory, tokens)
            else:
                for mention in new:
                    memory.add(mention, grouping[mention.order])
            gather_ties(view, len(recalled), scores.ties, tokens, ties)
        return memory.clusters, ties

    def _judge(self, recalled: list[Kept], block: list[Candidate], count: int) -> tuple[list[Kept], PairScores]:
        """The block's mentions, numbered from `count`, and the scores among them and those recalled."""
        candidates = [*(mention.candidate for mention in recalled), *block]
        scores = self._network.link(np.stack([c.vector for c in candidates]), np.stack([c.traits for c in candidates]))
        logits = scores.correction + np.array([np.inf if c.logit is None else c.logit for c in candidates], np.float32)
        logits[: len(recalled)] = np.inf
        chosen = choose_mentions(candidates, logits)
        confidences, kinds = sigmoid(logits).tolist(), scores.kinds.argmax(axis=1).tolist()
        new = [
            Kept(candidates[at], order, MENTION_KINDS[kinds[at]], scores.types[at], confidences[at])
            for order, at in enumerate(chosen[len(recalled) :], count)
        ]
        return new, scores.among(chosen)


def read_windower(folder: Path) -> Windower:
    config = ModelConfig.read(folder)
    return Windower(Tokenizer.from_file(str(folder / TOKENIZER_FILE)), config)


@contextlib.contextmanager
def opening_model(folder: Path) -> Iterator[None]:
    """Report any failure to read a model folder as one `ModelError`."""
    if not (folder / CONFIG_FILE).is_file():
        raise ModelError(f"{folder} is not a vietcoref model folder: it has no {CONFIG_FILE}")
    try:
        yield
    except VietcorefError:
        raise
    except Exception as error:  # ONNX Runtime and tokenizers raise plain `Exception`s
        raise ModelError(f"the model in {folder} is broken: {' '.join(str(error).split())[:300]}") from error


def _blocks(candidates: Iterable[Candidate]) -> Iterator[list[Candidate]]:
    waiting: list[Candidate] = []
    for candidate in candidates:
        waiting.append(candidate)
        if len(waiting) > _BLOCK * 3 // 2:
            yield waiting[:_BLOCK]
            waiting = waiting[_BLOCK:]
    if waiting:
        yield waiting


def _rounded(confidence: float | None) -> float | None:
    return None if confidence is None else round(confidence, DECIMALS)
