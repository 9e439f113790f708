import json
import sys
import unicodedata
from dataclasses import replace

import pytest
from marking import chains_of, marked

import vietcoref
from vietcoref import Document, InputError, MissingExtraError, Projection
from vietcoref.methods.projection import Aligner, sentences

TEXT = "Ông Trần Văn Nam là hàng xóm của tôi. Ông ấy quê ở Long An."
RESOLVED = marked("{P1 Mr. Tran Van Nam} is {P2 my} neighbor. {P1 He} is from {L3 Long An}.")
SENTENCES = ["Mr. Tran Van Nam is my neighbor.", "He is from Long An."]
ALLENNLP = {
    "document": "Mr. Tran Van Nam is my neighbor . He is from Long An .".split(),  # noqa: SIM905
    "clusters": [[[0, 3], [8, 8]]],
    "top_spans": [[0, 3], [5, 5], [8, 8]],
}
CHAINS = [["Ông Trần Văn Nam", "Ông ấy"], ["tôi"], ["Long An"]]


def unused(_):
    raise AssertionError("this stage should have been skipped")


@pytest.fixture
def projection(aligner):
    def make(**stages):
        return Projection(**{"translator": unused, "english": lambda _: RESOLVED, "aligner": aligner, **stages})

    return make


def with_english(english, text=TEXT):
    return Document(text, extra={"english": english})


def test_the_five_steps(projection):
    translations = dict(zip(sentences(TEXT), SENTENCES, strict=True))
    method = projection(translator=lambda vietnamese: [translations[sentence] for sentence in vietnamese])
    resolver = vietcoref.load(method=method)
    resolved = resolver.resolve(TEXT)
    assert chains_of(resolved) == CHAINS
    assert resolved.entities[0].name == "Trần Văn Nam" and resolved.relations is not None
    assert resolver.rewrite(TEXT, style="literal").text.count("Trần Văn Nam") == 2


@pytest.mark.parametrize("stages", [{}, {"segmenter": None}])
def test_given_sentences_skip_the_translator(projection, stages):
    assert chains_of(projection(**stages).resolve(with_english({"sentences": SENTENCES}))) == CHAINS


def test_allennlps_output_skips_the_resolver_too(projection):
    assert chains_of(projection(english=unused).resolve(with_english(ALLENNLP))) == CHAINS[:1]


def test_offsets_are_into_the_text_as_it_was_typed(projection):
    def retype(text):
        return unicodedata.normalize("NFD", text).replace(" ", "\u00a0 ")

    resolved = projection().resolve(with_english({"sentences": SENTENCES}, retype(TEXT)))
    assert chains_of(resolved) == [list(map(retype, chain)) for chain in CHAINS]


def test_given_mentions_keep_their_spans(projection):
    given = marked("Ông {P1 Trần Văn Nam} là {P2 hàng xóm của tôi}. {P3 Ông ấy} quê ở Long An.")
    resolver = vietcoref.load(method=projection())
    linked = resolver.resolve(replace(given, extra={"english": ALLENNLP}), given_mentions=True)
    assert chains_of(linked) == [["Trần Văn Nam", "Ông ấy"], ["hàng xóm của tôi"]]


def test_kept_stages_show_each_step_and_can_be_run_again(projection):
    resolved = projection(keep_stages=True).resolve(with_english({"sentences": SENTENCES}))
    english, stages = json.loads(json.dumps([resolved.extra["english"], resolved.extra["projection"]]))
    links = [(english["document"][source], stages["words"][target]) for source, target in stages["links"]]
    assert ("neighbor", "hàng xóm") in links
    assert {"cluster": 0, "english": "He", "fate": "projected", "start": 38, "end": 44} in stages["mentions"]
    assert chains_of(projection(english=unused).resolve(with_english(english))) == CHAINS


def test_a_model_folder_can_be_the_english_resolver(projection, resolver):
    """With the text as its own translation, the bundled model's entities come back as they went."""
    text = "Trần Văn Nam sống ở Huế. Nam dạy toán."
    method = projection(translator=list, english=resolver.resolve, segmenter=None)
    assert chains_of(method.resolve(Document(text))) == chains_of(resolver.resolve(text)) != []


def test_texts_and_translations_may_be_empty(projection, resolver):
    assert projection().resolve(Document(" \n")).entities == ()
    assert projection(english=resolver.resolve).resolve(with_english({"sentences": ["", " "]})).entities == ()


@pytest.mark.parametrize(
    ("english", "message"),
    [
        ("Mr. Nam is my neighbor.", "must be a JSON object"),
        ({}, "needs `sentences`"),
        ({"sentences": SENTENCES[:1]}, "has 1 sentences, but the text has 2; `vietcoref sentences`"),
        ({"sentences": [1, 2]}, "list of strings"),
        ({"document": ["He"]}, "both `document` and `clusters`"),
        ({**ALLENNLP, "clusters": [[[0, 14]]]}, r"holds \[0, 14\]"),
        ({**ALLENNLP, "clusters": [[[3, 0]]]}, r"holds \[3, 0\]"),
        ({**ALLENNLP, "clusters": [[0, 3]]}, "holds 0"),
    ],
)
def test_a_faulty_english_field_is_named(projection, english, message):
    with pytest.raises(InputError, match=message):
        projection().resolve(with_english(english))


def test_a_missing_extra_says_what_to_install(projection, monkeypatch):
    monkeypatch.setitem(sys.modules, "transformers", None)
    with pytest.raises(MissingExtraError, match=r"\[projection\]"):
        projection(aligner=Aligner()).resolve(with_english(ALLENNLP))
