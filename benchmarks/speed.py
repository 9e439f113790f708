"""The whole job against xlm-roberta-base's forward pass alone: python -m benchmarks.speed

Both read the same raw texts on the same cores. Needs the `train` extra, and the data folder in VIETCOREF_DATA.
"""

import random
import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from functools import partial

import torch
from transformers import AutoModel, AutoTokenizer

import vietcoref
from recipe import data
from vietcoref.parallel import usable_cores

BASELINE = "FacebookAI/xlm-roberta-base"
DOCUMENTS = 30
ROUNDS = 3


def baseline() -> Callable[[Sequence[str]], None]:
    """Float32, in unpadded windows that do not overlap: the least work that reads every piece once."""
    torch.set_num_threads(usable_cores())
    tokenizer, model = AutoTokenizer.from_pretrained(BASELINE), AutoModel.from_pretrained(BASELINE).eval()

    @torch.inference_mode()
    def forward(texts: Sequence[str]) -> None:
        for text in texts:
            for window in tokenizer(text, max_length=512, truncation=True, return_overflowing_tokens=True).input_ids:
                model(torch.tensor([window]))

    return forward


def whole_job(fast: bool) -> Callable[[Sequence[str]], object]:
    resolver = vietcoref.load(fast=fast)
    return lambda texts: list(resolver.resolve_many(texts))


def seconds(job: Callable[[], object]) -> float:
    started = time.perf_counter()
    job()
    return time.perf_counter() - started


def first_answer(*options: str) -> float:
    command = [sys.executable, "-m", "vietcoref", "resolve", *options]
    run = partial(subprocess.run, command, input="Bà Lan sống ở Huế.".encode(), capture_output=True, check=True)
    return statistics.median(seconds(run) for _ in range(ROUNDS))


def main() -> None:
    texts = [document.text for document in random.Random(0).sample(list(data.raw().values()), DOCUMENTS)]
    syllables = sum(len(text.split()) for text in texts)
    jobs = {"xlm-roberta-base forward pass": baseline(), "default": whole_job(False), "`--fast`": whole_job(True)}
    for job in jobs.values():
        job(texts[:2])
    # Interleaved, so that a slow spell of the machine falls on all alike.
    rounds = [[seconds(partial(job, texts)) for job in jobs.values()] for _ in range(ROUNDS)]
    medians = [statistics.median(times) for times in zip(*rounds, strict=True)]
    starts = ["", f"{first_answer():.1f} s", f"{first_answer('--fast'):.1f} s"]
    print(f"{DOCUMENTS} documents, {syllables:,} syllables, {usable_cores()} cores\n")
    print("| | Syllables a second | Times the forward pass | First answer from the command line |\n|---|---|---|---|")
    for name, median, start in zip(jobs, medians, starts, strict=True):
        print(f"| {name} | {syllables / median:,.0f} | {medians[0] / median:.1f} | {start} |")


if __name__ == "__main__":
    main()
