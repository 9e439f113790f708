"""Step 2's default: Stanza's English coreference model."""

import os
from typing import Any

from vietcoref.document import Document, Mention
from vietcoref.errors import InputError
from vietcoref.methods.projection.checkpoints import OnDemand
from vietcoref.methods.projection.english import word_spans
from vietcoref.text import tokenize

_MOST_WORDS = 10_000  # Stanza scores every pair of words, so its memory is quadratic


class StanzaResolver:
    """Stanza downloads its model on first use, into its usual place or into `folder`."""

    def __init__(self, folder: str | os.PathLike[str] | None = None) -> None:
        self._folder = folder
        advice = "name a model folder with --english-model, or give each document its `english.clusters`"
        self._pipeline = OnDemand(self._load, "Stanza's English coreference model", advice)

    def __call__(self, text: str) -> Document:
        sentences = [words for sentence in tokenize(text).sentence_spans() if (words := word_spans(text, *sentence))]
        if (count := sum(map(len, sentences))) > _MOST_WORDS:
            raise InputError(
                f"the English has {count:,} words and Stanza's limit is {_MOST_WORDS:,}; see --english-model"
            )
        if not sentences:
            return Document(text, labelled=True)
        with self._pipeline.use() as pipeline:
            import torch

            with torch.no_grad():
                chains = pipeline([[text[start:end] for start, end in words] for words in sentences]).coref
        return Document(text).with_clusters(
            [
                Mention(sentences[m.sentence][m.start_word].start, sentences[m.sentence][m.end_word - 1].end)
                for m in chain.mentions
            ]
            for chain in chains
        )

    def _load(self) -> Any:
        import peft  # noqa: F401  Stanza's own message would not name our extra.
        import stanza

        return stanza.Pipeline(
            "en",
            model_dir=self._folder and os.fspath(self._folder),
            processors="tokenize,coref",
            tokenize_pretokenized=True,
            coref_use_zeros=False,  # a dropped pronoun has no words to project
            download_method=stanza.DownloadMethod.REUSE_RESOURCES,
            logging_level="ERROR",
        )
