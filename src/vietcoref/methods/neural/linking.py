"""Link: put each mention of a block into an entity."""

from collections.abc import Sequence

import numpy as np

from vietcoref.document import ENTITY_TYPES
from vietcoref.methods.neural.memory import Cluster, Kept, Memory
from vietcoref.methods.neural.network import Floats, PairScores, sigmoid
from vietcoref.methods.neural.windows import Ints
from vietcoref.names import are_namesakes, name_words, own_name
from vietcoref.text import Tokens

_WHOLE_ENTITY_WEIGHT = 1.0


def link_block(view: Sequence[Kept], recalled: int, scores: PairScores, memory: Memory, tokens: Tokens) -> None:
    """Link `view[recalled:]`, left to right.

    An entity's score is the probability that one of its mentions is the antecedent, tempered by how well
    the mention fits all of them. The second part stops one bad link from fusing two people.
    """
    clusters = list(dict.fromkeys(mention.cluster for mention in view[:recalled]))
    numbers = np.zeros(len(view), np.int64)
    numbers[:recalled] = [clusters.index(mention.cluster) for mention in view[:recalled]]
    odds, same = np.exp(scores.antecedents.astype(np.float64).clip(-60, 60)), sigmoid(scores.same_entity)
    for at in range(recalled, len(view)):
        earlier = numbers[:at]
        fit = np.bincount(earlier, same[at, :at]) / np.bincount(earlier)
        support = np.bincount(earlier, odds[at, :at]) * (2 * fit) ** _WHOLE_ENTITY_WEIGHT
        name = _personal_name(view[at], tokens)
        if len(name) > 1:
            support[[are_namesakes(name, cluster.full_name) for cluster in clusters]] = 0
        if at and support.max() > 1:
            numbers[at] = support.argmax()
        else:
            numbers[at] = len(clusters)
            clusters.append(Cluster())
        cluster = clusters[numbers[at]]
        cluster.full_name = max(cluster.full_name, name, key=len)
        memory.add(view[at], cluster)
    _rate_links(view, recalled, numbers, same)


def _personal_name(mention: Kept, tokens: Tokens) -> tuple[str, ...]:
    if mention.kind != "name" or ENTITY_TYPES[mention.type_logits.argmax()] != "person":
        return ()
    return name_words(tokens, own_name(tokens, mention.candidate.tokens, "person"))


def _rate_links(view: Sequence[Kept], recalled: int, numbers: Ints, same: Floats) -> None:
    """A link's confidence is how surely the mention corefers with its entity's names, or else its other mentions."""
    fellows = (numbers[:, None] == numbers) & ~np.eye(len(view), dtype=bool)
    names = fellows & np.array([mention.kind == "name" for mention in view])
    judges = np.where(names.any(axis=1, keepdims=True), names, fellows)
    belongs = (same * judges).sum(axis=1) / judges.sum(axis=1).clip(min=1)
    stands_alone = 1 - (same * (numbers[:, None] != numbers)).max(axis=1)
    confidences = np.where(fellows.any(axis=1), belongs, stands_alone).tolist()
    first_new = view[recalled].order
    for at, mention in enumerate(view):
        # An earlier mention that stood alone was rated on that, which no longer holds once it has company.
        gained_company = fellows[at].any() and mention.cluster.mentions[1].order >= first_new
        if at >= recalled or gained_company:
            mention.link_confidence = confidences[at]
