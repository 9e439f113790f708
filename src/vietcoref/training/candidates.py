"""The spans that the linker is trained on: the true mentions, and the network's own mistakes."""

from typing import NamedTuple

import torch
from torch import Tensor

from vietcoref.methods.neural.config import CANDIDATE_LOGIT
from vietcoref.training.batches import Inputs
from vietcoref.training.network import CorefNetwork
from vietcoref.training.network.linker import LinkerOutput

_GIVEN_SHARE = 0.2
_LOOSE_SHARE = 0.15


class Candidates(NamedTuple):
    """[B, M] each, in reading order, with padding last."""

    places: Tensor  # into a document's flattened span logits
    present: Tensor
    spans: Tensor  # [B, M, 2]
    loose_spans: Tensor  # the same, some with their ends moved
    given: Tensor  # [B, 1]: the document stands for one whose mentions a user gave

    def pick(self, by_span: Tensor) -> Tensor:
        return by_span.flatten(1).gather(1, self.places)


def encode(network: CorefNetwork, inputs: Inputs) -> tuple[Tensor, Tensor]:
    """Token states, and span logits with the impossible spans ruled out."""
    states, logits = network.encoder(inputs.pieces, inputs.anchors, inputs.padding_mask)
    count, longest = logits.shape[1:]
    lasts = torch.arange(count, device=logits.device)[:, None] + torch.arange(longest, device=logits.device)
    return states, logits.masked_fill(lasts >= inputs.lengths[:, None, None], -1e4)


def link(network: CorefNetwork, inputs: Inputs, states: Tensor, spans: Tensor, present: Tensor) -> LinkerOutput:
    output: LinkerOutput = network.linker(*network.pooler(states, inputs.features, spans), present)
    return output


@torch.no_grad()
def choose_candidates(is_mention: Tensor, span_logits: Tensor, lengths: Tensor) -> Candidates:
    """Both tensors are [B, first token, length - 1].

    Some documents imitate `--given-mentions`: no mistakes, but mentions left out and cut by other conventions.
    """
    documents, count, longest = span_logits.shape
    device = span_logits.device
    given = torch.rand(documents, 1, device=device) < _GIVEN_SHARE
    left_out = torch.rand_like(span_logits) < torch.rand(documents, 1, 1, device=device) * 0.3
    proposed = (span_logits > CANDIDATE_LOGIT) & ~given[..., None]
    wanted = is_mention & ~(given[..., None] & left_out)
    merit = torch.where(wanted, 1e4, torch.where(proposed, span_logits, -1e4)).flatten(1)
    # An untrained network proposes nearly anything.
    most = torch.minimum((wanted | proposed).sum((1, 2)), wanted.sum((1, 2)) * 3 // 2 + 8).max()
    best, places = merit.topk(min(int(most) // 8 * 8 + 8, merit.shape[1]))
    first, extra = places // longest, places % longest
    order = torch.where(best > -1e4, first * longest - extra, count * longest).argsort(dim=1)
    places, present, first, extra = (x.gather(1, order) for x in (places, best > -1e4, first, extra))
    final = lengths[:, None] - 1
    first = torch.minimum(first, final)
    last = torch.minimum(first + extra, final)

    loosened = given & (torch.rand(first.shape, device=device) < _LOOSE_SHARE)
    loose_first = torch.minimum(first + (loosened & (torch.rand(first.shape, device=device) < 0.3)), last)
    loose_last = (last + loosened * torch.randint_like(last, -1, 5)).clamp(loose_first, final)
    return Candidates(
        places, present, torch.stack([first, last], -1), torch.stack([loose_first, loose_last], -1), given
    )
