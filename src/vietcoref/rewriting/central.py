"""The phrase that stands for an entity in natural rewriting, cased as in mid-sentence."""

from collections import Counter
from collections.abc import Sequence

from vietcoref.document import Mention
from vietcoref.names import Name, fullest, is_shortening, name_in, names_of
from vietcoref.rewriting.layout import Layout, Placed
from vietcoref.text.lexicon import CAPITALIZED_OFFICES, COLLECTIVE_PRONOUNS, phrases
from vietcoref.text.spelling import standard

_NUMBERS = {"hai": 2, "đôi": 2, "cặp": 2, "ba": 3, "bốn": 4, "năm": 5, "sáu": 6}
_COUPLES = phrases("vợ chồng, bố mẹ, cha mẹ, ba mẹ, ba má, ông bà")
_CONJUNCTIONS = {",", "và", "với", "cùng", "lẫn", "cả", "&"}
_VAGUE_AFTER_ONE = {"số", "vài", "trong", "ít"}


class CentralPhrases:
    """Only mentions whose confidence reaches `threshold` are drawn on, since a wrong one would spread."""

    def __init__(self, layout: Layout, threshold: float) -> None:
        self._layout, self._threshold = layout, threshold
        self._names = [
            [name for name in names_of(entity, layout.tokens) if self.is_sure(name.mention)]
            for entity in layout.document.entities
        ]
        self.fullest = [fullest(names, layout.tokens) for names in self._names]
        titled = [self._titled_name(entity) for entity in range(len(self._names))]
        # Its fullest name; else its members' names; else its longest description that holds a name.
        self.phrases = [name or self._members(at, titled) or self._description(at) for at, name in enumerate(titled)]

    def is_sure(self, mention: Mention) -> bool:
        return all(value is None or value >= self._threshold for value in (mention.confidence, mention.link_confidence))

    def _titled_name(self, entity: int) -> str | None:
        """The fullest own name, after the title that the narration gives it most often."""
        layout, full = self._layout, self.fullest[entity]
        if full is None:
            stated = layout.document.entities[entity]
            return None if any(mention.kind == "name" for mention in stated.mentions) else stated.name
        # The fullest name comes first, so that a tie goes to its own title.
        forms = [
            name for name in self._names[entity] if name.words == full.words or is_shortening(name.words, full.words)
        ]
        forms.sort(key=lambda name: name is not full)
        narrated = [name for name in forms if not layout.tokens.turns[name.tokens.start]]
        title = Counter(_title(layout, name) for name in narrated or forms).most_common(1)[0][0]
        own = layout.typed(*full.span)
        words = layout.tokens.words[full.tokens.start : full.tokens.stop]
        is_common_noun = len(words) > 2 and words[1].islower() and layout.document.entities[entity].type == "thing"
        if is_common_noun and layout.tokens.opens_sentence(full.tokens.start):  # `Giải đấu Super League`
            own = _in_mid_sentence(own)
        return f"{title} {own}".lstrip()

    def _members(self, entity: int, titled: Sequence[str | None]) -> str | None:
        members = self._layout.document.entities[entity].members or ()
        names = [name for member in members if (name := titled[member])]
        if not 2 <= len(names) == len(members) or not _are_all_known(self._layout.by_entity[entity], members):
            return None
        return f"{', '.join(names[:-1])} và {names[-1]}"

    def _description(self, entity: int) -> str | None:
        layout = self._layout
        usable = (p for p in layout.by_entity[entity] if self.is_sure(p.mention) and _stands_alone(p))
        if (best := max(usable, key=lambda placed: len(placed.wording), default=None)) is None:
            return None
        # `một người bạn của Nam` a second time would be another friend.
        if best.words[0] == "một" and len(best.words) > 2 and best.words[1] not in _VAGUE_AFTER_ONE:
            return layout.typed(layout.tokens.starts[best.tokens[1]], best.mention.end)
        phrase, opener = layout.typed(*best.mention.span), best.nested[0]
        name = name_in(opener.mention, layout.document.entities[opener.entity].type, layout.tokens)
        opens_with_name = opener.mention.kind == "name" and name.tokens.start == best.tokens.start
        return (
            phrase
            if opens_with_name or not layout.tokens.opens_sentence(best.tokens.start)
            else _in_mid_sentence(phrase)
        )


def _title(layout: Layout, name: Name) -> str:
    title = layout.typed(name.mention.start, name.span.start).strip("_")
    first = layout.tokens.covering(name.mention.span).start
    if title.isupper() and layout.tokens.words[first].islower():  # from a headline in capitals
        return title.lower()
    return _in_mid_sentence(title) if layout.tokens.opens_sentence(first) else title


def _are_all_known(chain: Sequence[Placed], members: Sequence[int]) -> bool:
    """`members` lists only those that the text mentions, so a `gia đình` or `ba người` may have more."""
    sizes = {size for placed in chain if (size := _stated_size(placed, members))}
    return sizes == {len(members)} if sizes else all(placed.wording in COLLECTIVE_PRONOUNS for placed in chain)


def _stated_size(placed: Placed, members: Sequence[int]) -> int | None:
    """How many people the mention counts or lists. A list with others in it gives a size that fits nothing."""
    listed = [part for part in placed.nested if part.entity in members]
    covered = {token for part in listed for token in part.tokens}
    between = {word for token, word in zip(placed.tokens, placed.words, strict=True) if token not in covered}
    if listed and between <= _CONJUNCTIONS:
        return len({part.entity for part in listed})
    if "và" in between:
        return -1
    words = placed.words[placed.words[0] == "cả" :] or placed.words
    if " ".join(words[:2]) in _COUPLES:
        return 2
    return int(words[0]) if words[0].isdecimal() and len(words[0]) < 3 else _NUMBERS.get(words[0])


def _stands_alone(placed: Placed) -> bool:
    """It is a description that holds a name, and no pronoun that would need one."""
    in_names = {inner for part in placed.nested if part.mention.kind == "name" for inner in part.nested}
    is_anchored = bool(placed.nested) and all(part.holds_name or part in in_names for part in placed.nested)
    return is_anchored and placed.mention.kind not in ("name", "attribute")


def _in_mid_sentence(phrase: str) -> str:
    """A phrase that opened a sentence, without the capital that it owed to its place."""
    words = standard(phrase).replace("_", " ").split()
    if not words or not words[0].istitle() or " ".join(words[:2]).lower() in CAPITALIZED_OFFICES:
        return phrase
    return phrase[0].lower() + phrase[1:]
