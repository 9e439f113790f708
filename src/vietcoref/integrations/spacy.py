"""The spaCy component. An entry point registers it, so `nlp.add_pipe("vietcoref")` needs no import."""

import json
import os
from collections.abc import Iterable, Iterator
from typing import Any

from vietcoref.document import Document
from vietcoref.errors import needs_extra
from vietcoref.formats import corpus, json_files
from vietcoref.resolver import Resolver, load
from vietcoref.rewriting import Rewritten, rewrite

with needs_extra("spacy"):
    from spacy.language import Language
    from spacy.tokens import Doc, SpanGroup

CLUSTER_PREFIX = "coref_clusters_"
_USER_DATA_KEY = "vietcoref"


class Component:
    """Puts each cluster in `doc.spans`, and the whole result, with exact offsets, behind `doc._.coref`."""

    def __init__(self, model: str | None, fast: bool, threads: int | None, people: bool, singletons: bool) -> None:
        self._model, self._fast, self._threads = model, fast, threads
        self._people, self._singletons = people, singletons
        self._resolvers: dict[int, Resolver] = {}
        self._resolver()  # a bad option should fail in `add_pipe`

    def __call__(self, doc: Doc) -> Doc:
        return self._annotated(*self._resolved(doc))

    def pipe(self, docs: Iterable[Doc], *, batch_size: int | None = None) -> Iterator[Doc]:
        """On all cores, lazily and in order. There are no batches, so no result depends on its neighbours."""
        for doc, document in self._resolver().map(self._resolved, docs):
            yield self._annotated(doc, document)

    def __getstate__(self) -> dict[str, Any]:
        return {**vars(self), "_resolvers": {}}

    def _resolver(self) -> Resolver:
        """One a process: a child that `n_process` forks has its parent's thread pool but none of the threads."""
        if (process := os.getpid()) not in self._resolvers:
            self._resolvers[process] = load(self._model, fast=self._fast, threads=self._threads)
        return self._resolvers[process]

    def _resolved(self, doc: Doc) -> tuple[Doc, Document]:
        return doc, self._resolver().resolve(doc.text, people=self._people)

    def _annotated(self, doc: Doc, document: Document) -> Doc:
        for key in [key for key in doc.spans if key.startswith(CLUSTER_PREFIX)]:
            del doc.spans[key]
        for number, cluster in enumerate(self._clusters(doc, document), 1):
            cluster.name = f"{CLUSTER_PREFIX}{number}"
            doc.spans[cluster.name] = cluster
        # As a string, since `DocBin` can store no object of ours and would turn lists into tuples.
        doc.user_data[_USER_DATA_KEY] = json_files.line(document)
        return doc

    def _clusters(self, doc: Doc, document: Document) -> Iterator[SpanGroup]:
        for position, entity in enumerate(document.entities):
            widened = (doc.char_span(m.start, m.end, m.kind or "", alignment_mode="expand") for m in entity.mentions)
            spans = {(span.start, span.end): span for span in widened if span}
            if len(spans) > 1 or self._singletons:
                attributes = {"entity": position, "type": entity.type, "name": entity.name}
                yield SpanGroup(doc, attrs=attributes, spans=spans.values())


@Language.factory(
    "vietcoref",
    default_config={"model": None, "fast": False, "threads": None, "people": False, "singletons": False},
    assigns=["doc.spans", "doc._.coref", "doc._.coref_rewritten"],
)
def make_component(
    nlp: Language, name: str, model: str | None, fast: bool, threads: int | None, people: bool, singletons: bool
) -> Component:
    return Component(model, fast, threads, people, singletons)


def _document(doc: Doc) -> Document | None:
    stored = doc.user_data.get(_USER_DATA_KEY)
    return corpus.from_record(json.loads(stored)) if stored else None


def _rewritten(doc: Doc) -> Rewritten | None:
    document = _document(doc)
    return rewrite(document) if document else None


Doc.set_extension("coref", getter=_document, force=True)
Doc.set_extension("coref_rewritten", getter=_rewritten, force=True)
