"""A rewritten text, and the way between its offsets and the original's."""

from bisect import bisect_left, bisect_right
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import accumulate
from typing import NamedTuple

from vietcoref.document import Document, Entity, Mention
from vietcoref.errors import InputError


class Edit(NamedTuple):
    """`start` and `end` are in the original text; `entity` is a position in its entities."""

    start: int
    end: int
    replacement: str
    entity: int


class Excerpt(NamedTuple):
    text: str
    entities: tuple[Entity, ...]


@dataclass(frozen=True)
class Rewritten:
    """`edits` are in order and do not overlap."""

    document: Document
    edits: tuple[Edit, ...]

    @cached_property
    def text(self) -> str:
        parts, reached = [], 0
        for edit in self.edits:
            parts += [self.document.text[reached : edit.start], edit.replacement]
            reached = edit.end
        return "".join([*parts, self.document.text[reached:]])

    def excerpt(self, start: int, end: int) -> Excerpt:
        """The rewritten text of a range of the original, and the entities mentioned in it.

        A replacement that a cut runs through goes to the range where it starts, so neighbouring ranges
        join up to `text`.
        """
        if not 0 <= start <= end <= len(self.document.text):
            raise InputError(f"{start}-{end} is outside the text, which has {len(self.document.text)} characters")
        low = bisect_right(self._reaches, start)
        touching = (
            entity for mention, entity in self._mentions[low : bisect_left(self._starts, end)] if mention.end > start
        )
        entities = tuple(self.document.entities[at] for at in dict.fromkeys(touching)) if start < end else ()
        return Excerpt(self.text[self.rewritten_offset(start) : self.rewritten_offset(end)], entities)

    def rewritten_offset(self, offset: int) -> int:
        """Where an offset of the original is in `text`. One inside a replaced mention goes to the end of it."""
        passed = bisect_left(self.edits, offset, key=lambda edit: edit.start)
        return max(offset, self.edits[passed - 1].end if passed else 0) + self._shifts[passed]

    def original_offset(self, offset: int) -> int:
        """Where an offset of `text` is in the original. One inside a replacement goes to the mention's start."""
        passed = bisect_right(range(len(self.edits)), offset, key=lambda at: self.edits[at].end + self._shifts[at + 1])
        moved = offset - self._shifts[passed]
        return min(moved, self.edits[passed].start) if passed < len(self.edits) else moved

    def as_document(self) -> Document:
        """The document with `rewritten` and `edits` among its fields, as the corpus format has them."""
        fields = {"rewritten": self.text, "edits": [edit._asdict() for edit in self.edits]}
        return replace(self.document, extra={**self.document.extra, **fields})

    @cached_property
    def _shifts(self) -> list[int]:
        """How much the text has grown after each number of edits."""
        return list(accumulate((len(edit.replacement) - (edit.end - edit.start) for edit in self.edits), initial=0))

    @cached_property
    def _mentions(self) -> list[tuple[Mention, int]]:
        return self.document.mentions

    @cached_property
    def _starts(self) -> list[int]:
        return [mention.start for mention, _ in self._mentions]

    @cached_property
    def _reaches(self) -> list[int]:
        return list(accumulate((mention.end for mention, _ in self._mentions), max))
