"""Time resolve, rewrite and relations through each interface, and load the server. Prints Markdown tables.

python benchmarks/interfaces.py DATA [--interfaces library http] [--sizes sentence book] [--book-syllables 200000]

Every interface must give the library's results. The command line's times include its start and the model's loading.
"""

import argparse
import contextlib
import json
import os
import re
import subprocess
import sys
import time
from bisect import bisect_right
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from http.client import HTTPConnection
from itertools import accumulate
from pathlib import Path
from statistics import median

import vietcoref
from vietcoref import Document
from vietcoref.formats.corpus import from_record
from vietcoref.parallel import usable_cores

Interface = Callable[[str, list[str]], list[Document]]  # takes a task and some texts

TASKS = ("resolve", "rewrite", "relations")
SIZES = ("sentence", "article", "book", "corpus")
SENTENCE = "Ông Lê Văn Sáu là giám đốc Công ty Minh Phát và ông sống ở Huế với mẹ của ông."
ARTICLE_SYLLABLES = 400
CLIENTS = 8
LEAST_SHARE = 0.8  # of the library's throughput


@contextlib.contextmanager
def library(fast: bool) -> Iterator[Interface]:
    resolver = vietcoref.load(fast=fast)
    jobs = {
        "resolve": resolver.resolve,
        "rewrite": lambda text: resolver.rewrite(text).as_document(),
        "relations": resolver.relations,
    }
    yield lambda task, texts: list(resolver.map(jobs[task], texts))


@contextlib.contextmanager
def command_line(fast: bool) -> Iterator[Interface]:
    def run(task: str, texts: list[str]) -> list[Document]:
        lines = "".join(json.dumps({"text": text}) + "\n" for text in texts).encode()
        arguments = command(task, fast, "--from", "jsonl", "--to", "jsonl")
        printed = subprocess.run(arguments, input=lines, stdout=subprocess.PIPE, check=True).stdout
        return [from_record(json.loads(line)) for line in printed.splitlines()]

    yield run


@contextlib.contextmanager
def http(fast: bool) -> Iterator[Interface]:
    def post(task: str, text: str) -> Document:
        with contextlib.closing(HTTPConnection("127.0.0.1", port)) as connection:
            body = json.dumps({"text": text}, ensure_ascii=False).encode()
            connection.request("POST", f"/{task}", body, {"Content-Type": "application/json"})
            answer = connection.getresponse()
            if answer.status != 200:
                sys.exit(f"the server answered {answer.status}: {answer.read().decode()}")
            return from_record(json.load(answer))

    serving = subprocess.Popen(command("serve", fast, "--port", "0"), stderr=subprocess.PIPE, encoding="utf-8")
    with serving, ThreadPoolExecutor(CLIENTS) as clients:
        try:
            port = int(re.search(r":(\d+)/", serving.stderr.readline())[1])
            yield lambda task, texts: list(clients.map(partial(post, task), texts))
        finally:
            serving.terminate()


@contextlib.contextmanager
def spacy(fast: bool) -> Iterator[Interface]:
    from spacy import blank

    nlp = blank("vi")
    nlp.add_pipe("vietcoref", config={"fast": fast})
    yield lambda task, texts: [
        doc._.coref_rewritten.as_document() if task == "rewrite" else doc._.coref for doc in nlp.pipe(texts)
    ]


INTERFACES = {"library": library, "cli": command_line, "http": http, "spacy": spacy}


def command(name: str, fast: bool, *options: str) -> list[str]:
    return [sys.executable, "-m", "vietcoref", name, *options, *["--fast"] * fast]


def syllables(*texts: str) -> int:
    return sum(len(text.split()) for text in texts)


def articles(data: Path, length: int, count: int) -> list[str]:
    texts = [document.text for document in vietcoref.read(data / "raw" / "news.jsonl")]
    return sorted(texts, key=lambda text: abs(syllables(text) - length))[:count]


def book(data: Path, length: int) -> str:
    chapters = sorted(vietcoref.read(data / "raw" / "fiction.jsonl"), key=lambda chapter: chapter.id)
    lines = [line for chapter in chapters for line in chapter.text.splitlines()]
    return "\n".join(lines[: bisect_right(list(accumulate(map(syllables, lines))), length)])


def timed(run: Callable[[], list[Document]], repeats: int = 1) -> tuple[float, list[Document]]:
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        results = run()
        times.append(time.perf_counter() - start)
    return median(times), results


def shown(seconds: float) -> str:
    return f"{seconds * 1000:.0f} ms" if seconds < 1 else f"{seconds:.1f} s"


