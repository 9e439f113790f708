"""Syllables, sentences and speech, with offsets into the user's unchanged text."""

from vietcoref.text.tokens import Tokens, tokenize

__all__ = ["Tokens", "tokenize"]
