"""Step 5: carry each English mention along its words' links to one run of Vietnamese words."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple

from vietcoref.text.lexicon import DEMONSTRATIVES, PERSON_TITLES, PLACE_TITLES, phrases

Fate = Literal["projected", "scattered", "unaligned", "collided"]

_WIDEST_GAP = 2  # words
_LONGEST_MENTION = 48  # English words; more is a clause, and would make the work quadratic
# English resolvers take in what follows these words. Vietnamese mentions end before it.
_CLAUSE_OPENERS = frozenset(["who", "whom", "whose", "which", "where", "("])
_CONJUNCTIONS = frozenset(["and", "or"])
_NEVER_AT_AN_EDGE = phrases("của, là, và, với, cho, ở, tại, mà, thì")
# Words that belong to a mention but often have no English to link to, as in `ông Nam` for `Nam`.
_LEADING = PERSON_TITLES | PLACE_TITLES | phrases("các, những, người, đứa, vị, chiếc, bọn, tụi, chúng")
_TRAILING = DEMONSTRATIVES - {"trên"}


class Projected(NamedTuple):
    cluster: int
    english: tuple[int, int]  # its first and last word
    words: range  # empty if unaligned
    fate: Fate
    fit: float  # of the links that touch either side, the share that join the two


def project(
    english: Sequence[str],
    clusters: Sequence[Sequence[tuple[int, int]]],
    vietnamese: Sequence[str],
    links: Iterable[tuple[int, int]],
) -> list[Projected]:
    """What becomes of each English mention. Those that are kept neither share a span nor cross."""
    bitext = _Bitext(english, vietnamese, links)
    mentions = [bitext.project(at, mention) for at, cluster in enumerate(clusters) for mention in cluster]
    covering: dict[int, list[Projected]] = defaultdict(list)
    for at in sorted(range(len(mentions)), key=lambda at: (-mentions[at].fit, -len(mentions[at].words))):
        mention = mentions[at]
        if any(_collide(mention, kept) for word in mention.words for kept in covering[word]):
            mentions[at] = mention._replace(fate="collided")
        else:
            for word in mention.words:
                covering[word].append(mention)
    return mentions


def _collide(one: Projected, other: Projected) -> bool:
    """Of two that overlap, one may only lie inside the other, and be of another entity."""
    inner, outer = sorted((one.words, other.words), key=len)
    is_nested = inner != outer and outer.start <= inner.start and inner.stop <= outer.stop
    return not is_nested or one.cluster == other.cluster


class _Bitext:
    def __init__(self, english: Sequence[str], vietnamese: Sequence[str], links: Iterable[tuple[int, int]]) -> None:
        self._english = [word.lower() for word in english]
        self._vietnamese = [word.lower() for word in vietnamese]
        self._targets: list[list[int]] = [[] for _ in english]
        self._sources: list[list[int]] = [[] for _ in vietnamese]
        for source, target in links:
            if _is_word(english[source]) and _is_word(vietnamese[target]):
                self._targets[source].append(target)
                self._sources[target].append(source)

    def project(self, cluster: int, mention: tuple[int, int]) -> Projected:
        core = self._core(*mention)
        runs = [trimmed for run in self._runs(core) if (trimmed := self._trimmed(core, run))]
        if not runs:
            return Projected(cluster, mention, range(0), "unaligned", 0.0)
        run = max(runs, key=lambda run: self._fit(core, run))
        fate: Fate = "scattered" if len(runs) > 1 else "projected"
        return Projected(cluster, mention, self._completed(run), fate, self._fit(core, run))

    def _core(self, first: int, last: int) -> range:
        """The mention up to its relative clause or apposition."""
        words = self._english[first : min(last + 1, first + _LONGEST_MENTION)]
        is_list = not _CONJUNCTIONS.isdisjoint(words)
        ends = (
            at for at, word in enumerate(words) if at and (word in _CLAUSE_OPENERS or (word == "," and not is_list))
        )
        return range(first, first + next(ends, len(words)))

    def _runs(self, core: range) -> list[range]:
        """The linked words, joined across short gaps of words that are linked to nothing."""
        runs: list[range] = []
        for target in sorted({target for source in core for target in self._targets[source]}):
            gap = range(runs[-1].stop, target) if runs else None
            if gap is not None and len(gap) <= _WIDEST_GAP and not any(self._sources[word] for word in gap):
                runs[-1] = range(runs[-1].start, target + 1)
            else:
                runs.append(range(target, target + 1))
        return runs

    def _trimmed(self, core: range, run: range) -> range:
        """Without particles at its edges, nor words that mostly translate something else, if others remain."""
        inner = [at for at in run if _is_word(self._vietnamese[at]) and self._vietnamese[at] not in _NEVER_AT_AN_EDGE]
        linked = [at for at in inner if self._sources[at]]
        own = [at for at in linked if 2 * sum(s in core for s in self._sources[at]) >= len(self._sources[at])] or linked
        return range(own[0], own[-1] + 1) if own else range(0)

    def _completed(self, run: range) -> range:
        def belongs(word: int, wanted: frozenset[str]) -> bool:
            return 0 <= word < len(self._vietnamese) and not self._sources[word] and self._vietnamese[word] in wanted

        return range(run.start - belongs(run.start - 1, _LEADING), run.stop + belongs(run.stop, _TRAILING))

    def _fit(self, core: range, run: range) -> float:
        shared = sum(target in run for source in core for target in self._targets[source])
        touching = sum(len(self._targets[source]) for source in core) + sum(len(self._sources[word]) for word in run)
        return shared / (touching - shared)


def _is_word(word: str) -> bool:
    return any(map(str.isalnum, word))
