"""Find: the spans of a window that may be mentions, and which of them to keep."""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from vietcoref.document import Span
from vietcoref.methods.neural.config import CANDIDATE_LOGIT
from vietcoref.methods.neural.network import Floats, Network
from vietcoref.methods.neural.windows import Ints, Window
from vietcoref.text import Tokens

_MOST_CANDIDATES = 256  # in one window
_MENTION_LOGIT = 0.0


@dataclass(frozen=True, slots=True, eq=False)
class Candidate:
    span: Span
    tokens: range
    logit: float | None  # None for a mention that was given
    vector: Floats
    traits: Floats


class Finder:
    """Reads the windows of one document. With `given` spans, in reading order, it proposes no others."""

    def __init__(self, network: Network, tokens: Tokens, features: Ints, given: Sequence[Span] | None) -> None:
        self._network, self._tokens, self._features, self._given = network, tokens, features, given
        self._given_tokens = [tokens.covering(span) for span in given or ()]

    def read(self, window: Window) -> list[Candidate]:
        states, span_logits = self._network.encode(window.pieces, window.anchors)
        found = self._propose(window, span_logits) if self._given is None else self._given_in(window, self._given)
        if not found:
            return []
        view = window.view
        spans = np.array([(tokens[0], min(tokens[-1], view[-1])) for _, tokens, _ in found], np.int64) - view.start
        vectors, traits = self._network.pool(states, self._features[view.start : view.stop], spans)
        return [Candidate(*place, vector, row) for place, vector, row in zip(found, vectors, traits, strict=True)]

    def _propose(self, window: Window, span_logits: Floats) -> list[tuple[Span, range, float | None]]:
        view, core = window.view, window.core
        logits = span_logits[core.start - view.start : core.stop - view.start]
        rows, extra = np.nonzero(logits > CANDIDATE_LOGIT)
        best = np.argsort(-logits[rows, extra], kind="stable")[:_MOST_CANDIDATES]
        rows, extra = rows[best], extra[best]
        found: list[tuple[Span, range, float | None]] = []
        for at in np.lexsort((-extra, rows)):
            first = core.start + int(rows[at])
            last = first + int(extra[at])
            if last < view.stop and self._tokens.paragraphs[first] == self._tokens.paragraphs[last]:
                found.append(
                    (self._tokens.span(first, last), range(first, last + 1), float(logits[rows[at], extra[at]]))
                )
        return found

    def _given_in(self, window: Window, given: Sequence[Span]) -> list[tuple[Span, range, float | None]]:
        low, high = (
            bisect_left(self._given_tokens, edge, key=lambda tokens: tokens.start)
            for edge in (window.core.start, window.core.stop)
        )
        return [(given[at], self._given_tokens[at], None) for at in range(low, high)]


def choose_mentions(candidates: Sequence[Candidate], logits: Floats) -> list[int]:
    """Positions of the candidates to keep: the likely ones, best first, that cross no better one.

    An infinite logit marks a mention that is already settled.
    """
    starts, stops = np.array([(c.tokens.start, c.tokens.stop) for c in candidates]).T
    runs_into = (starts[:, None] < starts) & (starts < stops[:, None]) & (stops[:, None] < stops)
    crossing = runs_into | runs_into.T
    kept = logits > _MENTION_LOGIT
    for at in sorted(np.flatnonzero(kept & crossing.any(axis=1)), key=lambda at: -logits[at]):
        if kept[at]:
            kept[crossing[at] & np.isfinite(logits)] = False
    return np.flatnonzero(kept).tolist()
