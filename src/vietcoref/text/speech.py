"""Which tokens are spoken: inside quotation marks, or in dialogue led by a dash."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence

_DASHES = frozenset("-–—―‒")
_CLAUSE_ENDS = frozenset(",.!?…:")
_MOST_PARAGRAPHS_QUOTED = 6


def speech_turns(words: Sequence[str], spaced: Sequence[bool], paragraphs: Sequence[int]) -> list[int]:
    """For each token, 0 in narration, else the number of its turn. A quotation inside a turn is part of it."""
    turns = [0] * len(words)
    spoken = [*_dialogue(words, spaced, paragraphs), *_quotations(words, spaced, paragraphs)]
    number = reached = 0
    for start, end in sorted(spoken):
        number += start >= reached
        start = max(start, reached)
        turns[start:end] = [number] * max(end - start, 0)
        reached = max(reached, end)
    return turns


def _dialogue(words: Sequence[str], spaced: Sequence[bool], paragraphs: Sequence[int]) -> Iterator[tuple[int, int]]:
    for at, word in enumerate(words):
        if word not in _DASHES:
            continue
        if at == 0 or paragraphs[at] != paragraphs[at - 1] or (words[at - 1] == ":" and spaced[at]):
            yield at + 1, bisect_right(paragraphs, paragraphs[at])


def _quotations(words: Sequence[str], spaced: Sequence[bool], paragraphs: Sequence[int]) -> Iterator[tuple[int, int]]:
    opened: list[int] = []
    for at, word in enumerate(words):
        if word not in '"“”«»':
            continue
        opens = word in "“«" or (word == '"' and _straight_quote_opens(words, spaced, at, bool(opened)))
        # A quotation left open ends with its paragraph, unless a closing mark follows soon.
        reach = 0 if opens else _MOST_PARAGRAPHS_QUOTED
        while opened and paragraphs[at] - paragraphs[opened[-1]] > reach:
            start = opened.pop()
            yield start + 1, bisect_right(paragraphs, paragraphs[start])
        if opens:
            opened.append(at)
        elif opened:
            yield opened.pop() + 1, at
    for start in opened:
        yield start + 1, bisect_right(paragraphs, paragraphs[start])


def _straight_quote_opens(words: Sequence[str], spaced: Sequence[bool], at: int, inside: bool) -> bool:
    space_before = spaced[at]
    space_after = at + 1 == len(words) or spaced[at + 1] or words[at + 1] in _CLAUSE_ENDS
    return not inside if space_before == space_after else space_before
