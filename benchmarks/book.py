"""Time and peak memory for one long document, with relations and rewriting: python -m benchmarks.book

The book is the raw fiction, chapter after chapter, from the data folder in VIETCOREF_DATA.
"""

import multiprocessing
import re
import resource
import time
from concurrent.futures import ProcessPoolExecutor
from itertools import islice

import vietcoref
from recipe import data

SYLLABLES = (20_000, 200_000)


def book(syllables: int) -> str:
    chapters = sorted(data.published("raw/fiction"), key=lambda chapter: str(chapter.id))
    text = "\n".join(chapter.text for chapter in chapters if not str(chapter.id).startswith("cotich"))
    return text[: next(islice(re.finditer(r"\S+", text), syllables, None)).start()]


def run(text: str, fast: bool) -> tuple[float, float]:
    resolver = vietcoref.load(fast=fast)
    started = time.perf_counter()
    rewritten = resolver.rewrite(text)
    assert rewritten.text and vietcoref.Graph([rewritten.document]).edges
    return time.perf_counter() - started, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024


def main() -> None:
    print("| Model | Syllables | Seconds | Peak memory |\n|---|---|---|---|")
    for fast in (False, True):
        for syllables in SYLLABLES:
            # A fresh process, so that the peak is this run's own.
            with ProcessPoolExecutor(1, multiprocessing.get_context("forkserver")) as process:
                seconds, megabytes = process.submit(run, book(syllables), fast).result()
            print(f"| {'`--fast`' if fast else 'default'} | {syllables:,} | {seconds:.1f} | {megabytes:.0f} MB |")


if __name__ == "__main__":
    main()
