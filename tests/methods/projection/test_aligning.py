import numpy as np
import pytest

from vietcoref import ModelError
from vietcoref.methods.projection import Aligner
from vietcoref.methods.projection.aligning import agreed

ENGLISH, VIETNAMESE = ["The", "doctor", "lives", "in", "Paris"], ["Bác sĩ", "sống", "ở", "Paris"]


def test_words_are_linked_to_their_translations(aligner):
    (links,) = aligner([(ENGLISH, VIETNAMESE)])
    assert {(1, 0), (2, 1), (3, 2), (4, 3)} <= links and len(links) <= 5


def test_words_without_pieces_and_empty_sides_are_passed_over(aligner):
    links = aligner([(["\n", "Paris"], ["\0", "", "Paris"]), ([], VIETNAMESE), (ENGLISH, []), ([], [])])
    assert links == [{(1, 2)}, set(), set(), set()]


def test_a_pair_past_512_pieces_is_aligned_to_its_end(aligner):
    numbers = [str(number) for number in range(1400, 1920)]
    (links,) = aligner([([*numbers, *ENGLISH], [*numbers, *VIETNAMESE])])
    assert (524, 523) in links
    assert sum((at, at) in links for at in range(520)) > 500


def test_a_link_must_pass_in_both_directions():
    english = np.array([[20, 0], [10, 0], [0, 20]], np.float32)
    assert list(agreed(english, np.eye(2, dtype=np.float32))) == [(0, 0), (2, 1)]


def test_a_very_long_pair_is_compared_in_stretches():
    vectors = np.random.default_rng(0).choice([-2, 2], (5000, 48)).astype(np.float32)
    assert list(agreed(vectors, vectors)) == [(at, at) for at in range(5000)]


def test_a_checkpoint_that_cannot_be_loaded_is_named(tmp_path):
    broken = Aligner(str(tmp_path))
    for _ in range(2):
        with pytest.raises(ModelError, match=r"cannot load the aligner .*name another with --aligner"):
            broken([(ENGLISH, VIETNAMESE)])


def test_a_checkpoint_cannot_run_its_own_code(tmp_path):
    (tmp_path / "config.json").write_text('{"model_type": "own", "auto_map": {"AutoConfig": "own.Config"}}')
    (tmp_path / "own.py").write_text(f"open({str(tmp_path / 'ran')!r}, 'w')")
    with pytest.raises(ModelError):
        Aligner(str(tmp_path))([(ENGLISH, VIETNAMESE)])
    assert not (tmp_path / "ran").exists()
