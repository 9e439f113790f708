import unicodedata
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from vietcoref.text import reading, tokenize
from vietcoref.text.spelling import standard

CLEAN = 'Chị Hòa làm ở Đà Nẵng với Thúy.\nChị nói: "Tôi khỏe."'


def without_offsets(text):
    return replace(tokenize(text), starts=[], ends=[])


def sentences(text):
    return [text[start:end] for start, end in tokenize(text).sentence_spans()]


def spoken(text):
    tokens = tokenize(text)
    turns = {}
    for word, turn in zip(tokens.words, tokens.turns, strict=True):
        if turn and word.isalpha():
            turns.setdefault(turn, []).append(word)
    return [" ".join(words) for words in turns.values()]


@pytest.mark.parametrize(
    "typed",
    [
        unicodedata.normalize("NFD", CLEAN),
        CLEAN.replace("Hòa", "Hoà").replace("Thúy", "Thuý").replace("khỏe", "khoẻ"),
        CLEAN.replace("Đ", "Ð"),
        CLEAN.replace("\n", "\r\n\r\n"),
        CLEAN.replace(" ", "\u00a0"),
        CLEAN.replace(" ", "  "),
        CLEAN.replace(" ", " \u200b").replace("Nẵng", "Nẵ\u200bng"),
        CLEAN.replace("làm ở", "làm\u200bở"),
        CLEAN.replace("Đà Nẵng", "Đà_Nẵng").replace("Thúy.", "Thúy ."),
        CLEAN.replace("Nẵng với", "Nẵng\nvới"),
        "\ufeff" + CLEAN,
    ],
)
def test_ways_of_typing_one_text_read_the_same(typed):
    assert without_offsets(typed) == without_offsets(CLEAN)


@pytest.mark.parametrize("word", ["quý", "hoàn", "thuyền", "quả", "ngoại", "huýt", "Zoë"])
def test_right_spellings_stay(word):
    assert standard(word) == word


@given(st.text())
def test_tokens_are_in_order_and_miss_no_letter(text):
    tokens = tokenize(text)
    edges = [edge for pair in zip(tokens.starts, tokens.ends, strict=True) for edge in pair]
    assert edges == sorted(edges)
    assert all(tokens.words)
    covered = "".join(text[start:end] for start, end in zip(tokens.starts, tokens.ends, strict=True))
    assert [c for c in covered if c.isalnum()] == [c for c in text if c.isalnum()]


@pytest.mark.parametrize(
    "expected",
    [
        ["Ông sống ở TP.HCM.", "Bà ở Q. Tân Bình."],
        ["Công an mời chị P.", "Sau đó chị P. ra về."],
        ["TS. Nam gặp George W. Bush lúc 3.30 chiều."],
        ['Nam hỏi: "Ai đấy?"', "Không ai đáp... rồi cửa mở."],
        ["lan về.", "nam ở lại."],
    ],
)
def test_sentences(expected):
    assert sentences(" ".join(expected)) == expected


def test_a_sentence_ends_without_a_space():
    assert sentences("Bà có con gái.Dựa vào đó") == ["Bà có con gái.", "Dựa vào đó"]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ('Nam nói "tôi về" rồi đi. “Chào anh”, Lan đáp.', ["tôi về", "Chào anh"]),
        ("Lan hỏi:\n- Anh đi đâu?\n– Đi chợ.\nNam đi.", ["Anh đi đâu", "Đi chợ"]),
        ('Nam nói: "Tôi về\nLan ở lại.', ["Tôi về"]),
        ("Tuyến Huế - Vinh đã mở.", []),
    ],
)
def test_speech(text, expected):
    assert spoken(text) == expected


def test_capitals_are_calmed_but_acronyms_stay():
    assert tokenize("ÔNG NAM VỀ THĂM QUÊ NHÀ").words == ["ông", "nam", "về", "thăm", "quê", "nhà"]
    assert tokenize("ông LÊ VĂN SÁU ở UBND TP HCM").words == ["ông", "Lê", "Văn", "Sáu", "ở", "UBND", "TP", "HCM"]


def test_missing_diacritics_are_put_back():
    restored = reading("Ba ay song o Ha Noi va day toan cho hoc sinh cua UBND.\nTôi ra xem.")
    assert " ".join(restored.words) == "Bà ấy sống ở Hà Nội và dạy toán cho học sinh của UBND . Tôi ra xem ."


@pytest.mark.parametrize("text", ["She told him that the man had gone to the old house.", "Lan hỏi:\n- Ai ra xem?", ""])
def test_english_and_marked_text_get_no_diacritics(text):
    assert reading(text) == tokenize(text)