def row(*cells: object) -> None:
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def compare(interfaces: dict[str, Interface], inputs: dict[str, list[str]], tasks: list[str]) -> None:
    row("Input", "Syllables", "Task", *interfaces)
    row("---", "--:", "---", *["--:"] * len(interfaces))
    for size, texts in inputs.items():
        repeats = 3 if size in ("sentence", "article") else 1
        for task in tasks:
            times, results = zip(
                *(timed(partial(run, task, texts), repeats) for run in interfaces.values()), strict=True
            )
            if differing := [name for name, found in zip(interfaces, results, strict=True) if found != results[0]]:
                sys.exit(f"{task} on the {size} gives other results through {', '.join(differing)}")
            row(
                f"{len(texts)} articles" if size == "corpus" else size,
                f"{syllables(*texts):,}",
                task,
                *map(shown, times),
            )


def load_server(direct: Interface, server: Interface, texts: list[str], long_text: str) -> bool:
    """Whether the server meets its target with several clients."""
    one_time, alone = timed(lambda: [server("resolve", [text])[0] for text in texts])
    # In turns, so that a change in the machine's speed falls on both alike.
    rounds = [[timed(partial(run, "resolve", texts)) for run in (direct, server)] for _ in range(2)]
    direct_time, many_time = (median(seconds for seconds, _ in runs) for runs in zip(*rounds, strict=True))
    same = all(results == alone for runs in rounds for _, results in runs)
    row(f"{len(texts)} texts of about {ARTICLE_SYLLABLES} syllables", "Syllables a second", "Share of the library's")
    row("---", "--:", "--:")
    for name, seconds in {"Library": direct_time, "1 client": one_time, f"{CLIENTS} clients": many_time}.items():
        row(name, f"{syllables(*texts) / seconds:,.0f}", f"{direct_time / seconds:.0%}")

    waits = []
    with ThreadPoolExecutor(1) as background:
        long_request = background.submit(server, "resolve", [long_text])
        while not waits or not long_request.done():
            waits.append(timed(partial(server, "resolve", [SENTENCE]))[0])
        long_request.result()
    print(f"\nNo errors, and {'the same' if same else 'OTHER'} answers with {CLIENTS} clients as with one.")
    print(f"Beside the book, a sentence takes {shown(median(waits))} (median) and at most {shown(max(waits))}.")
    return same and direct_time / many_time >= LEAST_SHARE


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path, nargs="?", default=os.environ.get("VIETCOREF_DATA"), help="holds raw/")
    parser.add_argument("--interfaces", nargs="+", choices=INTERFACES, default=list(INTERFACES))
    parser.add_argument("--tasks", nargs="+", choices=TASKS, default=TASKS)
    parser.add_argument("--sizes", nargs="*", choices=SIZES, default=SIZES, help="none, to only load the server")
    parser.add_argument("--book-syllables", type=int, default=20_000)
    parser.add_argument("--corpus-articles", type=int, default=500)
    parser.add_argument("--corpus-syllables", type=int, default=100, help="take the articles nearest to this length")
    parser.add_argument("--load-texts", type=int, default=48, help="for the server's load; 0 skips it")
    parser.add_argument("--fast", action="store_true", help="the smaller bundled model")
    options = parser.parse_args()
    if options.data is None:
        parser.error("name the data folder, or set VIETCOREF_DATA")

    typical = articles(options.data, ARTICLE_SYLLABLES, options.load_texts or 1)
    inputs = {
        "sentence": [SENTENCE],
        "article": typical[:1],
        "book": [book(options.data, options.book_syllables)],
        "corpus": articles(options.data, options.corpus_syllables, options.corpus_articles),
    }
    print(f"{usable_cores()} cores, the {'fast' if options.fast else 'default'} model.\n")
    with contextlib.ExitStack() as stack:
        names = dict.fromkeys(["library", *options.interfaces])
        interfaces = {name: stack.enter_context(INTERFACES[name](options.fast)) for name in names}
        for run in interfaces.values():
            run("resolve", [SENTENCE])
        if options.sizes:
            compare(interfaces, {size: inputs[size] for size in options.sizes}, options.tasks)
            print()
        loads = "http" in interfaces and options.load_texts
        if loads and not load_server(interfaces["library"], interfaces["http"], typical, *inputs["book"]):
            sys.exit(f"missed: {CLIENTS} clients should get one's answers, at {LEAST_SHARE:.0%} of the library's speed")


if __name__ == "__main__":
    main()
