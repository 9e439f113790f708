"""What a network is taught, by labels or by a teacher, and how far it is from that."""

from typing import NamedTuple

import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits, one_hot

from vietcoref.document import ENTITY_TYPES, MENTION_KINDS
from vietcoref.methods.neural.config import CANDIDATE_LOGIT
from vietcoref.training.batches import Labels
from vietcoref.training.candidates import Candidates
from vietcoref.training.examples import UNKNOWN
from vietcoref.training.network.linker import LinkerOutput

_WEIGHTS = {"spans": 1.0, "correction": 0.5, "kinds": 0.3, "types": 0.3, "antecedents": 1.0, "same": 1.0, "ties": 0.5}


class Targets(NamedTuple):
    """Probabilities. A row of zeros teaches nothing, which is how missing labels are masked."""

    spans: Tensor  # [B, T, lengths]
    mentions: Tensor  # [B, M]
    kinds: Tensor  # [B, M, kinds]
    types: Tensor  # [B, M, types]
    same_entity: Tensor  # [B, M, M]
    antecedents: Tensor | None  # [B, M, 1 + M]; None where any mention of the same entity will do
    entities: Tensor | None  # [B, entities, M]; None where ties are taught between mentions
    ties: Tensor  # [B, ties, head, tail]
    known_ties: Tensor  # [B, ties]


def mention_rows(labels: Labels, span_logits: Tensor) -> Tensor:
    """For every span, its row in `labels.mentions`, or UNKNOWN."""
    first, last = labels.mentions[..., 0], labels.mentions[..., 1]
    documents, rows = torch.nonzero((first != UNKNOWN) & (last - first < span_logits.shape[2]), as_tuple=True)
    by_span = torch.full_like(span_logits, UNKNOWN, dtype=torch.long)
    by_span[documents, first[documents, rows], (last - first)[documents, rows]] = rows
    return by_span


def label_targets(labels: Labels, rows: Tensor, candidates: Candidates) -> Targets:
    picked = candidates.pick(rows).masked_fill(~candidates.present, UNKNOWN)
    table = torch.nn.functional.pad(labels.mentions, (0, 0, 1, 0), value=UNKNOWN)
    entity, kind, entity_type = table.gather(1, picked[..., None].expand(-1, -1, 5) + 1)[..., 2:].unbind(-1)
    count = max(int(table[..., 2].max()) + 1, 1)
    entities = _indicators(entity, count).mT
    ties = entities.new_zeros(*labels.known_ties.shape, count, count)
    ties[labels.ties.unbind(1)] = 1
    return Targets(
        spans=(rows != UNKNOWN).float(),
        mentions=(picked != UNKNOWN).float(),
        kinds=_indicators(kind, len(MENTION_KINDS)),
        types=_indicators(entity_type, len(ENTITY_TYPES)),
        same_entity=entities.mT @ entities,
        antecedents=None,
        entities=entities,
        ties=ties,
        known_ties=labels.known_ties,
    )


def teacher_targets(span_logits: Tensor, output: LinkerOutput, candidates: Candidates) -> Targets:
    mentions = (candidates.pick(span_logits) + output.correction).sigmoid()
    mentions = torch.where(candidates.given, 1.0, mentions) * candidates.present
    return Targets(
        spans=span_logits.sigmoid(),
        mentions=mentions,
        kinds=output.kinds.softmax(-1),
        types=output.types.softmax(-1),
        same_entity=output.same_entity.sigmoid(),
        antecedents=_antecedent_log_probabilities(output.antecedents, mentions > 0.5).exp(),
        entities=None,
        ties=output.ties.sigmoid(),
        known_ties=mentions.new_ones(output.ties.shape[:2]),
    )


def loss(span_logits: Tensor, output: LinkerOutput, candidates: Candidates, targets: Targets) -> Tensor:
    """The weighted sum of every head's loss, for each true mention."""
    real = targets.mentions > 0.5
    pairs = real[:, :, None] & real[:, None, :] & ~torch.eye(real.shape[1], dtype=torch.bool, device=real.device)
    first_scores = candidates.pick(span_logits).detach()
    # Only what inference would propose: true mentions that were forced in would bias the correction upwards.
    proposed = candidates.present & ~candidates.given & (first_scores > CANDIDATE_LOGIT)
    same = _binary(output.same_entity, targets.same_entity) * pairs
    parts = {
        "spans": _binary(span_logits, targets.spans),
        "correction": _binary(first_scores + output.correction, targets.mentions) * proposed,
        "kinds": -(targets.kinds * output.kinds.log_softmax(-1)).sum(-1) * real,
        "types": -(targets.types * output.types.log_softmax(-1)).sum(-1) * real,
        "antecedents": _antecedent_loss(output.antecedents, targets, real) * real,
        "same": same.sum((1, 2)) * 4 / real.sum(1).clamp(min=8),
        "ties": _tie_loss(output.ties, targets, pairs) * targets.known_ties,
    }
    total = torch.stack([_WEIGHTS[name] * part.sum() for name, part in parts.items()]).sum()
    return total / real.sum().clamp(min=8)


def _antecedent_log_probabilities(logits: Tensor, real: Tensor) -> Tensor:
    """[B, M, 1 + M], where the first choice is to have no antecedent."""
    possible = real[:, None, :].expand_as(logits).tril(-1)
    return torch.nn.functional.pad(logits.masked_fill(~possible, -1e4), (1, 0)).log_softmax(-1)


def _antecedent_loss(logits: Tensor, targets: Targets, real: Tensor) -> Tensor:
    log_probabilities = _antecedent_log_probabilities(logits, real)
    if targets.antecedents is not None:
        return -(targets.antecedents * log_probabilities).sum(-1)
    right = targets.same_entity.bool().tril(-1)
    right = torch.cat([~right.any(-1, keepdim=True), right], dim=-1)
    return -log_probabilities.masked_fill(~right, -1e4).logsumexp(-1)


def _tie_loss(logits: Tensor, targets: Targets, pairs: Tensor) -> Tensor:
    """[B, ties]. Labels say which entities are tied but not where, so the odds of their mentions are summed."""
    if targets.entities is not None:
        entities = targets.entities[:, None]
        logits = (entities @ logits.clamp(-30, 30).exp() @ entities.mT + 1e-14).log()
        seen = targets.entities.any(-1)
        pairs = seen[:, :, None] & seen[:, None, :] & ~torch.eye(seen.shape[1], dtype=torch.bool, device=seen.device)
    return (_binary(logits, targets.ties) * pairs[:, None]).sum((2, 3))


def _binary(logits: Tensor, probabilities: Tensor) -> Tensor:
    return binary_cross_entropy_with_logits(logits, probabilities, reduction="none")


def _indicators(numbers: Tensor, count: int) -> Tensor:
    return one_hot(numbers - UNKNOWN, count + 1)[..., 1:].float()
