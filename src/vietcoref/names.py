"""An entity's own name: what is left of a name mention without its title."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from vietcoref.document import Entity, EntityType, Mention, Span
from vietcoref.text import Tokens
from vietcoref.text.lexicon import FAMILY_NAMES, KIN_TERMS, PERSON_TITLES, PLACE_TITLES
from vietcoref.text.spelling import is_syllable, without_diacritics

_LONGEST_TITLE = 3  # syllables
# Without `Thành phố` it would be the man, not the city.
_CITY_NAMED_FOR_A_PERSON = ("ho chi minh", "hcm")
_MOST_NAMES_COMPARED = 32
# A longer name that is used this many times less than another is only an alias.
_ALIAS_RARITY = 3


class Name(NamedTuple):
    mention: Mention
    tokens: range  # of the name alone
    span: Span
    words: tuple[str, ...]  # in lower case, without punctuation


def names_of(entity: Entity, tokens: Tokens) -> list[Name]:
    names = [name_in(mention, entity.type, tokens) for mention in entity.mentions if mention.kind == "name"]
    if entity.type == "person":
        # `ông Nam` shows that an `Ông Nam` in mid-sentence is not a longer name.
        titled = {n.mention.text.lower() for n in names if n.mention.text[0].islower() and n.span != n.mention.span}
        names = [n for n in names if " ".join(n.words) not in titled and _is_capitalized(n, tokens)]
    return [name for name in names if name.words]


def name_in(mention: Mention, entity_type: EntityType | None, tokens: Tokens) -> Name:
    own = own_name(tokens, tokens.covering(mention.span), entity_type)
    start, end = tokens.span(own[0], own[-1])
    return Name(mention, own, Span(max(start, mention.start), min(end, mention.end)), name_words(tokens, own))


def own_name(tokens: Tokens, mention: range, entity_type: EntityType | None) -> range:
    """The tokens of a name mention that follow its title. An organization keeps its `Công ty` or `Đại học`."""
    if entity_type == "person":
        owner = next((at for at in mention[1:] if tokens.words[at] == "của"), mention.stop)  # `bà Tứ của tôi`
        return _without_person_title(tokens, range(mention.start, owner))
    if entity_type == "location":
        return _without_place_title(tokens, mention)
    return mention


def name_words(tokens: Tokens, part: range) -> tuple[str, ...]:
    return tuple(word.lower() for word in tokens.words[part.start : part.stop] if word[0].isalnum())


def fullest(names: Sequence[Name], tokens: Tokens) -> Name | None:
    """The longest name, unless the text hardly uses it, in full or shortened."""
    if not names:
        return None
    uses = dict(Counter(name.words for name in names).most_common(_MOST_NAMES_COMPARED))
    acronyms = {name.words for name in names if len(name.words) == 1 and tokens.words[name.tokens[0]].isupper()}
    support = {
        full: sum(count for short, count in uses.items() if short in (full, *acronyms) or is_shortening(short, full))
        for full in uses
    }
    least = max(support.values()) / _ALIAS_RARITY
    return max(
        (name for name in names if support.get(name.words, 0) > least),
        # Outside headlines and in mid-sentence, a name's capitals are its own.
        key=lambda name: (
            len(name.words),
            uses[name.words],
            not name.mention.text.isupper(),
            not tokens.opens_sentence(name.tokens.start),
        ),
    )


def is_shortening(short: Sequence[str], full: Sequence[str]) -> bool:
    """Whether `short` is `full` with some words left out."""
    rest = iter(full)
    return len(short) < len(full) and all(word in rest for word in short)


def are_namesakes(one: Sequence[str], other: Sequence[str]) -> bool:
    """Whether two full names in lower case share a given name yet differ, as `lê văn an` and `trần văn an` do."""
    shorter, longer = sorted((one, other), key=len)
    if len(shorter) < 2 or shorter[-1] != longer[-1] or not {shorter[0], longer[0]} <= FAMILY_NAMES:
        return False
    return shorter != longer and not is_shortening(shorter, longer)


def is_full_name(words: Sequence[str], entity_type: EntityType | None) -> bool:
    """Whether a name in lower case can identify its bearer outside its own document.

    `lan` and `thu hà` cannot, nor can what ends in an initial or a number, such as `trần văn h` or `phường 3`.
    """
    if not words or (len(words[-1]) == 1 and words[-1].isascii()) or (words[-1].isdecimal() and len(words) < 3):
        return False
    if entity_type != "person":
        return True
    return len(words) > 1 and (words[0] in FAMILY_NAMES or not all(map(is_syllable, words)))


def _is_capitalized(name: Name, tokens: Tokens) -> bool:
    """A writer who uses capitals gives a person's name one."""
    opening = tokens.words[tokens.sentence_around(name.tokens.start).start]
    return not opening[0].isupper() or any(tokens.words[at].lower() != tokens.words[at] for at in name.tokens)


def _without_person_title(tokens: Tokens, mention: range) -> range:
    words, start = tokens.words, mention.start
    while length := _title_length(tokens, range(start, mention.stop), PERSON_TITLES):
        # A capital in mid-sentence makes it part of a short name, as in `Anh Thư` and `Bà Triệu`.
        in_name = mention.stop - start == 2 and words[start].istitle() and start > 0 and words[start - 1][0].isalpha()
        if in_name and words[start].lower() in KIN_TERMS and not tokens.opens_sentence(start):
            break
        start += length
    # Titles are an open class: syllables in lower case before the first capitals are one, as in `Thuyền trưởng An`.
    capital = next((at for at in range(start + 1, mention.stop) if words[at][0].isupper()), start)
    opening = [word for word in words[start:capital] if word[0].isalnum()]
    if opening and opening[-1].islower() and is_syllable(opening[0]):
        return _without_person_title(tokens, range(capital, mention.stop))
    return range(start, mention.stop)


def _without_place_title(tokens: Tokens, mention: range) -> range:
    name = range(mention.start + _title_length(tokens, mention, PLACE_TITLES), mention.stop)
    wording = without_diacritics(" ".join(name_words(tokens, name)))
    # `quận 3` and `xã B` need their titles.
    is_whole = len(wording) > 1 and wording[0].isalpha() and wording not in _CITY_NAMED_FOR_A_PERSON
    has_capitals = any(not word.islower() for word in tokens.words[name.start : name.stop])
    return name if is_whole and (tokens.words[name.start][0].isupper() or not has_capitals) else mention


def _title_length(tokens: Tokens, mention: range, titles: frozenset[str]) -> int:
    """How many tokens the title at the start takes, with its full stop. Something always remains."""
    for length in range(min(_LONGEST_TITLE, len(mention) - 1), 0, -1):
        if " ".join(tokens.words[mention.start : mention.start + length]).lower() in titles:
            dotted = tokens.words[mention.start + length] in ".-" and length + 1 < len(mention)
            return length + dotted
    return 0
