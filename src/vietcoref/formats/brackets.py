"""The `(7`, `(7)` and `7)` with which both CoNLL formats mark mentions."""

from collections import defaultdict
from collections.abc import Callable

from vietcoref.document import Mention, MentionKind
from vietcoref.errors import InputError
from vietcoref.formats.markup import named
from vietcoref.formats.words import Placed, Words


def brackets(
    words: Words, format: str, opening: Callable[[Placed], str], closing: Callable[[Placed], str]
) -> dict[int, list[str]]:
    """For each word, the `(7`, `(7)` and `7)` that stand on it. A closing bracket ends its entity's latest mention."""
    marks: dict[int, list[str]] = defaultdict(list)
    opened: dict[int, list[Placed]] = defaultdict(list)
    for place in words.mentions:
        marks[place.first].append(f"({opening(place)}{')' * (place.first == place.last)}")
        outer = opened[place.entity]
        while outer and outer[-1].last < place.first:
            outer.pop()
        if outer and outer[-1].last < place.last:
            crossing = f"{named(outer[-1].mention)}, {named(place.mention)}"
            raise InputError(f"{format} cannot hold crossing mentions of one entity: {crossing}")
        outer.append(place)
    closed: dict[int, list[str]] = defaultdict(list)
    for place in reversed(words.mentions):
        if place.first < place.last:
            closed[place.last].append(f"{closing(place)})")
    for word, ends in closed.items():
        # With nothing between them, `(7` and then `8)` would read as `(78)`.
        leaves_open = bool(marks[word]) and not marks[word][0].endswith(")")
        marks[word] = ends + marks[word] if leaves_open else marks[word] + ends
    return marks


class Brackets:
    """Reads them back. Entities stand in the order of their first bracket."""

    def __init__(self) -> None:
        self._clusters: dict[str, list[tuple[int, int, MentionKind | None]]] = {}
        self._opened: dict[str, list[tuple[int, int, MentionKind | None]]] = defaultdict(list)

    def open(self, entity: str, start: int, line: int, kind: MentionKind | None = None) -> None:
        self._clusters.setdefault(entity, [])
        self._opened[entity].append((start, line, kind))

    def close(self, entity: str, end: int, line: int) -> None:
        if not self._opened[entity]:
            raise InputError(f"line {line}: a mention of {entity} is closed but was not opened")
        start, _, kind = self._opened[entity].pop()
        if start >= end:
            raise InputError(f"line {line}: a mention of {entity} has no text, and a document cannot hold one")
        self._clusters[entity].append((start, end, kind))

    def clusters(self, text: str) -> dict[str, tuple[Mention, ...]]:
        for entity, unclosed in self._opened.items():
            if unclosed:
                raise InputError(f"line {unclosed[0][1]}: a mention of {entity} is opened but never closed")
        for cluster in self._clusters.values():
            cluster.sort(key=lambda mention: (mention[0], -mention[1]))
        return {
            entity: tuple(Mention(start, end, text[start:end], kind) for start, end, kind in cluster)
            for entity, cluster in self._clusters.items()
        }
