"""The public entry point: puts the stages of a method together."""

import os
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TypeVar

from vietcoref.document import Document
from vietcoref.errors import InputError
from vietcoref.methods import FindingMethod, Method
from vietcoref.methods.neural import NeuralModel
from vietcoref.methods.neural.config import BUNDLED
from vietcoref.parallel import ordered_map
from vietcoref.people import people_only
from vietcoref.rewriting import DEFAULT_THRESHOLD, Rewritten, Style, rewrite
from vietcoref.text.spelling import tidy

Item = TypeVar("Item")
Result = TypeVar("Result")


class Resolver:
    """Make one with `vietcoref.load()` and keep it. Any number of threads may share it."""

    def __init__(self, model: NeuralModel, method: Method | None = None) -> None:
        self._model, self._method = model, method

    def resolve(self, source: str | Document, *, given_mentions: bool = False, people: bool = False) -> Document:
        """The text with its entities and relations.

        With `given_mentions`, the document's mention spans are taken as they are and only linked.
        With `people`, only persons, groups and organizations remain, nested only after `của`.
        """
        document = as_document(source)
        if not given_mentions:
            resolved = self._resolve(document)
            return people_only(resolved) if people else resolved
        if not document.labelled:
            raise InputError(f"{document.label} has no mentions to link")
        return self._link(people_only(document) if people else document)

    def resolve_many(
        self, sources: Iterable[str | Document], *, given_mentions: bool = False, people: bool = False
    ) -> Iterator[Document]:
        """`resolve` on all cores, lazily and in order. No result depends on the other documents."""
        if isinstance(sources, str):
            raise TypeError("resolve_many takes many texts; for one, call resolve")
        return self.map(partial(self.resolve, given_mentions=given_mentions, people=people), sources)

    def describe(self, source: str | Document) -> Document:
        """Keep a document's entities and add what is unknown about them. Raw text is resolved."""
        document = as_document(source)
        return self._model.describe(document) if document.labelled else self.resolve(document)

    def rewrite(
        self, source: str | Document, *, style: Style = "natural", threshold: float = DEFAULT_THRESHOLD
    ) -> Rewritten:
        """The text with names in place of mentions. A document's own entities are used if it has them.

        The natural style leaves mentions whose confidence is under `threshold`.
        """
        return rewrite(self.describe(source), style, threshold)

    def relations(self, source: str | Document, *, coref: bool = True) -> Document:
        """The document with its relations. Without `coref`, only identical names count as one entity."""
        if coref:
            return self.describe(source)
        # Links that are about to be undone are not worth a request to an LLM.
        finder = self if isinstance(self._method, FindingMethod) else Resolver(self._model)
        return self._model.describe(_unlinked(finder.describe(source)))

    def map(self, job: Callable[[Item], Result], items: Iterable[Item]) -> Iterator[Result]:
        """Run any job that calls this resolver over many items: on all cores, lazily and in order."""
        # One thread more than cores, so that an encoder has work while a document is being linked.
        workers = self._model.threads + (self._method.concurrency if self._method else 1)
        with ThreadPoolExecutor(workers, "vietcoref-document") as pool:
            yield from ordered_map(pool, job, items, 4 * workers)

    def _resolve(self, document: Document) -> Document:
        if self._method is None:
            return self._model.resolve(document)
        if isinstance(self._method, FindingMethod):
            return self._model.describe(self._method.resolve(document))
        return self._link(self._model.find(document))

    def _link(self, document: Document) -> Document:
        return self._model.describe(self._method.link(document)) if self._method else self._model.link(document)


def load(
    model: str | os.PathLike[str] | None = None,
    *,
    method: Method | None = None,
    fast: bool = False,
    threads: int | None = None,
) -> Resolver:
    """The bundled model, its smaller `fast` sibling, or the folder that `vietcoref train` wrote.

    With a `method`, such as `LLM(...)` or `Projection()`, the model does only what the method does not: it finds
    the mentions for an LLM, and adds types, names and relations. `threads` defaults to every core that the process
    may use.
    """
    if method is not None and (isinstance(method, type) or not isinstance(method, Method)):
        raise TypeError(
            f"method must be an object such as vietcoref.LLM(...) or vietcoref.Projection(), not {method!r}"
        )
    if model is not None and fast:
        raise InputError("fast mode is a bundled model, so it cannot be combined with a model folder")
    if threads is not None and threads < 1:
        raise InputError(f"threads must be at least 1, not {threads}")
    folder = BUNDLED / ("fast" if fast else "default") if model is None else Path(model)
    return Resolver(NeuralModel.load(folder, threads), method)


def _unlinked(document: Document) -> Document:
    clusters = defaultdict(list)
    for mention, _ in document.mentions:
        key = tidy(mention.text).lower() if mention.kind == "name" else mention.span
        clusters[key].append(replace(mention, link_confidence=None))
    return document.with_clusters(clusters.values())


def as_document(source: str | Document) -> Document:
    if isinstance(source, Document):
        return source
    if not isinstance(source, str):
        raise TypeError(f"expected a str or a Document, not {type(source).__name__}")
    return Document(source)
