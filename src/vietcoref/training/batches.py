"""Padded tensors for a few examples, in an order that a seed fixes so that a run can resume."""

import random
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor
from torch.nn.utils.rnn import pad_sequence

from vietcoref.document import RELATION_TYPES
from vietcoref.methods.neural.features import token_features
from vietcoref.methods.neural.windows import Ints, Windower
from vietcoref.text import Tokens
from vietcoref.training.examples import UNKNOWN, Example

_LEAST_COST = 128  # tokens; else all the very short texts would share a step or two, and teach little


class Inputs(NamedTuple):
    pieces: Tensor  # [windows, pieces]
    padding_mask: Tensor  # [windows, pieces]: true for a real piece
    anchors: Tensor  # [B, T, 2], into the flattened windows
    features: Tensor  # [B, T, columns]
    lengths: Tensor  # [B]


class Labels(NamedTuple):
    mentions: Tensor  # [B, mentions, 5], padded with UNKNOWN
    ties: Tensor  # [ties, 4]: document, label, head entity, tail entity
    known_ties: Tensor  # [B, ties]


def plan_batches(examples: Sequence[Example], epochs: int, batch_tokens: int, seed: int) -> list[list[int]]:
    """Each step's examples. Like lengths go together, so that little is padding."""
    rng = random.Random(seed)
    plan = []
    for _ in range(epochs):
        batches: list[list[int]] = [[]]
        longest = 0
        for at in sorted(range(len(examples)), key=lambda at: len(examples[at].tokens) * rng.uniform(0.94, 1.06)):
            longest = max(longest, len(examples[at].tokens))
            if batches[-1] and (len(batches[-1]) + 1) * max(longest, _LEAST_COST) > batch_tokens:
                batches.append([])
            batches[-1].append(at)
        rng.shuffle(batches)
        plan += batches
    return plan


def collate_inputs(documents: Sequence[Tokens], windower: Windower) -> Inputs:
    cuts = [list(windower.cut(tokens)) for tokens in documents]
    windows = [window for cut in cuts for window in cut]
    pieces = _padded([window.pieces for window in windows], UNKNOWN)
    anchors, offset = [], 0
    for cut in cuts:
        cores = []
        for window in cut:
            skipped = window.core.start - window.view.start
            cores.append(window.anchors[skipped : skipped + len(window.core)] + offset)
            offset += pieces.shape[1]
        anchors.append(np.concatenate(cores))
    return Inputs(
        pieces.masked_fill(pieces == UNKNOWN, windower.config.end_piece),
        pieces != UNKNOWN,
        _padded(anchors, 0),
        _padded([token_features(tokens) for tokens in documents], 0),
        torch.tensor([len(tokens) for tokens in documents]),
    )


def collate_labels(examples: Sequence[Example]) -> Labels:
    ties = [np.insert(example.ties, 0, at, axis=1) for at, example in enumerate(examples)]
    known = [[example.knows_relations] * len(RELATION_TYPES) + [example.knows_members] for example in examples]
    mentions = _padded([example.mentions for example in examples], UNKNOWN)
    return Labels(mentions, torch.from_numpy(np.concatenate(ties)), torch.tensor(known))


def _padded(arrays: Sequence[Ints], value: int) -> Tensor:
    return pad_sequence([torch.from_numpy(array) for array in arrays], batch_first=True, padding_value=value)
