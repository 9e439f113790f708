"""Link a text of any length in parts, carrying its entities from each part to the next."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import chain, islice

from vietcoref.methods.llm.prompt import Excerpt
from vietcoref.methods.llm.reply import Clusters
from vietcoref.text import Tokens

Ask = Callable[[list[Excerpt]], Clusters]

_CARRIED_ENTITIES = 24
_AROUND_CARRIED = 4  # tokens on each side of a carried mention
_LEAD_IN = 80  # tokens of the previous part that are shown again


def link_in_parts(tokens: Tokens, mentions: Sequence[range], part_size: int, ask: Ask) -> Clusters:
    """Clusters of positions in `mentions`, which are runs of tokens in reading order."""
    entities = _Entities(tokens, mentions)
    for part in _parts(tokens, mentions, part_size):
        if new := _starting_in(mentions, part):
            passage = range(_lead_in(tokens, part.start, min(_LEAD_IN, part_size // 4)), part.stop)
            shown = _starting_in(mentions, passage)
            carried = entities.worth_carrying(shown, new, min(_CARRIED_ENTITIES, part_size // 8 + 1))
            excerpts = [Excerpt(_around(tokens, mentions[at]), [mentions[at]]) for at in carried]
            excerpts.append(Excerpt(passage, mentions[shown.start : shown.stop]))
            numbered = [*carried, *shown]
            clusters = ask(excerpts) if len(numbered) > 1 else []
            entities.add(new, [[numbered[number - 1] for number in cluster] for cluster in clusters])
    return entities.clusters


class _Entities:
    def __init__(self, tokens: Tokens, mentions: Sequence[range]) -> None:
        self.clusters: Clusters = []
        self._tokens, self._mentions = tokens, mentions
        self._entity_of: list[int] = []
        self._fullest: dict[int, int] = {}  # each entity's most telling mention, the latest entity last
        self._by_name: dict[str, int] = {}

    def add(self, new: range, clusters: Clusters) -> None:
        """A cluster joins the entity that most of its earlier mentions have. Earlier entities never merge."""
        cluster_of = {at: number for number, cluster in enumerate(clusters) for at in cluster}
        joined = {}
        for number, cluster in enumerate(clusters):
            if votes := Counter(self._entity_of[at] for at in sorted(cluster, reverse=True) if at < new.start):
                joined[number] = votes.most_common(1)[0][0]
        for at in new:
            entity = joined.setdefault(cluster_of[at], len(self.clusters)) if at in cluster_of else len(self.clusters)
            if entity == len(self.clusters):
                self.clusters.append([])
            self.clusters[entity].append(at)
            self._entity_of.append(entity)
            self._fullest[entity] = max(self._fullest.pop(entity, at), at, key=self._capitals)
            if name := self._name(at):
                self._by_name[name] = entity

    def worth_carrying(self, shown: range, new: range, most: int) -> list[int]:
        """One earlier mention an entity: first those whose name recurs, then those mentioned last."""
        named = (self._by_name[name] for name in map(self._name, new) if name in self._by_name)
        entities = dict.fromkeys(chain(named, islice(reversed(self._fullest), most)))
        return sorted(at for entity in islice(entities, most) if (at := self._fullest[entity]) not in shown)

    def _name(self, at: int) -> str:
        """A Vietnamese name is shortened to its last syllable."""
        word = self._tokens.words[self._mentions[at][-1]]
        return word if word[0].isupper() else ""

    def _capitals(self, at: int) -> int:
        tokens = self._tokens
        return sum(
            tokens.words[token][0].isupper() and not tokens.opens_sentence(token) for token in self._mentions[at]
        )


def _parts(tokens: Tokens, mentions: Sequence[range], size: int) -> Iterator[range]:
    """Runs of at most `size` tokens, cut between sentences where that is possible, and past any mention."""
    start = 0
    while start < len(tokens):
        stop = min(start + size, len(tokens))
        if stop < len(tokens) and (opener := tokens.sentence_around(stop).start) > start:
            stop = opener
        stop = max([stop, *(mentions[at].stop for at in _starting_in(mentions, range(start, stop)))])
        yield range(start, stop)
        start = stop


def _lead_in(tokens: Tokens, start: int, most: int) -> int:
    earliest = max(start - most, 0)
    sentence = tokens.sentence_around(earliest)
    return sentence.stop if sentence.start < earliest and sentence.stop < start else earliest


def _around(tokens: Tokens, mention: range) -> range:
    sentence = tokens.sentence_around(mention.start)
    stop = max(min(mention.stop + _AROUND_CARRIED, sentence.stop), mention.stop)
    return range(max(mention.start - _AROUND_CARRIED, sentence.start), stop)


def _starting_in(mentions: Sequence[range], tokens: range) -> range:
    return range(*(bisect_left(mentions, edge, key=lambda m: m.start) for edge in (tokens.start, tokens.stop)))
