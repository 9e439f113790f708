import shutil
import subprocess
import sys
import unicodedata
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from marking import chains_of, marked

import vietcoref
from vietcoref import Document, InputError, Mention, ModelError, scoring
from vietcoref.methods.neural.config import BUNDLED
from vietcoref.text import tokenize

LAN = "Bà Lan sống ở Huế. Bà ấy dạy toán."
NEWS = "Chị Nguyễn Thị Hòa làm việc ở Đà Nẵng.\nMẹ của chị là bà Thúy. Chị Hòa rất khỏe."


def token_chains(document):
    tokens = tokenize(document.text)
    return [[tokens.covering(mention.span) for mention in entity.mentions] for entity in document.entities]


@pytest.mark.parametrize("fast", [False, True])
def test_it_finds_who_is_who(fast):
    document = vietcoref.load(fast=fast).resolve(LAN)
    assert chains_of(document) == [["Bà Lan", "Bà ấy"], ["Huế"]]
    assert [(entity.type, entity.name) for entity in document.entities] == [("person", "Lan"), ("location", "Huế")]
    assert [mention.kind for mention in document.entities[0].mentions] == ["name", "plain"]
    assert all(0.5 < m.confidence <= 1 and 0.5 < m.link_confidence <= 1 for m, _ in document.mentions)
    assert [(r.type, r.head, r.tail, r.evidence) for r in document.relations] == [("LOCATED", 0, 1, (0, 18))]


def test_mentions_nest_and_groups_have_members(resolver):
    document = resolver.resolve("Trang và Nam là bạn học. Họ vừa kết hôn. Mẹ của Nam rất vui.")
    chains = chains_of(document)
    assert ["Mẹ của Nam"] in chains
    assert ["Nam", "Nam"] in chains
    (group,) = (entity for entity, chain in zip(document.entities, chains, strict=True) if "Họ" in chain)
    assert [document.entities[member].name for member in group.members] == ["Trang", "Nam"]


def test_their_daughter_is_not_one_of_them(resolver):
    document = resolver.resolve("Bà Mai và ông Sáu sống ở Huế. Con gái họ, chị Hà, đang sống ở Đà Nẵng.")
    (group,) = (entity for entity in document.entities if entity.mentions[-1].text == "họ")
    assert [document.entities[member].name for member in group.members] == ["Mai", "Sáu"]


@pytest.mark.parametrize("text", ["", " \n\t", "\ufeff"])
def test_empty_text_gives_an_empty_result(resolver, text):
    document = resolver.resolve(text)
    assert (document.text, document.entities, document.relations, document.labelled) == (text, (), (), True)


@pytest.mark.parametrize(
    "typed",
    [
        unicodedata.normalize("NFD", NEWS),
        NEWS.replace("Hòa", "Hoà").replace("Thúy", "Thuý").replace("Đ", "Ð"),
        "\ufeff" + NEWS.replace("\n", "\r\n").replace(" ", "\u00a0 \u200b"),
        NEWS.replace("Nguyễn Thị Hòa", "Nguyễn_Thị_Hòa").replace("làm việc", "làm_việc").replace(".", " ."),
    ],
)
def test_text_as_it_comes_gives_the_clean_texts_clusters(resolver, typed):
    document = resolver.resolve(typed)
    assert document.text == typed
    assert token_chains(document) == token_chains(resolver.resolve(NEWS))


@settings(max_examples=25)
@given(st.lists(st.one_of(st.text(max_size=8), st.sampled_from([LAN, "</s>", "\n", "😀", "\ud83d", "x" * 900]))))
def test_any_text_gives_sound_mentions(resolver, parts):
    document = resolver.rewrite("".join(parts)).document
    spans = [mention.span for mention, _ in document.mentions]
    assert len(set(spans)) == len(spans)
    assert not any(a.start < b.start < a.end < b.end for a in spans for b in spans)
    assert all(mention.text == mention.text.strip() for mention, _ in document.mentions)


