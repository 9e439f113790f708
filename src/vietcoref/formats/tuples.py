"""The Python-style lists of numbers in both papers' files, read without running them."""

import re
from typing import Any

from vietcoref.errors import InputError
from vietcoref.formats.json_files import decode

_AS_JSON = str.maketrans("()", "[]")
_TRAILING_COMMA = re.compile(r",\s*(?=\])")


def number_lists(text: str, depth: int, example: str) -> list[Any]:
    """Lists or tuples, `depth` deep, with whole numbers at the bottom."""
    try:
        found = decode(_TRAILING_COMMA.sub("", text.translate(_AS_JSON)))
    except InputError:
        found = None
    if not isinstance(found, list) or not _has_depth(found, depth):
        raise InputError(f"{text[:40]!r} is not a list like {example}")
    return found


def _has_depth(value: object, depth: int) -> bool:
    if depth == 0:
        return type(value) is int
    return isinstance(value, list) and all(_has_depth(item, depth - 1) for item in value)
