import unicodedata
from dataclasses import replace

import pytest

from vietcoref import Document, Entity, InputError, Mention, scoring
from vietcoref.scoring.comparison import faults
from vietcoref.scoring.matching import matched


def marked(text, *clusters):
    return Document(text).with_clusters([Mention(text.index(m), text.index(m) + len(m)) for m in c] for c in clusters)


def test_counts_are_pooled_unless_the_mean_over_documents_is_asked_for(lettered):
    key, response = [lettered("ab"), lettered("abcde"), lettered("a")], [lettered("abc"), lettered("ab"), lettered("a")]
    assert scoring.score(key, response).metrics["muc"][:2] == (2 / 3, 2 / 5)
    assert scoring.score(key, response, average="documents").metrics["muc"] == pytest.approx((0.75, 0.625, 15 / 22))


def test_singletons_are_kept_unless_dropped(lettered):
    sides = [lettered("ab c")], [lettered("ab d")]
    assert scoring.score(*sides).metrics["b_cubed"].f1 == pytest.approx(2 / 3)
    assert scoring.score(*sides, singletons=False).conll == 1


def test_people_leaves_out_places(lettered):
    key = lettered("ab")
    response = replace(key, entities=(*key.entities, Entity((Mention(4, 5), Mention(6, 7)), "location")))
    assert scoring.score([key], [response]).conll < scoring.score([key], [response], people=True).conll == 1


def test_a_partial_match_is_one_to_one_and_exact_ones_come_first():
    text = "Anh Nam đến. Ông ấy gặp mẹ của Lan."
    key = marked(text, ["Anh Nam", "Ông"], ["Lan"])
    response = marked(text, ["Nam", "Ông ấy"], ["Lan"], ["mẹ của Lan"], ["Ông ấy gặp"])
    assert scoring.score([key], [response]).metrics["muc"].f1 == 0
    partial = scoring.score([key], [response], match="partial").metrics
    assert (partial["muc"].f1, partial["mentions"][:2]) == (1, (3 / 5, 1))


def test_a_breakdown_scores_each_value_on_its_own(lettered):
    key = [lettered("ab", genre="news"), lettered("ab", genre="court"), lettered("ab")]
    groups = scoring.score(key, [lettered("ab"), lettered("cd"), lettered("ab")], by="genre").groups
    assert {name: (group.documents, group.conll) for name, group in groups.items()} == {
        "(none)": (1, 1),
        "court": (1, 0),
        "news": (1, 1),
    }
    with pytest.raises(InputError, match="no document of the key has the field 'gnere'"):
        scoring.score(key, key, by="gnere")


def test_an_interval_is_repeatable_and_as_wide_as_theory_says(lettered):
    key, response = [lettered("ab")] * 100, [lettered("ab"), lettered("cd")] * 50
    intervals = scoring.score(key, response, bootstrap=500).intervals
    assert intervals["conll"] == pytest.approx((0.5 - 1.96 * 0.05, 0.5 + 1.96 * 0.05), abs=0.02)
    assert intervals == scoring.score(key, response, bootstrap=500).intervals


@pytest.mark.parametrize(
    ("key_ids", "response_ids", "order"),
    [
        ([1, 2, 3], ["3", "1", "2"], [2, 0, 1]),
        (["a"], ["b"], [0]),
        ([7, 7], [7, 7], [0, 1]),
        (["a", "b"], [None, None], [0, 1]),
    ],
)
def test_documents_pair_by_id_or_else_by_position(lettered, key_ids, response_ids, order):
    clusters = ["ab", "cd", "ef"]
    key = [lettered(clusters[at], id) for at, id in enumerate(key_ids)]
    response = [lettered(clusters[at], id) for at, id in zip(order, response_ids, strict=True)]
    assert scoring.score(key, response).conll == 1


def test_a_missing_document_is_named(lettered):
    one, both = [lettered("ab", "x")], [lettered("ab", "x"), lettered("ab", "y")]
    with pytest.raises(InputError, match="document 'y' of the key is missing from the response"):
        scoring.score(both, one)
    with pytest.raises(InputError, match="document 'y' of the response is missing from the key"):
        scoring.score(one, both)
    with pytest.raises(InputError, match="'x' of the response has no entities field"):
        scoring.score(one, [Document(one[0].text, id="x")])
    with pytest.raises(InputError, match="the key has no documents"):
        scoring.score([], [])


def test_spacing_and_the_way_marks_are_typed_do_not_make_another_text():
    late = unicodedata.normalize("NFD", "Chị_Hoà")
    key = marked("Chị Hòa đến.\nCô ấy cười.", ["Chị Hòa", "Cô ấy "])
    assert scoring.score([key], [marked(f" {late} đến . Cô  ấy cười .", [late, "Cô  ấy"])]).conll == 1


@pytest.mark.parametrize(("text", "reason"), [("Lan đi.", "'Lan đi.' for 'Lan đến.'"), ("Lan đền.", "diacritics")])
def test_another_text_is_named(text, reason):
    with pytest.raises(InputError, match=f"document 'x' has another text in the response: .*{reason}"):
        scoring.score([replace(marked("Lan đến."), id="x")], [marked(text)])


def test_the_marked_links_are_those_that_muc_counts(lettered):
    pair = matched(lettered("abc defg"), lettered("ab cd fghi"), scoring.Settings())
    missed = faults(pair.key, pair.key_places, pair.response_places, singletons=True)
    wrong = faults(pair.response, pair.response_places, pair.key_places, singletons=True)
    assert [(f.mention.text, f.antecedent.text, f.is_absent) for f in missed + wrong] == [
        ("c", "b", False),
        ("e", "d", True),
        ("f", "e", False),
        ("d", "c", False),
        ("h", "g", True),
        ("i", "h", True),
    ]
