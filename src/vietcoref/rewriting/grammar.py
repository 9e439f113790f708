"""Places where a name would be nonsense, however sure the link."""

from vietcoref.rewriting.layout import Layout, Placed
from vietcoref.text.lexicon import (
    COLLECTIVE_PRONOUNS,
    DEMONSTRATIVES,
    FIRST_AND_SECOND_PERSONS,
    KIN_TERMS,
    REFLEXIVES,
    THIRD_PERSONS,
    phrases,
)

_BEFORE_VOCATIVE = phrases("thưa, hỡi, bẩm, tâu, kính gửi, xin chào")
_AFTER_VOCATIVE = phrases("ơi, à, ạ, thân mến, kính mến, yêu dấu, yêu quý")
_BEFORE_NAMING = phrases("tên, tên là, gọi là, thật là, hiệu là, danh là, danh, tự, tức, tức là, xưng là, xưng")
_COPULAS = {"là", "tên", "tức"}
_LONGEST_COPULA = 5  # tokens, as in `có tên thật là`
# A span leaves out trailing modifiers, which a name cannot take: `tiền đạo` in `tiền đạo người Brazil`.
_MODIFIERS = phrases("người, gốc, mà, trẻ, già, nhỏ, bé, xinh, đầu tiên, duy nhất, xấu số, sinh năm, mang tên, quê")


def must_stay(layout: Layout, placed: Placed) -> bool:
    return (
        placed.mention.kind == "attribute"
        or _is_reflexive(placed)
        or is_vocative(layout, placed)
        or is_named(layout, placed)
        or (layout.is_spoken(placed) and not _is_third_person(placed))
        or _is_equated(layout, placed)
        or _is_description_in_use(layout, placed)
        or _is_modest_plural(layout, placed)
    )


def is_vocative(layout: Layout, placed: Placed) -> bool:
    before = placed.tokens.start - 1
    is_greeted = layout.words(before, before + 1) == ["chào"] and layout.tokens.opens_sentence(before)
    return is_greeted or _follows(layout, placed, _BEFORE_VOCATIVE) or _precedes(layout, placed, _AFTER_VOCATIVE)


def is_named(layout: Layout, placed: Placed) -> bool:
    """The text is about the word itself: `thường gọi là Sáu`."""
    return _follows(layout, placed, _BEFORE_NAMING)


def _is_reflexive(placed: Placed) -> bool:
    return placed.wording in REFLEXIVES or placed.words[:2] == ["bản", "thân"] or placed.words[-1] == "mình"


def _is_third_person(placed: Placed) -> bool:
    """In speech, `anh` or `hai bác` may be the speaker or the hearer; `anh ấy` and `hắn` cannot."""
    if placed.wording in FIRST_AND_SECOND_PERSONS or placed.wording == "người ta" or placed.nested:
        return False
    return placed.wording in THIRD_PERSONS or (len(placed.words) > 1 and placed.words[-1] in DEMONSTRATIVES)


def _is_pronoun(placed: Placed) -> bool:
    closed = placed.wording in FIRST_AND_SECOND_PERSONS or placed.wording in THIRD_PERSONS
    return closed or (placed.words[0] in KIN_TERMS and all(word in DEMONSTRATIVES for word in placed.words[1:]))


def _is_equated(layout: Layout, placed: Placed) -> bool:
    """It stands beside its own name, or is said to be it: `vợ ông là bà Hoa`, `vợ ông, bà Hoa`."""
    pairs = [(placed.earlier, placed), (placed, placed.later)]
    for left, right in pairs:
        if left is None or right is None or layout.sentence(left) != layout.sentence(right):
            continue
        other = left if right is placed else right
        if other.mention.kind == "attribute" or (other is right and not other.holds_name):
            continue
        if right.tokens.start - left.tokens.stop > _LONGEST_COPULA:
            continue
        between = layout.words(left.tokens.stop, right.tokens.start)
        if between == [","] and _is_pronoun(placed):  # `Theo ông Nam, ông sẽ về`
            continue
        if _COPULAS.intersection(between) or not any(word[0].isalnum() for word in between):
            return True
    return False


def _is_description_in_use(layout: Layout, placed: Placed) -> bool:
    """It brings someone in (`một người đàn ông`), or goes on after its span ends."""
    if _is_pronoun(placed) or placed.words[-1] in DEMONSTRATIVES:
        return False
    following = layout.words(placed.tokens.stop, placed.tokens.stop + 2)
    has_age = following[1:] == ["tuổi"]
    return placed.words[0] == "một" or (not placed.nested and (has_age or _precedes(layout, placed, _MODIFIERS)))


def _is_modest_plural(layout: Layout, placed: Placed) -> bool:
    """`chúng tôi` from one speaker."""
    return placed.wording in COLLECTIVE_PRONOUNS and layout.document.entities[placed.entity].type == "person"


def _follows(layout: Layout, placed: Placed, cues: frozenset[str]) -> bool:
    before = layout.words(placed.tokens.start - 2, placed.tokens.start)
    return " ".join(before) in cues or " ".join(before[-1:]) in cues


def _precedes(layout: Layout, placed: Placed, cues: frozenset[str]) -> bool:
    after = layout.words(placed.tokens.stop, placed.tokens.stop + 2)
    return " ".join(after) in cues or " ".join(after[:1]) in cues
