"""Time `vietcoref score` from start to exit, on seeded synthetic files. Prints a Markdown table.

python benchmarks/scoring.py
"""

import os
import random
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from pathlib import Path

import vietcoref
from vietcoref import Document, Mention

PHRASE = "Bà Lan đi chợ . "
MENTION, CUT_MENTION = len("Bà Lan"), len("Bà")


def labelled(id: int, owners: dict[int, int], mentions: int, cut: frozenset[int] = frozenset()) -> Document:
    clusters = defaultdict(list)
    for at, owner in owners.items():
        start = at * len(PHRASE)
        clusters[owner].append(Mention(start, start + (CUT_MENTION if at in cut else MENTION)))
    return Document(PHRASE * mentions, id=id).with_clusters(clusters.values())


def pair(id: int, mentions: int, entities: int, wrong: float, draw: random.Random) -> tuple[Document, Document]:
    """The response misses a twentieth of the mentions, cuts as many short, and links a share `wrong` at random."""
    key = {at: draw.randrange(entities) for at in range(mentions)}
    kept = [at for at in key if draw.random() > 0.05]
    response = {at: draw.randrange(entities) if draw.random() < wrong else key[at] for at in kept}
    cut = frozenset(at for at in kept if draw.random() < 0.05)
    return labelled(id, key, mentions), labelled(id, response, mentions, cut)


def timed(folder: Path, pairs: list[tuple[Document, Document]], extension: str, *options: str) -> str:
    paths = [folder / f"{side}.{extension}" for side in ("key", "response")]
    for path, documents in zip(paths, zip(*pairs, strict=True), strict=True):
        vietcoref.write(documents, path)
    began, used = time.perf_counter(), sum(os.times()[2:4])
    subprocess.run([sys.executable, "-m", "vietcoref", "score", *paths, *options], check=True, capture_output=True)
    return f"{time.perf_counter() - began:.1f} | {sum(os.times()[2:4]) - used:.1f}"


def main() -> None:
    draw = random.Random(0)
    corpus = [pair(id, 30, 8, 0.15, draw) for id in range(10_000)]
    book, tangle = [pair(0, 20_000, 2_000, 0.15, draw)], [pair(0, 20_000, 8_000, 1, draw)]
    cases = [
        ("10,000 documents of 30 mentions, JSON Lines", 10, corpus, "jsonl"),
        ("The same, with `--bootstrap 1000`", None, corpus, "jsonl", "--bootstrap", "1000"),
        ("The same documents in CoNLL, 150 tokens each", 10, corpus, "conll"),
        ("One document, 20,000 mentions of 2,000 entities", 5, book, "jsonl"),
        ("The same, with `--match partial`", 5, book, "jsonl", "--match", "partial"),
        ("One document, 20,000 mentions linked at random", 5, tangle, "jsonl"),
    ]
    print("| Key and response | Seconds | CPU seconds | Target |\n|---|--:|--:|--:|")
    with tempfile.TemporaryDirectory() as folder:
        for title, target, *arguments in cases:
            print(f"| {title} | {timed(Path(folder), *arguments)} | {target or ''} |", flush=True)


if __name__ == "__main__":
    main()
