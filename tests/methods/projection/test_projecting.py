from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from vietcoref.methods.projection.projecting import project


def fates(english, vietnamese, links, *clusters):
    """`links` are `english-vietnamese` positions."""
    words = vietnamese.split()
    pairs = [tuple(map(int, link.split("-"))) for link in links.split()]
    found = project(english.split(), clusters, words, pairs)
    return [(" ".join(words[mention.words.start : mention.words.stop]), mention.fate) for mention in found]


@pytest.mark.parametrize(
    ("english", "vietnamese", "links", "mention", "expected"),
    [
        ("He sleeps", "đang ngủ", "1-1", (0, 0), ("", "unaligned")),
        ("He sleeps .", "ngủ .", "0-1 1-0", (0, 0), ("", "unaligned")),
        ("two friends", "hai người bạn", "0-0 1-2", (0, 1), ("hai người bạn", "projected")),
        ("old Tam sees Ba", "lão Tam thấy Ba già", "0-0 1-1 2-2 3-3 0-4", (0, 1), ("lão Tam", "scattered")),
        ("Nam left", "ông Nam đi", "0-1 1-2", (0, 0), ("ông Nam", "projected")),
        ("he left", "ông ấy đi", "0-0 1-2", (0, 0), ("ông ấy", "projected")),
        ("I gave him Nam", "tôi cho ông Nam", "0-0 1-1 2-2 3-3", (3, 3), ("Nam", "projected")),
        ("Nam teaches maths", "Nam dạy_toán", "0-0 0-1 1-1 2-1", (0, 0), ("Nam", "projected")),
        ("my car", "xe của tôi", "0-1 0-2 1-0", (0, 0), ("tôi", "projected")),
        ("people who helped", "người đã giúp", "0-0 1-1 2-2", (0, 2), ("người", "projected")),
        ("An , Ba and Ca", "An , Ba và Ca", "0-0 1-1 2-2 3-3 4-4", (0, 4), ("An , Ba và Ca", "projected")),
    ],
)
def test_a_mention_becomes_one_run_of_words(english, vietnamese, links, mention, expected):
    assert fates(english, vietnamese, links, [mention]) == [expected]


def test_a_possessor_stays_nested():
    found = fates("my mother", "mẹ của tôi", "0-2 1-0", [(0, 1)], [(0, 0)])
    assert found == [("mẹ của tôi", "projected"), ("tôi", "projected")]


def test_of_two_mentions_on_one_span_the_better_fit_stays():
    assert fates("his wife", "vợ", "0-0 1-0", [(0, 0)], [(0, 1)]) == [("vợ", "collided"), ("vợ", "projected")]


@given(st.sets(st.tuples(st.integers(0, 7), st.integers(0, 7)), max_size=12), st.data())
def test_kept_mentions_never_share_a_span_or_cross(links, data):
    mention = st.lists(st.integers(0, 7), min_size=2, max_size=2).map(sorted).map(tuple)
    clusters = data.draw(st.lists(st.lists(mention, max_size=3), max_size=4))
    found = project(list("abcdefgh"), clusters, ["ông", "a", "ấy", "của", ",", "b", "bà", "c"], links)
    assert len(found) == sum(map(len, clusters))
    kept = [set(mention.words) for mention in found if mention.fate in ("projected", "scattered")]
    assert all(kept) and all(a < b or b < a or a.isdisjoint(b) for a, b in combinations(kept, 2))
