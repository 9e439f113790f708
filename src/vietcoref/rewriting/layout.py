"""A document's mentions in their places: their words, what they hold, and what stands beside them."""

from dataclasses import dataclass, field

from vietcoref.document import Document, Mention
from vietcoref.text import Tokens


@dataclass(slots=True, eq=False)
class Placed:
    mention: Mention
    entity: int
    tokens: range
    words: list[str]  # in lower case
    nested: list["Placed"] = field(default_factory=list)
    # The nearest mentions of the same entity.
    earlier: "Placed | None" = None
    later: "Placed | None" = None

    @property
    def wording(self) -> str:
        return " ".join(self.words)

    @property
    def holds_name(self) -> bool:
        return any(part.mention.kind == "name" for part in (self, *self.nested))


class Layout:
    def __init__(self, document: Document, tokens: Tokens) -> None:
        self.document, self.tokens = document, tokens
        self.mentions: list[Placed] = []
        self.by_entity: list[list[Placed]] = [[] for _ in document.entities]
        around: list[Placed] = []
        for mention, entity in document.mentions:
            covered = tokens.covering(mention.span)
            placed = Placed(mention, entity, covered, self.words(covered.start, covered.stop))
            around = [outer for outer in around if outer.mention.span.contains(mention.span)]
            for outer in around:
                outer.nested.append(placed)
            around.append(placed)
            if chain := self.by_entity[entity]:
                placed.earlier, chain[-1].later = chain[-1], placed
            chain.append(placed)
            self.mentions.append(placed)

    def words(self, start: int, stop: int) -> list[str]:
        return [word.lower() for word in self.tokens.words[max(start, 0) : stop]]

    def typed(self, start: int, end: int) -> str:
        """Characters of the text as the user has them, on one line."""
        return " ".join(self.document.text[start:end].split())

    def is_spoken(self, placed: Placed) -> bool:
        return self.tokens.turns[placed.tokens.start] > 0

    def sentence(self, placed: Placed) -> int:
        return self.tokens.sentences[placed.tokens.start]
