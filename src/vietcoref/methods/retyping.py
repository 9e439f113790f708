"""The normalised view as a string again, for outside models that read text."""

from vietcoref.text import Tokens

_LONGEST_WORD = 48  # characters; more is a hash or an address


def typed_words(tokens: Tokens) -> list[str]:
    """Each token in its standard spelling, after a space where tidy typing has one."""
    return [" " * spaced + word[:_LONGEST_WORD] for word, spaced in zip(tokens.words, tokens.spaced, strict=True)]


def retyped(tokens: Tokens) -> str:
    return "".join(typed_words(tokens)).lstrip()
