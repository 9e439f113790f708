"""Relations and group members: from scores for pairs of mentions to ties between entities."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from vietcoref.document import SYMMETRIC_RELATION, Span
from vietcoref.methods.neural.config import TIES
from vietcoref.methods.neural.memory import Cluster, Kept
from vietcoref.methods.neural.network import Floats
from vietcoref.text import Tokens

_LEAST_CONFIDENCE = 0.5
_SAME_SENTENCE_BONUS = 4.0  # logits; evidence should hold both ends where it can


class Tie(NamedTuple):
    confidence: float
    evidence: Span


Ties = dict[tuple[str, Cluster, Cluster], Tie]


def gather_ties(view: Sequence[Kept], recalled: int, logits: Floats, tokens: Tokens, ties: Ties) -> None:
    """Add a block's ties to `ties`. The odds of a tie are the summed odds of its pairs of mentions."""
    clusters = list(dict.fromkeys(mention.cluster for mention in view))
    number = {cluster: at for at, cluster in enumerate(clusters)}
    numbers = np.array([number[mention.cluster] for mention in view])
    pair_odds = np.exp(logits.clip(-30, 30))
    pair_odds[:, :recalled, :recalled] = 0  # they were judged in their own block, with more context
    symmetric = TIES.index(SYMMETRIC_RELATION)
    pair_odds[symmetric] = (pair_odds[symmetric] + pair_odds[symmetric].T) / 2

    by_entity, edges = (np.argsort(numbers, kind="stable"), np.cumsum(np.bincount(numbers)) - np.bincount(numbers))
    odds = np.add.reduceat(np.add.reduceat(pair_odds[:, by_entity], edges, axis=1)[:, :, by_entity], edges, axis=2)
    confidences = odds / (1 + odds)
    sentences = np.array([tokens.sentences[mention.candidate.tokens.start] for mention in view])
    for label, head, tail in np.argwhere(confidences >= _LEAST_CONFIDENCE).tolist():
        if head == tail or (label == symmetric and _first(clusters[head]) > _first(clusters[tail])):
            continue
        key, confidence = (TIES[label], clusters[head], clusters[tail]), float(confidences[label, head, tail])
        if key not in ties or confidence > ties[key].confidence:
            heads, tails = np.flatnonzero(numbers == head)[:, None], np.flatnonzero(numbers == tail)
            merit = pair_odds[label, heads, tails] * np.exp(
                _SAME_SENTENCE_BONUS * (sentences[heads] == sentences[tails])
            )
            later = view[np.maximum(heads, tails).flat[merit.argmax()]]
            sentence = tokens.sentence_around(later.candidate.tokens.start)
            ties[key] = Tie(confidence, tokens.span(sentence[0], sentence[-1]))


def _first(cluster: Cluster) -> int:
    return cluster.mentions[0].order
