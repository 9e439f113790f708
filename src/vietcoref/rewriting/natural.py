"""Rewriting that a Vietnamese reader accepts."""

from vietcoref.names import is_shortening, name_in
from vietcoref.rewriting.central import CentralPhrases
from vietcoref.rewriting.grammar import is_named, is_vocative, must_stay
from vietcoref.rewriting.layout import Layout, Placed
from vietcoref.rewriting.result import Edit


class NaturalStyle:
    def __init__(self, layout: Layout, threshold: float) -> None:
        self._layout = layout
        self._central = CentralPhrases(layout, threshold)

    def edit(self, placed: Placed) -> Edit | None:
        mention, phrase = placed.mention, self._central.phrases[placed.entity]
        if phrase is None or not self._central.is_sure(mention) or phrase.lower() == mention.text.lower():
            return None
        if mention.kind == "name":
            return self._completed_name(placed)
        if must_stay(self._layout, placed) or self._has_its_own_anchor(placed):
            return None
        if self._calls_for_capital(placed) and phrase.split()[0].islower():
            phrase = phrase[0].upper() + phrase[1:]
        return Edit(mention.start, mention.end, phrase, placed.entity)

    def _has_its_own_anchor(self, placed: Placed) -> bool:
        """With no name to give, `vợ chồng ông` is better served by naming the `ông` inside it."""
        is_unnamed = self._central.fullest[placed.entity] is None
        return is_unnamed and any(self._central.phrases[part.entity] for part in placed.nested)

    def _completed_name(self, placed: Placed) -> Edit | None:
        """A person's short name, where it is the sentence's first mention of them."""
        layout, full = self._layout, self._central.fullest[placed.entity]
        if full is None or layout.document.entities[placed.entity].type != "person" or placed.nested:
            return None
        short, sentence = name_in(placed.mention, "person", layout.tokens), layout.sentence(placed)
        earlier = placed.earlier
        is_repeat = earlier is not None and layout.sentence(earlier) == sentence and not layout.is_spoken(earlier)
        if (
            not is_shortening(short.words, full.words)
            or is_repeat
            or layout.tokens.sentences[full.tokens[0]] == sentence
        ):
            return None
        if layout.is_spoken(placed) or is_vocative(layout, placed) or is_named(layout, placed):
            return None
        text, (start, end) = layout.document.text, placed.mention.span
        completed = text[start : short.span.start] + layout.typed(*full.span) + text[short.span.end : end]
        return Edit(start, end, completed, placed.entity)

    def _calls_for_capital(self, placed: Placed) -> bool:
        """The writer's own capital decides, except one of respect in mid-sentence, as in `của Người`."""
        tokens, first = self._layout.tokens, placed.tokens.start
        after_mark = first > 0 and not tokens.words[first - 1][0].isalnum() and tokens.words[first - 1] != ","
        return placed.mention.text[0].isupper() and (tokens.opens_sentence(first) or after_mark)
