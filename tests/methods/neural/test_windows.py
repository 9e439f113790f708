from dataclasses import replace

from hypothesis import given
from hypothesis import strategies as st

from vietcoref.methods.neural.config import BUNDLED
from vietcoref.methods.neural.model import read_windower
from vietcoref.text import tokenize

WINDOWER = read_windower(BUNDLED / "default")
WINDOWER.config = replace(WINDOWER.config, window=40, context_before=8, context_after=4)
WORDS = st.sampled_from(["Lan", "về", "nhà", "Kopaszewski", ".", ",", "\n", "\x07", "ﷺ" * 30, "</s>"])


@given(st.lists(WORDS, max_size=200))
def test_windows_fit_and_their_cores_tile_the_text(words):
    tokens = tokenize(" ".join(words))
    windows = list(WINDOWER.cut(tokens))
    assert [token for window in windows for token in window.core] == list(range(len(tokens)))
    for window in windows:
        assert len(window.pieces) <= 40
        assert window.view.start <= window.core.start < window.core.stop <= window.view.stop
        assert len(window.anchors) == len(window.view)
        assert 0 < window.anchors.min() <= window.anchors.max() < len(window.pieces) - 1


def test_anchors_hold_each_words_own_pieces():
    tokens = tokenize("Lan gặp Kopaszewski, rồi về.\nNam </s> ngủ. " * 9)
    for window in WINDOWER.cut(tokens):
        for token in window.core:
            first, last = window.anchors[token - window.view.start]
            assert tokens.words[token] in WINDOWER.tokenizer.decode(window.pieces[first : last + 1].tolist())
