import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from vietcoref.methods.projection import underthesea_words
from vietcoref.methods.projection.segmenting import segment
from vietcoref.text import tokenize


def words(text, segmenter=underthesea_words):
    tokens = tokenize(text)
    return [text[slice(*tokens.span(run[0], run[-1]))] for run in segment(tokens, range(len(tokens)), segmenter)]


@pytest.mark.parametrize("form", ["NFC", "NFD"])
def test_words_are_the_texts_own_however_it_is_typed(form):
    expected = [unicodedata.normalize(form, word) for word in ["Bác\u00a0sĩ", "ký", "hiệp định", "hoà bình", "."]]
    assert words(" ".join(expected)) == expected


def test_a_segmenter_may_join_with_underscores_move_tones_and_respell():
    assert words("nghành y hòa bình mãi mãi", lambda _: ["ngành_y", "hoà_bình", "mãi_mãi"]) == [
        *("nghành", "y", "hòa bình", "mãi mãi")
    ]


def test_without_a_segmenter_each_syllable_is_a_word():
    assert words("Bác sĩ đến.", None) == ["Bác", "sĩ", "đến", "."]


@given(st.text("Lan sĩ hoà.,_/@3\n\0😀\u0301", min_size=1, max_size=40))
def test_words_tile_any_text(text):
    tokens = tokenize(text)
    runs = segment(tokens, range(len(tokens)), underthesea_words)
    assert [at for run in runs for at in run] == list(range(len(tokens)))
