"""From pieces to token states, and a first score for every span."""

import torch
from torch import Tensor, nn
from transformers import PreTrainedModel

_BOUNDARY_SIZE = 256
_PRIOR_LOGIT = -5.0  # few spans are mentions


class Encoder(nn.Module):
    def __init__(self, transformer: PreTrainedModel, longest_mention: int) -> None:
        super().__init__()
        self.transformer = transformer
        self.longest_mention = longest_mention
        self.boundaries = nn.Linear(transformer.config.hidden_size, 2 * _BOUNDARY_SIZE)
        self.opening = nn.Linear(_BOUNDARY_SIZE, _BOUNDARY_SIZE // 2 + longest_mention)
        self.closing = nn.Linear(_BOUNDARY_SIZE, _BOUNDARY_SIZE // 2 + 1)

    def forward(self, pieces: Tensor, anchors: Tensor, padding_mask: Tensor | None = None) -> tuple[Tensor, Tensor]:
        """`anchors` [B, T, 2] index the pieces of all windows, laid end to end."""
        hidden = self.transformer(input_ids=pieces, attention_mask=padding_mask)[0].flatten(0, 1)
        states = nn.functional.embedding(anchors[..., 0], hidden) + nn.functional.embedding(anchors[..., 1], hidden)
        states = states / 2  # [B, T, hidden]
        return states, self._span_logits(states)

    def _span_logits(self, states: Tensor) -> Tensor:
        """[B, first token, length - 1]. Spans that run past the last token hold noise."""
        size, count = _BOUNDARY_SIZE // 2, states.shape[1]
        opening, closing = nn.functional.gelu(self.boundaries(states)).chunk(2, dim=-1)
        query, by_length = self.opening(opening).split([size, self.longest_mention], dim=-1)
        key, closes = self.closing(closing).split([size, 1], dim=-1)
        pairs = (query * size**-0.5) @ key.mT + closes.mT  # [B, first, last]
        lengths = torch.arange(self.longest_mention, device=states.device)
        lasts = (torch.arange(count, device=states.device)[:, None] + lengths).clamp(max=count - 1)
        banded: Tensor = pairs.gather(2, lasts.expand(states.shape[0], -1, -1))
        return banded.float() + by_length.float() + _PRIOR_LOGIT  # type: ignore[no-any-return]
