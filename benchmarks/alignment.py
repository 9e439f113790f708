"""Does aligning words beat aligning syllables? Alignment error on EVBCorpus. Prints a Markdown table.

python benchmarks/alignment.py DATA [CHECKPOINT]

The reference links English words to syllables and leaves punctuation out, so a link to a word counts as a link to
each of its syllables, and links to punctuation are dropped. Every reference link is sure, so the error is 1 - F1.
"""

import json
import sys
from bisect import bisect_right
from itertools import accumulate, product
from pathlib import Path

from vietcoref.methods.projection import Aligner, underthesea_words
from vietcoref.methods.projection.segmenting import segment
from vietcoref.text import tokenize

Link = tuple[int, int, int]  # the sentence, the English word and the syllable


def words_of(sentence: str, by_word: bool) -> list[range]:
    """Runs of the reference's syllables, which are split at spaces."""
    syllables = sentence.split()
    openers = list(range(len(syllables)))
    if by_word:
        tokens = tokenize(" ".join(syllables))
        ends = list(accumulate(len(syllable) + 1 for syllable in syllables))
        words = segment(tokens, range(len(tokens)), underthesea_words)
        openers = sorted({0, *(bisect_right(ends, tokens.starts[word.start]) for word in words)})
    return list(map(range, openers, [*openers[1:], len(syllables)]))


def proposed(records: list[dict], aligner: Aligner, joiner: str | None) -> set[Link]:
    words = [words_of(record["vi"], joiner is not None) for record in records]
    pairs = [
        (record["en"].split(), [(joiner or "").join(record["vi"].split()[word.start : word.stop]) for word in runs])
        for record, runs in zip(records, words, strict=True)
    ]
    aligned = enumerate(aligner(pairs))
    return {(at, english, syllable) for at, links in aligned for english, word in links for syllable in words[at][word]}


def reference(records: list[dict]) -> set[Link]:
    links = set()
    for at, record in enumerate(records):
        for link in filter(None, record["align"].split(";")):
            english, syllables = ([int(number) - 1 for number in side.split(",")] for side in link.split("-"))
            links.update(product([at], english, syllables))
    return links


def between_words(links: set[Link], records: list[dict]) -> set[Link]:
    def is_word(at: int, language: str, position: int) -> bool:
        return any(map(str.isalnum, "".join(records[at][language].split()[position : position + 1])))

    return {link for link in links if is_word(link[0], "en", link[1]) and is_word(link[0], "vi", link[2])}


def main(data: str, checkpoint: str = "google-bert/bert-base-multilingual-cased") -> None:
    records = list(map(json.loads, Path(data, "english/evb-alignments.jsonl").read_text("utf-8").splitlines()))
    aligner, wanted = Aligner(checkpoint), between_words(reference(records), records)
    print("| Vietnamese unit | Precision | Recall | Alignment error |\n|---|---:|---:|---:|")
    for name, joiner in {"Syllables": None, "Words": " ", "Words, read with `_` between syllables": "_"}.items():
        found = between_words(proposed(records, aligner, joiner), records)
        right = len(found & wanted)
        figures = (right / len(found), right / len(wanted), 1 - 2 * right / (len(found) + len(wanted)))
        print("|", " | ".join([name, *(f"{100 * figure:.1f}" for figure in figures)]), "|", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
