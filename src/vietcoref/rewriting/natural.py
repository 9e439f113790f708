"""Rewriting that a Vietnamese reader accepts."""

from functools import cache

from vietcoref.names import fullest_name, is_shortening, own_name
from vietcoref.rewriting.central import central_phrase, is_sure
from vietcoref.rewriting.grammar import is_named, is_vocative, must_stay
from vietcoref.rewriting.layout import Layout, Placed
from vietcoref.rewriting.result import Edit


class NaturalStyle:
    def __init__(self, layout: Layout, threshold: float) -> None:
        self._layout, self._threshold = layout, threshold
        entities = layout.document.entities
        self._central = cache(lambda entity: central_phrase(layout, entity, threshold))
        self._fullest = cache(lambda entity: fullest_name(entities[entity], layout.tokens))

    def edit(self, placed: Placed) -> Edit | None:
        if not is_sure(placed, self._threshold):
            return None
        if placed.mention.kind == "name":
            return self._completed_name(placed)
        phrase = self._central(placed.entity)
        if phrase is None or must_stay(self._layout, placed) or self._has_its_own_anchor(placed):
            return None
        if self._calls_for_capital(placed) and phrase.split()[0].islower():
            phrase = phrase[0].upper() + phrase[1:]
        return Edit(placed.mention.start, placed.mention.end, phrase, placed.entity)

    def _has_its_own_anchor(self, placed: Placed) -> bool:
        """With no name to give, `vợ chồng ông` is better served by naming the `ông` inside it."""
        return self._fullest(placed.entity) is None and any(self._central(part.entity) for part in placed.nested)

    def _completed_name(self, placed: Placed) -> Edit | None:
        layout, found = self._layout, self._fullest(placed.entity)
        if found is None or layout.document.entities[placed.entity].type != "person" or placed.nested:
            return None
        short, full = own_name(layout.tokens, placed.tokens, "person"), layout.tokens.covering(found[1])
        if not is_shortening(layout.words(short.start, short.stop), layout.words(full.start, full.stop)):
            return None
        beside_full_name = layout.tokens.sentences[full.start] == layout.sentence(placed)
        if beside_full_name or layout.is_spoken(placed) or is_vocative(layout, placed) or is_named(layout, placed):
            return None
        start = max(layout.tokens.starts[short.start], placed.mention.start)
        title = layout.document.text[placed.mention.start : start]
        return Edit(placed.mention.start, placed.mention.end, title + layout.typed(*found[1]), placed.entity)

    def _calls_for_capital(self, placed: Placed) -> bool:
        """The writer's own capital decides, except one of respect in mid-sentence, as in `của Người`."""
        tokens, first = self._layout.tokens, placed.tokens.start
        after_mark = first > 0 and not tokens.words[first - 1][0].isalnum() and tokens.words[first - 1] != ","
        return placed.mention.text[0].isupper() and (tokens.opens_sentence(first) or after_mark)
