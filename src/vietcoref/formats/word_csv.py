"""The projection paper's table: a text, its numbered words, and clusters of inclusive word ranges."""

import ast
import re
from collections.abc import Iterator

from vietcoref.document import Document, Mention
from vietcoref.errors import InputError
from vietcoref.formats.cells import csv_header, csv_row
from vietcoref.formats.letters import Letters, bare
from vietcoref.formats.rows import Cells, Rows
from vietcoref.formats.source import Record, Source
from vietcoref.formats.tuples import number_lists
from vietcoref.formats.words import WORD_SPANS, joined, words_of
from vietcoref.formats.writer import LABELS, Writer, metadata
from vietcoref.text import tokenize

COLUMNS = ("original_text", "tokenized_text", "label")

_WORD = re.compile(r"""[(\[]\s*+([0-9]{1,9})\s*+,\s*+('(?:[^'\\]|\\.)*+'|"(?:[^"\\]|\\.)*+")\s*+[)\]]""")
_BETWEEN_WORDS = re.compile(r"[\s\[\],]*")


def read(source: Source) -> Iterator[Record]:
    return Rows(source, [COLUMNS]).records(from_cells)


def from_cells(cells: Cells) -> Document:
    text, listing, label = (cells[column] for column in COLUMNS)
    letters = Letters(text)
    words = _locate(_words(listing), letters, text)
    spans = [letters.span(word.start, word.stop) for word in words.values() if word]
    # The file has no sentences, so they are ours.
    openers = {sentence.start for sentence in tokenize(text).sentence_spans()}
    sentences: list[list[list[int]]] = []
    for span in spans:
        if span.start in openers or not sentences:
            sentences.append([])
        sentences[-1].append(list(span))
    others = {name: cell for name, cell in cells.items() if name not in COLUMNS}
    extra = {**metadata(others), WORD_SPANS: sentences}
    document = Document(text, id=cells.get("id", "").strip() or None, extra=extra)
    if not label.strip():
        return document

    def mention(edges: list[int]) -> Mention:
        if len(edges) != 2 or not set(edges) <= words.keys() or words[edges[0]].start >= words[edges[1]].stop:
            raise InputError(
                f"the label's {tuple(edges)} is not a first and last word out of the {len(words)} there are"
            )
        return Mention(*letters.span(words[edges[0]].start, words[edges[1]].stop))

    return document.with_clusters(map(mention, cluster) for cluster in number_lists(label, 3, "[[(0, 1), (7, 7)]]"))


def _words(listing: str) -> dict[int, str]:
    found = _WORD.findall(listing)
    try:
        words = {int(index): ast.literal_eval(word) if "\\" in word else word[1:-1] for index, word in found}
    except (SyntaxError, ValueError) as error:
        raise InputError("tokenized_text has a word with a broken escape") from error
    if len(words) < len(found) or not _BETWEEN_WORDS.fullmatch(_WORD.sub("", listing)):
        raise InputError("tokenized_text is not a list like [(0, 'Ông'), (1, 'Trần_Văn_Nam')]")
    return words


def _locate(words: dict[int, str], letters: Letters, text: str) -> dict[int, range]:
    """Each word's letters in the text. Diacritics do not count, since segmenters move and mend them."""
    spelled, reached = bare(text), 0
    located = {}
    for index, word in words.items():
        wanted = bare(word)
        if spelled[reached : reached + len(wanted)].lower() != wanted.lower():
            there = text[letters.starts[reached] :][:20] if reached < len(letters) else ""
            raise InputError(f"word {index} is {word!r}, but original_text goes on with {there!r}")
        located[index] = range(reached, reached := reached + len(wanted))
    if reached < len(letters):
        raise InputError(f"tokenized_text ends before {text[letters.starts[reached] :][:20]!r} of original_text")
    return located


def _render(document: Document, _: int) -> str:
    words = words_of(document, "word-csv")
    clusters: dict[int, list[tuple[int, int]]] = {}
    for place in words.mentions:
        clusters.setdefault(place.entity, []).append((place.first, place.last))
    listing = [(index, joined(document.text, span)) for index, span in enumerate(words.spans)]
    return csv_row([document.text, listing, list(clusters.values()) if document.labelled else ""])


WRITER = Writer(_render, header=csv_header(COLUMNS), lacks=("ids", *LABELS))
