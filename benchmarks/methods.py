"""Accuracy, speed and peak memory of each method on corpus/dev. Prints a Markdown table.

python benchmarks/methods.py DATA [--translations FILE --english-model DIR] [--llm-model NAME --llm-url URL]

FILE has each passage's `id`, `text` and `english.sentences`. See english_corpus.py for DIR.
"""

import argparse
import resource
import sys
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from functools import cache, partial
from pathlib import Path

import vietcoref
from vietcoref import Document, scoring
from vietcoref.methods.llm import ReplyError
from vietcoref.methods.projection import Aligner, underthesea_words
from vietcoref.text import tokenize

Stage = Callable[[Document], Document]

REPORTED_BY_THE_PAPERS = """\
| Other data: projection, on its paper's 102 news paragraphs | 75.2 | | | |
| Other data: GPT-4, on the narrative paper's 263 texts | | 73.5 | | |
| Other data: GPT-3.5 Turbo, on the same | | 47.8 | | |"""


def neural(fast: bool, options: argparse.Namespace) -> list[str]:
    resolver = vietcoref.load(fast=fast)
    return measure(resolver, partial(resolver.resolve, given_mentions=True), options)


def projection(by_word: bool, options: argparse.Namespace) -> list[str]:
    # The second pass, with mentions given, reuses what the first worked out.
    aligner = cache(Aligner(options.aligner))
    method = vietcoref.Projection(
        english=cache(vietcoref.load(options.english_model).resolve),
        segmenter=underthesea_words if by_word else None,
        aligner=lambda pairs: aligner(tuple((tuple(english), tuple(words)) for english, words in pairs)),
    )
    return measure(vietcoref.load(method=method), method.link, options)


def llm(options: argparse.Namespace) -> list[str]:
    method = vietcoref.LLM(options.llm_model, options.llm_url, cache=False)
    figures = measure(vietcoref.load(method=method), method.link, options)
    print(f"LLM {method.usage}", file=sys.stderr)
    return figures


def measure(resolver: vietcoref.Resolver, link: Stage, options: argparse.Namespace) -> list[str]:
    key = list(vietcoref.read(options.data / "corpus/dev.jsonl"))
    if options.translations:
        english = {document.id: document.extra["english"] for document in vietcoref.read(options.translations)}
        key = [replace(document, extra={"english": english[document.id]}) for document in key]
    syllables = sum(word[0].isalnum() for document in key for word in tokenize(document.text).words)

    resolver.resolve(Document("Trời mưa.", extra={"english": {"sentences": ["It rains."]}}))  # loads the models
    started = time.perf_counter()
    resolved = list(resolver.map(partial(or_nothing, resolver.resolve), key))
    seconds = time.perf_counter() - started
    linked = list(resolver.map(partial(or_nothing, link), key))
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (1 << (20 if sys.platform == "darwin" else 10))
    return [
        f"{100 * scoring.score(key, resolved, singletons=False).conll:.1f}",
        f"{100 * scoring.score(key, linked).conll:.1f}",
        f"{syllables / seconds:,.0f}",
        f"{peak:,.0f} MB",
    ]


def or_nothing(stage: Stage, document: Document) -> Document:
    """A passage that a method fails on counts as one in which it found nothing."""
    try:
        return stage(document)
    except ReplyError:
        return document.with_clusters([])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("--translations", type=Path)
    parser.add_argument("--english-model", type=Path)
    parser.add_argument("--aligner", default="google-bert/bert-base-multilingual-cased")
    parser.add_argument("--llm-model")
    parser.add_argument("--llm-url")
    options = parser.parse_args()
    if bool(options.translations) != bool(options.english_model):
        parser.error("--translations and --english-model go together")

    rows = {"Bundled model": partial(neural, False), "Bundled model, `--fast`": partial(neural, True)}
    if options.english_model:
        rows["Projection, words aligned"] = partial(projection, True)
        rows["Projection, syllables aligned"] = partial(projection, False)
    if options.llm_model:
        rows[f"LLM, {options.llm_model}"] = llm
    print("| Method | CoNLL F1, raw text | CoNLL F1, mentions given | Syllables a second | Peak memory |")
    print("|---|---:|---:|---:|---:|")
    with ProcessPoolExecutor(1, max_tasks_per_child=1) as fresh:  # so that each row's memory is its own
        for name, row in rows.items():
            print("|", " | ".join([name, *fresh.submit(row, options).result()]), "|", flush=True)
    print(REPORTED_BY_THE_PAPERS)


if __name__ == "__main__":
    main()
