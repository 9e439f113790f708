"""An entity's own name: what is left of a name mention without its title."""

from collections import Counter
from collections.abc import Sequence

from vietcoref.document import Entity, EntityType, Mention, Span
from vietcoref.text import Tokens
from vietcoref.text.lexicon import FAMILY_NAMES, KIN_TERMS, PERSON_TITLES, PLACE_TITLES
from vietcoref.text.spelling import is_syllable, without_diacritics

_LONGEST_TITLE = 3  # syllables
_PERSON_TITLES = PERSON_TITLES | set(map(without_diacritics, PERSON_TITLES))
_PLACE_TITLES = PLACE_TITLES | set(map(without_diacritics, PLACE_TITLES))
# Without `Thành phố` it would be the man, not the city.
_CITY_NAMED_FOR_A_PERSON = ("ho chi minh", "hcm")


def own_name(tokens: Tokens, mention: range, entity_type: EntityType | None) -> range:
    """The tokens of a name mention that follow its title. An organization keeps its `Công ty` or `Đại học`."""
    if entity_type == "person":
        return _without_person_title(tokens, mention)
    if entity_type == "location":
        return _without_place_title(tokens, mention)
    return mention


def fullest_name(entity: Entity, tokens: Tokens) -> tuple[Mention, Span] | None:
    """The name mention with the longest own name, and where that name stands in it."""
    names = [(m, own_name(tokens, tokens.covering(m.span), entity.type)) for m in entity.mentions if m.kind == "name"]
    if not names:
        return None
    uses = Counter(folded(tokens, name) for _, name in names)

    def fullness(pair: tuple[Mention, range]) -> tuple[int, int, bool, bool]:
        name = pair[1]
        words = [tokens.words[at] for at in name if tokens.words[at][0].isalnum()]
        # In mid-sentence its capitals are its own.
        return len(words), uses[folded(tokens, name)], not pair[0].text.isupper(), not tokens.opens_sentence(name.start)

    mention, name = max(names, key=fullness)
    span = tokens.span(name[0], name[-1])
    return mention, Span(max(span.start, mention.start), min(span.end, mention.end))


def folded(tokens: Tokens, part: range) -> str:
    """The words in lower case, for comparing."""
    return " ".join(tokens.words[part.start : part.stop]).lower()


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


def is_shortening(short: Sequence[str], full: Sequence[str]) -> bool:
    """Whether `short` is `full` with some words left out."""
    rest = iter(full)
    return len(short) < len(full) and all(word in rest for word in short)


def _without_person_title(tokens: Tokens, mention: range) -> range:
    words, start = tokens.words, mention.start
    while length := _title_length(tokens, range(start, mention.stop), _PERSON_TITLES):
        # A capital in mid-sentence makes it part of the name, as in `Anh Thư` and `Bà Triệu`.
        in_name = length == 1 and words[start].istitle() and not tokens.opens_sentence(start)
        if in_name and words[start].lower() in KIN_TERMS:
            break
        start += length
    # Titles are an open class: any lower-case syllables before the capitals are one.
    for at in range(start, mention.stop - 1):
        if words[at].islower() and words[at + 1][0].isupper():
            opening = words[start:at]
            if not opening or (
                is_syllable(words[at]) and not any(map(str.istitle, opening[1:])) and is_syllable(opening[0])
            ):
                return _without_person_title(tokens, range(at + 1, mention.stop))
            break
    return range(start, mention.stop)


def _without_place_title(tokens: Tokens, mention: range) -> range:
    length = _title_length(tokens, mention, _PLACE_TITLES)
    name = range(mention.start + length, mention.stop)
    wording = without_diacritics(folded(tokens, name))
    # `quận 3` and `xã B` need their titles.
    is_whole = len(wording) > 1 and wording[0].isalpha() and wording not in _CITY_NAMED_FOR_A_PERSON
    has_capitals = any(not word.islower() for word in tokens.words[name.start : name.stop])
    return name if is_whole and (tokens.words[name.start][0].isupper() or not has_capitals) else mention


def _title_length(tokens: Tokens, mention: range, titles: frozenset[str]) -> int:
    """How many tokens the title at the start takes, with its full stop. Something always remains."""
    for length in range(min(_LONGEST_TITLE, len(mention) - 1), 0, -1):
        words = tokens.words[mention.start : mention.start + length]
        title = " ".join(words).lower()
        if title in titles and not (length > 1 and all(map(str.istitle, words)) and title.isascii()):
            dotted = tokens.words[mention.start + length] in ".-" and length + 1 < len(mention)
            return length + dotted
    return 0
