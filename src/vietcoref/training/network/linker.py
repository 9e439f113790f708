"""Mentions attend to each other, then every pair is scored for coreference and for ties."""

from typing import NamedTuple

import torch
from torch import Tensor, nn

from vietcoref.document import ENTITY_TYPES, MENTION_KINDS
from vietcoref.methods.neural.config import TIES
from vietcoref.training.network.traits import PAIR_FEATURES, pair_features

_HEADS = 8
_PAIR_SIZE = 32
_DROPOUT = 0.1
_TIE_PRIOR_LOGIT = -6.0


class LinkerOutput(NamedTuple):
    """`PairScores` for a batch."""

    correction: Tensor
    kinds: Tensor
    types: Tensor
    antecedents: Tensor
    same_entity: Tensor
    ties: Tensor


class Linker(nn.Module):
    def __init__(self, size: int, layers: int) -> None:
        super().__init__()
        self.pairs = PairLinear(PAIR_FEATURES, _PAIR_SIZE)
        self.layers = nn.ModuleList(MentionLayer(size) for _ in range(layers))
        self.norm = nn.LayerNorm(size)
        self.labels = nn.Linear(size, 1 + len(MENTION_KINDS) + len(ENTITY_TYPES))
        self.coreference = PairScorer(size, 2)
        self.ties = PairScorer(size, len(TIES))

    def forward(self, vectors: Tensor, traits: Tensor, present: Tensor | None = None) -> LinkerOutput:
        pairs = self.pairs(pair_features(traits)).relu()  # [B, pair size, M, M]
        for layer in self.layers:
            vectors = layer(vectors, pairs, present)
        vectors = self.norm(vectors)
        correction, kinds, types = self.labels(vectors).float().split([1, len(MENTION_KINDS), len(ENTITY_TYPES)], -1)
        antecedents, same = self.coreference(vectors, pairs).unbind(1)
        ties = self.ties(vectors, pairs) + _TIE_PRIOR_LOGIT
        return LinkerOutput(correction[..., 0], kinds, types, antecedents, same + same.mT, ties)


class PairLinear(nn.Module):
    """A linear map over the channels of [B, channels, M, M]."""

    def __init__(self, inputs: int, outputs: int) -> None:
        super().__init__()
        self.weight = nn.Parameter(torch.randn(outputs, inputs) * inputs**-0.5)
        self.bias = nn.Parameter(torch.zeros(outputs, 1))

    def forward(self, pairs: Tensor) -> Tensor:
        mapped = self.weight.expand(pairs.shape[0], -1, -1) @ pairs.flatten(2)
        return (mapped + self.bias.to(mapped.dtype)).view(pairs.shape[0], -1, *pairs.shape[2:])


class MentionLayer(nn.Module):
    """A transformer layer whose attention also sees the pair features."""

    def __init__(self, size: int) -> None:
        super().__init__()
        self.norm = nn.LayerNorm(size)
        self.query_key_value = nn.Linear(size, 3 * size)
        self.bias = PairLinear(_PAIR_SIZE, _HEADS)
        self.output = nn.Linear(size, size)
        self.feed_forward = nn.Sequential(
            nn.LayerNorm(size), nn.Linear(size, 2 * size), nn.GELU(), nn.Linear(2 * size, size)
        )
        self.dropout = nn.Dropout(_DROPOUT)

    def forward(self, vectors: Tensor, pairs: Tensor, present: Tensor | None) -> Tensor:
        query, key, value = _by_head(self.query_key_value(self.norm(vectors)), 3 * _HEADS).chunk(3, dim=1)
        logits = (query * query.shape[-1] ** -0.5) @ key.mT + self.bias(pairs)
        if present is not None:
            logits = logits.masked_fill(~present[:, None, None, :], -1e4)
        attended = (logits.softmax(-1) @ value).transpose(1, 2).flatten(2)
        vectors = vectors + self.dropout(self.output(attended))
        return vectors + self.dropout(self.feed_forward(vectors))  # type: ignore[no-any-return]


class PairScorer(nn.Module):
    """Several bilinear matches and the pair features, through one hidden layer."""

    def __init__(self, size: int, outputs: int) -> None:
        super().__init__()
        self.hidden = nn.Sequential(nn.Linear(size, size), nn.GELU(), nn.Dropout(_DROPOUT))
        self.query_key = nn.Linear(size, 2 * size)
        self.sides = nn.Linear(size, 2 * _PAIR_SIZE)
        self.from_matches = PairLinear(_HEADS, _PAIR_SIZE)
        self.from_pairs = PairLinear(_PAIR_SIZE, _PAIR_SIZE)
        self.output = PairLinear(_PAIR_SIZE, outputs)
        self.shortcut = PairLinear(_HEADS, outputs)

    def forward(self, vectors: Tensor, pairs: Tensor) -> Tensor:
        vectors = vectors + self.hidden(vectors)
        query, key = _by_head(self.query_key(vectors), 2 * _HEADS).chunk(2, dim=1)
        matches = (query * query.shape[-1] ** -0.5) @ key.mT  # [B, heads, M, M]
        row, column = self.sides(vectors).mT.chunk(2, dim=1)
        hidden = self.from_matches(matches) + self.from_pairs(pairs) + row[..., None] + column[..., None, :]
        scores: Tensor = self.output(hidden.relu()).float() + self.shortcut(matches).float()
        return scores


def _by_head(vectors: Tensor, heads: int) -> Tensor:
    return torch.unflatten(vectors, -1, (heads, -1)).transpose(1, 2)
