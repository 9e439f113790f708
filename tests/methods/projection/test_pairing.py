import pytest
from hypothesis import given
from hypothesis import strategies as st

from vietcoref import InputError
from vietcoref.methods.projection.pairing import pair_sentences
from vietcoref.text import tokenize


def paired(vietnamese, english):
    words = english.split()
    pairs = pair_sentences(tokenize(vietnamese), words)
    return [(list(pair.vietnamese), " ".join(words[pair.english.start : pair.english.stop])) for pair in pairs]


def test_a_title_with_a_full_stop_ends_no_sentence():
    vietnamese = "Tôi gặp ông Trần Văn Nam ở chợ. Ông Nam quê ở Long An."
    english = ["I met Mr . Tran Van Nam at the market .", "Mr . Nam is from Long An ."]
    assert paired(vietnamese, " ".join(english)) == [([0], english[0]), ([1], english[1])]


def test_a_sentence_that_was_split_gets_both_halves():
    english = ["Lan has taught maths in Hue since 2010 . Her husband farms .", "Nam went back to Hanoi ."]
    vietnamese = "Lan dạy toán ở Huế từ năm 2010, còn chồng cô làm ruộng. Nam về Hà Nội."
    assert paired(vietnamese, " ".join(english)) == [([0], english[0]), ([1], english[1])]


def test_sentences_that_were_joined_stay_together():
    english = ["It rained all night and the wind blew hard .", "Nam went back to Hanoi ."]
    vietnamese = "Trời mưa suốt đêm. Gió thổi mạnh. Nam về Hà Nội."
    assert paired(vietnamese, " ".join(english)) == [([0, 1], english[0]), ([2], english[1])]


def test_a_long_text_does_not_drift():
    vietnamese = "".join(f"Lan mua {at} quả cam{' rất ngọt' * (at % 4)}. " for at in range(400))
    english = [f"Lan bought {at} {'very sweet ' * (at % 4)}oranges ." for at in range(400)]
    assert paired(vietnamese, " ".join(english)) == [([at], sentence) for at, sentence in enumerate(english)]


def test_english_of_another_length_is_refused():
    with pytest.raises(InputError, match="cannot translate"):
        paired("Lan dạy toán ở Huế. " * 20, "Lan teaches .")


@given(st.lists(st.sampled_from(["Lan", "đi", ".", "?", "\n"]), max_size=20), st.lists(st.text('A b."', max_size=3)))
def test_pairs_tile_both_texts(vietnamese, english):
    tokens = tokenize(" ".join(["Lan", *vietnamese]))
    pairs = pair_sentences(tokens, english[:30])
    assert [at for pair in pairs for at in pair.vietnamese] == sorted(set(tokens.sentences))
    assert [at for pair in pairs for at in pair.english] == list(range(len(english[:30])))
