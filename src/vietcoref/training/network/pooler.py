"""From a span to a mention's vector and traits."""

import torch
from torch import Tensor, nn

from vietcoref.training.network.traits import gather_rows, span_traits


class Pooler(nn.Module):
    def __init__(self, hidden_size: int, size: int) -> None:
        super().__init__()
        self.attention = nn.Linear(hidden_size, 1)
        self.project = nn.Linear(3 * hidden_size, size)
        self.length = nn.Embedding(16, size)
        self.norm = nn.LayerNorm(size)
        nn.init.normal_(self.length.weight, std=0.02)

    def forward(self, states: Tensor, features: Tensor, spans: Tensor) -> tuple[Tensor, Tensor]:
        first, last = spans.unbind(-1)  # [B, M]
        positions = torch.arange(states.shape[1], device=states.device)
        outside = (positions < first[..., None]) | (positions > last[..., None])  # [B, M, T]
        weights = torch.where(outside, -1e4, self.attention(states).mT).softmax(-1)
        parts = torch.cat([gather_rows(states, first), gather_rows(states, last), weights @ states], dim=-1)
        length = self.length((last - first).clamp(max=self.length.num_embeddings - 1))
        return self.norm(self.project(parts) + length), span_traits(features, first, last)
