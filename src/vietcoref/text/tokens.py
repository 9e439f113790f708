"""Cut text into syllables and punctuation marks: the normalised view that models read."""

import re
from bisect import bisect_left, bisect_right
from dataclasses import dataclass
from itertools import accumulate

from vietcoref.document import Span
from vietcoref.text.sentences import sentence_openers
from vietcoref.text.speech import speech_turns
from vietcoref.text.spelling import INVISIBLE, is_syllable, standard

_MARK = "\u0300-\u036f\u3099\u309a\ufe00-\ufe0f"
_TOKEN = re.compile(rf"[^\W_](?:[{INVISIBLE}]*+(?:[^\W_]|[{_MARK}]))*+|[^\s_{INVISIBLE}{_MARK}][{_MARK}]*+")
_ZERO_WIDTH_SPACE = "\u200b"
_SPACE = re.compile(r"[\s_]")
_LINE_BREAK = re.compile("[\n\r\v\f\x85\u2028\u2029]")
_NO_SPACE_BEFORE = frozenset(",.;:!?…)]”")
_NO_SPACE_AFTER = frozenset("([“")
_CLAUSE_ENDS = frozenset(",.;:!?…")
_LONGEST_NAME_IN_CAPITALS = 4


@dataclass(frozen=True, slots=True)
class Tokens:
    """Parallel lists, one item a token. Two ways of typing one text differ only in `starts` and `ends`."""

    words: list[str]
    starts: list[int]
    ends: list[int]
    spaced: list[bool]  # a space comes before it in tidy typing
    sentences: list[int]
    paragraphs: list[int]
    turns: list[int]  # 0 in narration, else the number of its quotation or line of dialogue

    def __len__(self) -> int:
        return len(self.words)

    def __getitem__(self, part: slice) -> "Tokens":
        return Tokens(*(getattr(self, name)[part] for name in self.__slots__))

    def covering(self, span: Span) -> range:
        """The tokens that `span` touches. A span of blanks gets the nearest token."""
        first = min(bisect_right(self.ends, span.start), len(self) - 1)
        return range(first, max(bisect_left(self.starts, span.end), first + 1))

    def span(self, first: int, last: int) -> Span:
        return Span(self.starts[first], self.ends[last])

    def sentence_around(self, token: int) -> range:
        sentence = self.sentences[token]
        return range(bisect_left(self.sentences, sentence), bisect_right(self.sentences, sentence))

    def sentence_spans(self) -> list[Span]:
        sentences = map(self.sentence_around, (at for at in range(len(self)) if self._is_first(at)))
        return [self.span(sentence[0], sentence[-1]) for sentence in sentences]

    def opens_sentence(self, token: int) -> bool:
        """Whether the token's place calls for a capital: first in its sentence, or in speech after a colon."""
        before = token
        while not self._is_first(before) and not self.words[before - 1][0].isalnum():
            before -= 1
        after_colon = ":" in self.words[before:token] and self.turns[token] != self.turns[before]
        return self._is_first(before) or after_colon

    def _is_first(self, token: int) -> bool:
        return token == 0 or self.sentences[token] != self.sentences[token - 1]


def tokenize(text: str) -> Tokens:
    words: list[str] = []
    starts, ends, spaced, opens_paragraph = [], [], [], []
    previous, previous_end = "", 0
    if _ZERO_WIDTH_SPACE in text:
        text = _TOKEN.sub(_part_syllables, text)
    for match in _TOKEN.finditer(text):
        word, gap = standard(match[0]), text[previous_end : match.start()]
        words.append(word)
        starts.append(match.start())
        ends.append(previous_end := match.end())
        spaced.append(_is_spaced(previous, gap, word))
        opens_paragraph.append(gap != " " and _breaks_paragraph(previous, gap, word))
        previous = word
    _calm_capitals(words, opens_paragraph)
    sentences = list(accumulate(map(int, sentence_openers(words, spaced, opens_paragraph))))
    paragraphs = list(accumulate(map(int, opens_paragraph)))
    return Tokens(words, starts, ends, spaced, sentences, paragraphs, speech_turns(words, spaced, paragraphs))


def _part_syllables(token: re.Match[str]) -> str:
    """A zero-width space is noise inside a syllable, but a space between two. The length stays the same."""
    parts = token[0].split(_ZERO_WIDTH_SPACE)
    apart = len(parts) > 1 and not is_syllable(standard(token[0])) and all(map(is_syllable, map(standard, parts)))
    return " ".join(parts) if apart else token[0]


def _is_spaced(previous: str, gap: str, word: str) -> bool:
    if word in _NO_SPACE_BEFORE or previous in _NO_SPACE_AFTER:
        return False
    if gap == " " or not previous or (previous in _CLAUSE_ENDS and word[0].isalpha()):
        return True
    return _SPACE.search(gap) is not None


def _breaks_paragraph(previous: str, gap: str, word: str) -> bool:
    """A line break does, unless it only wraps a sentence."""
    if not previous or not _LINE_BREAK.search(gap):
        return False
    return not (previous == "," or (previous[0].isalnum() and word[0].islower()))


def _calm_capitals(words: list[str], opens_paragraph: list[bool]) -> None:
    """Encoders barely know syllables in capitals, so read headlines in lower case and names in title case."""
    run: list[int] = []
    for at, word in enumerate([*words, "end"]):
        in_capitals = word.isupper()
        if run and (at == len(words) or opens_paragraph[at] or (not in_capitals and word.lower() != word.upper())):
            _calm_run(words, run)
            run = []
        if in_capitals:
            run.append(at)


def _calm_run(words: list[str], run: list[int]) -> None:
    syllables = [at for at in run if len(words[at]) > 1 and is_syllable(words[at])]
    if len(syllables) < 2 or len(syllables) * 2 < len(run):
        return
    if len(run) <= _LONGEST_NAME_IN_CAPITALS:
        for at in syllables:
            words[at] = words[at].capitalize()
    else:
        for at in run:
            words[at] = words[at].lower()
