"""The phrase that stands for an entity in natural rewriting, cased as in mid-sentence."""

from collections import Counter
from collections.abc import Sequence

from vietcoref.names import fullest_name, own_name
from vietcoref.rewriting.layout import Layout, Placed
from vietcoref.text.lexicon import CAPITALIZED_OFFICES, COLLECTIVE_PRONOUNS, phrases
from vietcoref.text.spelling import standard

_NUMBERS = {"hai": 2, "đôi": 2, "cặp": 2, "ba": 3, "bốn": 4, "năm": 5, "sáu": 6}
_COUPLES = phrases("vợ chồng, bố mẹ, cha mẹ, ba mẹ, ba má, ông bà")
_CONJUNCTIONS = {",", "và", "với", "cùng", "lẫn", "cả", "&"}
_VAGUE_AFTER_ONE = {"số", "vài", "trong", "ít"}


def central_phrase(layout: Layout, entity: int, threshold: float) -> str | None:
    """Its fullest name; else its members' names; else its longest description that holds a name."""
    return _titled_name(layout, entity) or _members(layout, entity) or _description(layout, entity, threshold)


def is_sure(placed: Placed, threshold: float) -> bool:
    confidences = (placed.mention.confidence, placed.mention.link_confidence)
    return all(confidence is None or confidence >= threshold for confidence in confidences)


def _titled_name(layout: Layout, entity: int) -> str | None:
    """The fullest own name, after the title that the narration gives it most often."""
    described = layout.document.entities[entity]
    if (found := fullest_name(described, layout.tokens)) is None:
        return described.name
    fullest, name = found
    names = [placed for placed in layout.by_entity[entity] if placed.mention.kind == "name"]
    # Ties go to the first: the fullest name's own title.
    names.sort(key=lambda placed: placed.mention is not fullest)
    narrated = [placed for placed in names if not layout.is_spoken(placed)]
    titles = Counter(_title(layout, placed) for placed in narrated or names)
    return f"{titles.most_common(1)[0][0]} {layout.typed(*name)}".lstrip()


def _title(layout: Layout, placed: Placed) -> str:
    name = own_name(layout.tokens, placed.tokens, layout.document.entities[placed.entity].type)
    title = layout.typed(placed.mention.start, layout.tokens.starts[name.start]).strip("_")
    if title.isupper() and layout.tokens.words[placed.tokens.start].islower():  # from a headline in capitals
        return title.lower()
    return _in_mid_sentence(title) if layout.tokens.opens_sentence(placed.tokens.start) else title


def _members(layout: Layout, entity: int) -> str | None:
    members = layout.document.entities[entity].members or ()
    if len(members) < 2 or not _are_all_known(layout.by_entity[entity], members):
        return None
    names = [name for member in members if (name := _titled_name(layout, member))]
    return f"{', '.join(names[:-1])} và {names[-1]}" if len(names) == len(members) else None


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


def _description(layout: Layout, entity: int, threshold: float) -> str | None:
    def stands_alone(placed: Placed) -> bool:
        pronouns = [part for part in placed.nested if not part.holds_name and not _is_inside_name(part, placed)]
        return placed.holds_name and placed.mention.kind != "attribute" and not pronouns and is_sure(placed, threshold)

    best = max(filter(stands_alone, layout.by_entity[entity]), key=lambda placed: len(placed.wording), default=None)
    if best is None:
        return None
    # `một người bạn của Nam` a second time would be another friend.
    indefinite = best.words[0] == "một" and len(best.words) > 2 and best.words[1] not in _VAGUE_AFTER_ONE
    phrase = layout.typed(layout.tokens.starts[best.tokens[1]] if indefinite else best.mention.start, best.mention.end)
    opener = next((part for part in best.nested if part.tokens.start == best.tokens.start), None)
    opens_with_name = opener is not None and opener.mention.kind == "name" and not _title(layout, opener)
    return (
        phrase if opens_with_name or not layout.tokens.opens_sentence(best.tokens.start) else _in_mid_sentence(phrase)
    )


def _is_inside_name(part: Placed, outer: Placed) -> bool:
    return any(name.mention.kind == "name" and part in name.nested for name in outer.nested)


def _in_mid_sentence(phrase: str) -> str:
    """A phrase that opened a sentence, without the capital that it owed to its place."""
    words = standard(phrase).replace("_", " ").split()
    if not words or not words[0].istitle() or " ".join(words[:2]).lower() in CAPITALIZED_OFFICES:
        return phrase
    return phrase[0].lower() + phrase[1:]
