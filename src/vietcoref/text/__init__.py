"""Syllables, sentences and speech, with offsets into the user's unchanged text."""

from vietcoref.text.diacritics import with_diacritics
from vietcoref.text.tokens import Tokens, tokenize

__all__ = ["Tokens", "reading", "tokenize"]


def reading(text: str) -> Tokens:
    """The tokens as models and grammar rules read them."""
    return with_diacritics(tokenize(text))
