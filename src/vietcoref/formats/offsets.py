"""Notices offsets that were counted before a tool decomposed the text, as they would mark the wrong words."""

import unicodedata
from collections.abc import Iterable

from vietcoref.document import Mention
from vietcoref.errors import InputError

RECOUNT = "the text is decomposed (NFD) but its offsets count composed letters; normalise the text to NFC"


def check_counting(text: str, mentions: Iterable[Mention]) -> None:
    if unicodedata.is_normalized("NFC", text):
        return
    edges = [edge for mention in mentions for edge in mention.span]
    if not _fall_between_words(text, edges) and _fall_between_words(unicodedata.normalize("NFC", text), edges):
        raise InputError(RECOUNT)


def _fall_between_words(text: str, edges: list[int]) -> bool:
    def is_in_word(at: int) -> bool:
        return 0 <= at < len(text) and (text[at].isalnum() or unicodedata.combining(text[at]) > 0)

    return all(0 <= edge <= len(text) and not (is_in_word(edge - 1) and is_in_word(edge)) for edge in edges)