def test_given_mentions_keep_their_spans_and_lose_their_grouping(resolver):
    loose = marked("{P1 Ông Trần Văn Nam} là bạn {P1 tôi}. {P2 Ông} ấy quê ở Long An. {P3 Tôi }quý ông ấy.")
    linked = resolver.resolve(loose, given_mentions=True)
    assert chains_of(linked) == [["Ông Trần Văn Nam", "Ông"], ["tôi", "Tôi "]]


@settings(max_examples=25)
@given(st.sets(st.tuples(st.integers(0, len(NEWS)), st.integers(0, len(NEWS))).filter(lambda s: s[0] < s[1])))
def test_any_given_span_survives(resolver, spans):
    document = Document(NEWS).with_clusters([Mention(*span)] for span in spans)
    assert {m.span for m, _ in resolver.resolve(document, given_mentions=True).mentions} == spans


def test_given_mentions_must_be_there(resolver):
    with pytest.raises(InputError, match="no mentions to link"):
        resolver.resolve(LAN, given_mentions=True)


def test_people_leaves_out_places(resolver):
    assert chains_of(resolver.resolve(LAN, people=True)) == [["Bà Lan", "Bà ấy"]]


def test_describe_keeps_what_the_document_says(resolver):
    stated = marked("{T1 Bà Lan} sống ở {L2* Huế}. {P3 Bà ấy} dạy toán.")
    described = resolver.describe(replace(stated, relations=None))
    assert chains_of(described) == chains_of(stated)
    assert described.entities[0].type == "thing"
    assert [(r.type, r.head, r.tail) for r in described.relations if r.head == 0] == []


def test_results_come_in_order_and_depend_on_nothing_else(resolver):
    texts = [NEWS * 20, LAN, "", NEWS, LAN]
    alone = vietcoref.load(threads=1)
    assert list(resolver.resolve_many(iter(texts))) == [alone.resolve(text) for text in texts]


def test_a_name_is_found_again_chapters_later_and_namesakes_stay_apart(resolver):
    names = [f"{family} Thị {given}" for family in ("Đỗ", "Vũ", "Hồ", "Lý") for given in ("Mai", "Cúc", "Đào", "Huệ")]
    middle = "".join(f"Bà {name} ra chợ từ sớm. Bà mua rau cho con trai. Trời mưa rất to.\n" * 8 for name in names)
    cast = "Ông Lê Văn An làm nghề dạy học. Ông Trần Văn An là thợ mộc.\n"
    text = cast + middle + "Nhiều năm sau, ông Trần Văn An qua đời. Ông Lê Văn An đến viếng."
    named = {entity.name: entity for entity in resolver.resolve(text).entities}
    for name in ("Lê Văn An", "Trần Văn An"):
        assert [m.text.lower() for m in named[name].mentions if m.kind == "name"] == [f"ông {name}".lower()] * 2


def test_the_shipped_model_scores_well_on_unseen_text(resolver, data):
    key = list(vietcoref.read(data / "corpus" / "dev.jsonl"))
    scores = scoring.score(key, resolver.resolve_many(key), singletons=False)
    assert scores.conll > 0.85
    assert scores.metrics["relations"].f1 > 0.6


@pytest.mark.parametrize("damaged", ["vietcoref.json", "tokenizer.json", "linker.onnx", "encoder-layer-0.bin"])
def test_a_broken_model_folder_is_one_clear_error(tmp_path, damaged):
    folder = shutil.copytree(BUNDLED / "fast", tmp_path / "model")
    (folder / damaged).write_bytes((folder / damaged).read_bytes()[:40])
    with pytest.raises(ModelError, match="is broken") as raised:
        vietcoref.load(folder)
    assert "\n" not in str(raised.value)


def test_resolving_needs_no_pytorch_and_prints_nothing():
    script = f"import sys, vietcoref; vietcoref.load().resolve({LAN!a}); sys.exit('torch' in sys.modules)"
    finished = subprocess.run([sys.executable, "-c", script], capture_output=True)
    assert (finished.returncode, finished.stdout, finished.stderr) == (0, b"", b"")
