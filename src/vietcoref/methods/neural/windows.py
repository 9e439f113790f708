"""Cut a document into the overlapping windows that the encoder reads."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from tokenizers import Tokenizer

from vietcoref.methods.neural.config import ModelConfig
from vietcoref.text import Tokens

Ints = NDArray[np.int64]

_LONGEST_WORD = 24  # characters; more is a hash or an address, and would only crowd the window
_TOKENS_PER_CALL = 4096  # bounds the tokenizer's memory


@dataclass(frozen=True, slots=True)
class Window:
    pieces: Ints  # [pieces]
    anchors: Ints  # [tokens in view, 2]: each token's first and last piece
    view: range  # the tokens that it reads
    core: range  # the tokens that it answers for; the cores of a document tile it


class Windower:
    def __init__(self, tokenizer: Tokenizer, config: ModelConfig) -> None:
        tokenizer.no_padding()
        tokenizer.no_truncation()
        tokenizer.encode_special_tokens = True  # a `[SEP]` in the user's text stays text
        self.tokenizer = tokenizer
        self.config = config

    def cut(self, tokens: Tokens) -> Iterator[Window]:
        if not len(tokens):
            return
        config = self.config
        pieces, anchors = self._encode(tokens)
        firsts = np.append(anchors[:, 0], len(pieces))
        for core in self._cores(firsts, np.flatnonzero(np.diff(tokens.sentences)) + 1):
            low = max(firsts[core.start] - config.context_before, 0)
            high = min(firsts[core.stop] + config.context_after, len(pieces), low + config.window - 2)
            view = range(int(np.searchsorted(firsts, low)), max(int(np.searchsorted(firsts, high)), core.stop))
            yield Window(
                np.concatenate([[config.start_piece], pieces[low:high], [config.end_piece]]),
                np.minimum(anchors[view.start : view.stop], high - 1) - low + 1,
                view,
                core,
            )

    def _cores(self, firsts: Ints, sentence_starts: Ints) -> Iterator[range]:
        """Runs of tokens of about equal length, cut between sentences where that is possible."""
        config, count, start = self.config, len(firsts) - 1, 0
        while start < count:
            room = config.window - 2 - min(firsts[start], config.context_before)
            remaining = firsts[count] - firsts[start]
            stop = count
            if remaining > room:
                room -= config.context_after
                usual_room = config.window - 2 - config.context_before - config.context_after
                aim = firsts[start] + remaining / (1 + math.ceil((remaining - room) / usual_room))
                stop = max(int(np.searchsorted(firsts, firsts[start] + room, "right")) - 1, start + 1)
                near = sentence_starts[slice(*np.searchsorted(sentence_starts, [(start + stop) // 2, stop], "right"))]
                if len(near):
                    stop = int(near[np.abs(firsts[near] - aim).argmin()])
            yield range(start, stop)
            start = stop

    def _encode(self, tokens: Tokens) -> tuple[Ints, Ints]:
        """The document's pieces, with a separator between paragraphs, and each token's first and last."""
        all_pieces, all_anchors, offset = [], [], 0
        for at in range(0, len(tokens), _TOKENS_PER_CALL):
            part_pieces, part_anchors = self._encode_part(tokens[at : at + _TOKENS_PER_CALL])
            all_pieces.append(part_pieces)
            all_anchors.append(part_anchors + offset)
            offset += len(part_pieces)
        pieces, anchors = np.concatenate(all_pieces), np.concatenate(all_anchors)
        breaks = anchors[np.flatnonzero(np.diff(tokens.paragraphs)) + 1, 0]
        shifted = anchors + np.searchsorted(breaks, anchors, "right")
        return np.insert(pieces, breaks, self.config.end_piece), shifted

    def _encode_part(self, tokens: Tokens) -> tuple[Ints, Ints]:
        typed = [" " * spaced + word[:_LONGEST_WORD] for word, spaced in zip(tokens.words, tokens.spaced, strict=True)]
        # XLM-R's vocabulary would read a `</s>` in the user's text as its separator.
        typed = [f"{word} " if word[-1] == "<" else word for word in typed]
        typed[0] = typed[0].lstrip()
        ends = np.cumsum([len(word) for word in typed])
        encoding = self.tokenizer.encode("".join(typed), add_special_tokens=False)
        # Text of control characters alone has no pieces.
        pieces = np.array(encoding.ids or [self.config.end_piece], np.int64)
        offsets = np.array(encoding.offsets or [(0, 0)], np.int64)
        first = np.searchsorted(offsets[:, 1], np.append(0, ends[:-1]), "right")
        last = np.maximum(np.searchsorted(offsets[:, 0], ends) - 1, first)
        return pieces, np.minimum(np.stack([first, last], axis=1), len(pieces) - 1)
