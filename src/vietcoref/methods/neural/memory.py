"""The entities of a document so far, and which of their mentions to show the linker again.

The linker sees one block of new candidates and a bounded number of earlier mentions, so time is linear
in the text, and a name from the first chapter is still found in the last.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import islice

from vietcoref.document import MentionKind
from vietcoref.methods.neural.finding import Candidate
from vietcoref.methods.neural.network import Floats
from vietcoref.text import Tokens
from vietcoref.text.spelling import is_syllable

_RECENT_MENTIONS = 48
_RECENT_ENTITIES = 24
_ENTITIES_PER_NAME = 4
_MOST_RECALLED = 192


@dataclass(slots=True, eq=False)
class Kept:
    """A candidate that was accepted as a mention."""

    candidate: Candidate
    order: int
    kind: MentionKind
    type_logits: Floats
    confidence: float | None
    cluster: "Cluster" = field(init=False)
    link_confidence: float | None = None


@dataclass(slots=True, eq=False)
class Cluster:
    mentions: list[Kept] = field(default_factory=list)
    # Its longest name, and failing that its first mention.
    face: Kept = field(init=False)
    full_name: Sequence[str] = ()


class Memory:
    def __init__(self, tokens: Tokens) -> None:
        self.mentions: list[Kept] = []
        self.clusters: list[Cluster] = []
        self._tokens = tokens
        # Dictionaries in order of last use.
        self._recurring: dict[Cluster, None] = {}
        self._by_name: dict[str, dict[Cluster, Kept]] = {}

    def add(self, mention: Kept, cluster: Cluster) -> None:
        if not cluster.mentions:
            self.clusters.append(cluster)
            cluster.face = mention
        mention.cluster = cluster
        cluster.mentions.append(mention)
        self.mentions.append(mention)
        if len(cluster.mentions) > 1:
            self._recurring.pop(cluster, None)
            self._recurring[cluster] = None
        if mention.kind == "name":
            if cluster.face.kind != "name" or len(mention.candidate.tokens) > len(cluster.face.candidate.tokens):
                cluster.face = mention
            for key in self._name_keys(mention.candidate):
                bearers = self._by_name.setdefault(key, {})
                bearers.pop(cluster, None)
                bearers[cluster] = mention

    def recall(self, block: Sequence[Candidate]) -> list[Kept]:
        """The earlier mentions that `block` is likeliest to refer to, in reading order."""
        if not self.mentions:
            return []
        recalled: dict[Kept, None] = {}
        for mention in self._by_priority(block):
            recalled[mention] = None
            if len(recalled) == _MOST_RECALLED:
                break
        return sorted(recalled, key=lambda mention: mention.order)

    def _by_priority(self, block: Sequence[Candidate]) -> Iterator[Kept]:
        yield from self.mentions[-_RECENT_MENTIONS:]
        for cluster in islice(reversed(self._recurring), _RECENT_ENTITIES):
            yield from (cluster.face, cluster.mentions[-1])
        keys = dict.fromkeys(key for candidate in block for key in self._name_keys(candidate))
        for key in sorted(filter(self._by_name.__contains__, keys), key=lambda key: -key.count(" ")):
            for cluster, mention in islice(reversed(self._by_name[key].items()), _ENTITIES_PER_NAME):
                yield from (mention, cluster.face)

    def _name_keys(self, candidate: Candidate) -> list[str]:
        """Its last words, its initials, and a foreign first name: what another mention of the name may share."""
        words = self._tokens.words[candidate.tokens.start : candidate.tokens.stop]
        keys = [" ".join(words[-length:]) for length in range(1, min(len(words), 4) + 1)]
        if len(words) > 2:
            keys.append("".join(word[0] for word in words))
        if len(words) > 1 and words[0].istitle() and not is_syllable(words[0]):
            keys.append(words[0])
        return [key.lower() for key in keys]
