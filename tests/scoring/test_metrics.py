import json
import random
from itertools import combinations, permutations

import pytest
from hypothesis import given
from hypothesis import strategies as st

import vietcoref
from vietcoref import Relation, scoring
from vietcoref.scoring import pairing

REFERENCE_NAMES = {"bcub": "b_cubed", "ceafm": "ceaf_m", "ceafe": "ceaf_e"}

partitions = st.dictionaries(st.sampled_from("abcdefgh"), st.integers(0, 3), min_size=1).map(
    lambda owners: [{m for m in owners if owners[m] == entity} for entity in set(owners.values())]
)


@pytest.fixture(scope="session")
def metrics(lettered):
    def scored(*sides):
        sides = [side if isinstance(side, str) else " ".join(map("".join, side)) for side in sides]
        return scoring.score(*([lettered(side)] for side in sides)).metrics

    return scored


def test_the_reference_scorers_36_cases(data):
    folder = data / "formats/scorer-cases"
    expected = json.loads((folder / "expected.json").read_text())
    assert len(expected["cases"]) == 36
    for case in expected["cases"]:
        scores = scoring.score(*(vietcoref.read(folder / case[side]) for side in ("key", "response")), by_token=True)
        for name, figures in case["expected"].items():
            score = scores.metrics[REFERENCE_NAMES.get(name, name)]
            error = sum(abs(getattr(score, part) - value) for part, value in figures.items())
            assert error < expected["tolerance"], (case["id"], name)


def test_the_projection_papers_worked_example(metrics):
    scores = metrics("abc defg", "ab cd fghi")
    assert scores["muc"] == pytest.approx((0.4, 0.4, 0.4))
    assert scores["b_cubed"] == pytest.approx((0.5, 35 / 84, 5 / 11))
    assert scores["ceaf_m"] == pytest.approx((0.5, 4 / 7, 8 / 15))
    assert scores["ceaf_e"] == pytest.approx((1.3 / 3, 0.65, 0.52))
    assert scores["lea"][:2] == pytest.approx((1 / 3, 5 / 21))
    assert scores["mentions"][:2] == pytest.approx((6 / 8, 6 / 7))


def test_a_repeated_mention_earns_nothing(metrics):
    assert metrics("a bc", "a bcb b") == metrics("a bc", "a bc")
    assert metrics("ab", "ab x x")["b_cubed"].precision == 0.5


def test_a_mention_that_the_key_repeats_counts_in_each_cluster(metrics):
    scores = metrics("ab ac", "ab c")
    assert (scores["mentions"].recall, scores["muc"].recall, scores["ceaf_m"].recall) == (1, 0, 0.75)


@given(partitions, partitions)
def test_recall_agrees_with_each_definition_and_mirrors_precision(metrics, key, response):
    def links(clusters):
        return {frozenset(pair) for cluster in clusters for pair in combinations(cluster, 2)}

    def non_links(clusters):
        return links([set().union(*clusters)]) - links(clusters)

    def resolution(k):
        return len(links([k]) & links(response)) / len(links([k])) if len(k) > 1 else k in response

    size, padded = sum(map(len, key)), response + [set()] * (len(key) - len(response))
    pairings = [list(zip(key, order, strict=True)) for order in permutations(padded, len(key))]
    halves = [len(kind(key) & kind(response)) / len(kind(key)) for kind in (links, non_links) if kind(key)]
    parts = sum(len(k - set().union(*response)) + sum(bool(k & r) for r in response) for k in key)
    recalls = {
        "muc": (size - parts) / (size - len(key) or 1),
        "b_cubed": sum(len(k & r) / len(k) for k in key for m in k for r in response if m in r) / size,
        "ceaf_m": max(sum(len(k & r) for k, r in pairs) for pairs in pairings) / size,
        "ceaf_e": max(sum(2 * len(k & r) / (len(k) + len(r)) for k, r in pairs) for pairs in pairings) / len(key),
        "blanc": sum(halves) / (len(halves) or 1),
        "lea": sum(len(k) * resolution(k) for k in key) / size,
    }
    forward, backward = metrics(key, response), metrics(response, key)
    assert {name: forward[name].recall for name in recalls} == pytest.approx(recalls)
    del recalls["blanc"]  # which kinds of pair it counts depends on the key alone
    assert {name: backward[name].precision for name in recalls} == pytest.approx(recalls)


def test_a_books_clusters_pair_as_well_as_a_full_table_would(monkeypatch):
    draw = random.Random(0)
    similarity = {(draw.randrange(700), draw.randrange(600)): 2 / draw.randint(2, 9) for _ in range(2500)}
    sparse = pairing.best_pairs(similarity)
    monkeypatch.setattr(pairing, "_LARGEST_TABLE", 10**9)
    assert sum(map(similarity.get, sparse)) == pytest.approx(sum(map(similarity.get, pairing.best_pairs(similarity))))
    assert len(dict(sparse)) == len({response for _, response in sparse}) == len(sparse)


def test_relations_are_compared_between_paired_entities(lettered):
    key = (Relation("PERSONAL-SOCIAL", 0, 1), Relation("LOCATED", 0, 2), Relation("LOCATED", 1, 2))
    response = (
        Relation("PERSONAL-SOCIAL", 0, 1),  # right, as it holds both ways
        Relation("LOCATED", 0, 3),  # right
        Relation("LOCATED", 2, 3),  # on the unpaired part of a split entity
        Relation("LOCATED", 3, 1),  # backwards
    )
    sides = [lettered("abc d e", relations=key)], [lettered("d ab c e", relations=response)]
    for singletons in (True, False):
        assert scoring.score(*sides, singletons=singletons).metrics["relations"][:2] == (2 / 4, 2 / 3)


def test_relations_are_scored_only_when_both_sides_have_them(lettered):
    related, bare = lettered("a b", relations=(Relation("LOCATED", 0, 1),)), lettered("a b")
    assert "relations" not in scoring.score([related], [bare]).metrics | scoring.score([bare], [related]).metrics
    assert scoring.score([related, related], [related, bare]).metrics["relations"][:2] == (1, 0.5)
