"""Step 4: align words as awesome-align does (Dou and Neubig, 2021)."""

import math
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from vietcoref.errors import ModelError
from vietcoref.methods.projection.checkpoints import OnDemand, load_tokenizer

DEFAULT_ALIGNER = "aneuraz/awesome-align-with-co"

Links = set[tuple[int, int]]
Floats = NDArray[np.float32]

_LAYER = 8
_THRESHOLD = 0.001
_WINDOW = 510  # pieces, with room for the two that open and close it
_CONTEXT = 64
_PIECES_PER_BATCH = 1024
_PAIRS_PER_ROUND = 64  # bounds the vectors in memory
_MOST_COMPARED = 2048  # pieces; longer pairs are compared stretch by stretch, to stay linear


class _Side(NamedTuple):
    pieces: list[int]
    words: list[int]  # the word of each piece


class Aligner:
    """A Hugging Face checkpoint or folder of a multilingual BERT. No code of the checkpoint's is run."""

    def __init__(self, name: str = DEFAULT_ALIGNER) -> None:
        self._name = name
        advice = "name another with --aligner, such as google-bert/bert-base-multilingual-cased"
        self._model = OnDemand(self._load, f"the aligner {name}", advice)

    def __call__(self, pairs: Sequence[tuple[Sequence[str], Sequence[str]]]) -> list[Links]:
        """For each pair of English and Vietnamese words, the positions of those that translate each other."""
        links = []
        for at in range(0, len(pairs), _PAIRS_PER_ROUND):
            with self._model.use() as (tokenizer, model):
                sides = [_side(tokenizer, words) for pair in pairs[at : at + _PAIRS_PER_ROUND] for words in pair]
                vectors = _encode(tokenizer, model, sides)
            for english in range(0, len(sides), 2):
                rows, columns = sides[english].words, sides[english + 1].words
                links.append({(rows[row], columns[column]) for row, column in agreed(*vectors[english : english + 2])})
        return links

    def _load(self) -> tuple[Any, Any]:
        import transformers

        config = transformers.AutoConfig.from_pretrained(self._name, trust_remote_code=False)
        tokenizer = load_tokenizer(self._name)
        if config.num_hidden_layers < _LAYER or None in (tokenizer.cls_token_id, tokenizer.sep_token_id):
            raise ModelError(f"the aligner {self._name} is not a BERT-like encoder of at least {_LAYER} layers")
        config.num_hidden_layers = _LAYER
        return tokenizer, transformers.AutoModel.from_pretrained(self._name, config=config, trust_remote_code=False)


def agreed(english: Floats, vietnamese: Floats) -> Iterator[tuple[int, int]]:
    """The pairs of pieces that pass the threshold under a softmax in each direction."""
    from scipy.special import softmax

    stretches = math.ceil(max(len(english), len(vietnamese)) / _MOST_COMPARED)
    rows, columns = (np.linspace(0, len(side), stretches + 1, dtype=int).tolist() for side in (english, vietnamese))
    for (top, bottom), (left, right) in zip(pairwise(rows), pairwise(columns), strict=True):
        if top < bottom and left < right:
            # Not `@`: its BLAS threads would spin on the cores that PyTorch needs.
            scores = np.einsum("id,jd->ij", english[top:bottom], vietnamese[left:right])
            both_ways = (softmax(scores, axis=0) > _THRESHOLD) & (softmax(scores, axis=1) > _THRESHOLD)
            yield from ((top + row, left + column) for row, column in np.argwhere(both_ways).tolist())


def _side(tokenizer: Any, words: Sequence[str]) -> _Side:
    pieces = tokenizer(list(words), add_special_tokens=False, verbose=False)["input_ids"] if words else []
    return _Side([piece for word in pieces for piece in word], [at for at, word in enumerate(pieces) for _ in word])


def _encode(tokenizer: Any, model: Any, sides: list[_Side]) -> list[Floats]:
    """A vector for every piece. Each side is read alone, in overlapping windows if it is long."""
    import torch

    vectors = [np.zeros((len(side.pieces), model.config.hidden_size), np.float32) for side in sides]
    windows = [(at, view, core) for at, side in enumerate(sides) for view, core in _windows(len(side.pieces))]
    windows.sort(key=lambda window: -len(window[1]))
    while windows:
        size = max(_PIECES_PER_BATCH // (len(windows[0][1]) + 2), 1)
        batch, windows = windows[:size], windows[size:]
        rows = [
            torch.tensor([tokenizer.cls_token_id, *sides[at].pieces[view.start : view.stop], tokenizer.sep_token_id])
            for at, view, _ in batch
        ]
        pieces = torch.nn.utils.rnn.pad_sequence(rows, batch_first=True, padding_value=tokenizer.pad_token_id)
        with torch.inference_mode():
            states = model(input_ids=pieces, attention_mask=pieces != tokenizer.pad_token_id).last_hidden_state
        for (at, view, core), row in zip(batch, states.float().numpy(), strict=True):
            vectors[at][core.start : core.stop] = row[1 + core.start - view.start :][: len(core)]
    return vectors


def _windows(length: int) -> Iterator[tuple[range, range]]:
    """The pieces that each window reads, and those that it answers for."""
    step = _WINDOW if length <= _WINDOW else _WINDOW - 2 * _CONTEXT
    for start in range(0, length, step):
        stop = min(start + step, length)
        yield range(max(start - _CONTEXT, 0), min(stop + _CONTEXT, length)), range(start, stop)
