"""Ask, read the reply, and ask again while it is unusable."""

import os
import threading
from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from vietcoref.document import Document
from vietcoref.errors import InputError, needs_extra
from vietcoref.methods.llm.cache import Answer, Cache
from vietcoref.methods.llm.client import Client, Reply
from vietcoref.methods.llm.parts import link_in_parts
from vietcoref.methods.llm.prompt import Excerpt, Prompter, correction, mark, placed
from vietcoref.methods.llm.reply import Clusters, Reading, ReplyError, read_reply
from vietcoref.methods.llm.usage import Usage
from vietcoref.text import Tokens, tokenize

CONCURRENCY = 4
PART_SIZE = 800
TIMEOUT = 300  # seconds

_ATTEMPTS = 3
_QUOTED_BACK = 400  # characters of an unusable reply, so that a runaway one does not fill the context
_LONGEST_REPLY = 500_000  # characters
_CUTTERS = {"length": "token limit", "content_filter": "content filter"}


class LLM:
    """Links mentions by asking `model` at `url`, which is OpenAI unless given. The text is sent there.

    `examples` replace the three in the prompt. `options` go into each request as they are, such as
    `{"max_tokens": 2000}`. `cache` is a folder, True for the user's cache folder, or False for none.
    A text of more than `part_size` syllables and punctuation marks takes several requests.
    """

    def __init__(
        self,
        model: str,
        url: str | None = None,
        *,
        key: str | None = None,
        examples: Iterable[Document] | None = None,
        options: Mapping[str, Any] | None = None,
        cache: str | os.PathLike[str] | bool = True,
        concurrency: int = CONCURRENCY,
        part_size: int = PART_SIZE,
        timeout: float = TIMEOUT,
    ) -> None:
        for name, value in (("concurrency", concurrency), ("part_size", part_size), ("timeout", timeout)):
            if not value > 0:
                raise InputError(f"{name} must be more than 0, not {value}")
        self.concurrency = concurrency
        self.usage = Usage()
        self._client = Client(model, url, key, options or {}, timeout, concurrency)
        self._prompter = Prompter(examples)
        self._cache = None if cache is False else Cache(_user_cache() if cache is True else Path(cache))
        self._part_size = part_size
        self._counting = threading.Lock()

    def link(self, document: Document) -> Document:
        """Raises `ReplyError` if the model gives no usable answer."""
        tokens = tokenize(document.text)
        places = placed(document, tokens)
        mentions = [replace(mention, link_confidence=None) for _, mention, _ in places]
        if not len(tokens):
            return document.with_clusters([mention] for mention in mentions)
        extents = [extent for extent, _, _ in places]
        clusters = link_in_parts(tokens, extents, self._part_size, partial(self._clusters, tokens))
        return document.with_clusters([mentions[at] for at in cluster] for cluster in clusters)

    def _clusters(self, tokens: Tokens, excerpts: list[Excerpt]) -> Clusters:
        marked = mark(tokens, excerpts)
        request = [*self._client.identity, self._prompter.prompt(marked)]
        if self._cache and (answer := self._cache.get(request)):
            self._count(Usage(unusable=answer.refused, cached=answer.refused + 1))
        else:
            answer = self._ask(marked, sum(len(excerpt.mentions) for excerpt in excerpts))
            if self._cache:
                self._cache.put(request, answer)
        self._count(Usage(cleaned=1) if answer.was_cleaned else Usage(usable=1))
        return answer.clusters

    def _ask(self, marked: str, mentions: int) -> Answer:
        turns = [self._prompter.prompt(marked)]
        for attempt in range(_ATTEMPTS):
            reply = self._client.chat(turns)
            self._count(reply.usage)
            try:
                return Answer(*_read(reply, marked, mentions), refused=attempt)
            except ReplyError as error:
                self._count(Usage(unusable=1))
                fault = str(error)
            # With the fault named, a model at temperature 0 has a reason to answer otherwise.
            quoted = reply.text[-_QUOTED_BACK:].encode(errors="replace").decode().strip()
            turns += [quoted or "…", correction(fault, mentions)]
        raise ReplyError(f"the LLM gave no usable reply in {_ATTEMPTS} tries; of the last: {fault}")

    def _count(self, usage: Usage) -> None:
        with self._counting:
            self.usage += usage


def _read(reply: Reply, marked: str, mentions: int) -> Reading:
    if reply.finish_reason in _CUTTERS:
        raise ReplyError(f"it is cut off by the server's {_CUTTERS[reply.finish_reason]}")
    if len(reply.text) > _LONGEST_REPLY:
        raise ReplyError("it is far too long")
    return read_reply(reply.text, marked, mentions)


def _user_cache() -> Path:
    with needs_extra("llm"):
        import platformdirs

    return platformdirs.user_cache_path("vietcoref", appauthor=False) / "llm"
