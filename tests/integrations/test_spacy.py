import pickle
import subprocess
import sys
import unicodedata

import pytest
import spacy
from spacy.tokens import Doc, DocBin

from vietcoref import InputError

TEXT = "Ông Lê Văn Sáu là giám đốc Công ty Minh Phát. Ông sống ở Huế với mẹ của ông."
TEXTS = [
    TEXT,
    "",
    "🙂  " + unicodedata.normalize("NFD", TEXT),
    "Bà Lan sống ở Huế.\nBà ấy dạy toán. " * 20,
    "Trời mưa.",
]


@pytest.fixture(scope="module", params=["vi", "xx"])
def nlp(request):
    nlp = spacy.blank(request.param)
    nlp.add_pipe("vietcoref")
    return nlp


def clusters(doc):
    return {key: (group.attrs, [(s.start, s.end, s.label_) for s in group]) for key, group in doc.spans.items()}


def test_the_entry_point_needs_no_import():
    program = f"import spacy; nlp = spacy.blank('xx'); nlp.add_pipe('vietcoref'); print(*nlp({TEXT!a}).spans)"
    assert b"coref_clusters_1" in subprocess.run([sys.executable, "-c", program], capture_output=True).stdout


@pytest.mark.parametrize("text", [TEXTS[0], TEXTS[2]], ids=["plain", "emoji and NFD"])
def test_clusters_are_the_librarys_chains_widened_to_tokens(nlp, resolver, text):
    doc, expected = nlp(text), resolver.resolve(text)
    assert doc._.coref == expected
    assert doc._.coref_rewritten.text == resolver.rewrite(text).text
    chains = [at for at, entity in enumerate(expected.entities) if len(entity.mentions) > 1]
    assert [group.attrs["entity"] for group in doc.spans.values()] == chains != []
    assert list(doc.spans) == [f"coref_clusters_{number + 1}" for number in range(len(chains))]
    for group in doc.spans.values():
        mentions = expected.entities[group.attrs["entity"]].mentions
        for span, mention in zip(group, mentions, strict=True):
            assert span.start_char <= mention.start < span[0].idx + len(span[0])
            assert span[-1].idx < mention.end <= span.end_char


def test_mentions_inside_one_token_make_one_span_and_no_cluster(nlp):
    whole = Doc(nlp.vocab, words=[TEXT], spaces=[False])
    doc = nlp.get_pipe("vietcoref")(whole)
    assert doc._.coref.entities
    assert not doc.spans


def test_pipe_keeps_the_order_and_the_results(nlp):
    expected = [(doc.text, clusters(doc)) for doc in map(nlp, TEXTS)]
    assert [(doc.text, clusters(doc)) for doc in nlp.pipe(TEXTS)] == expected
    assert [at for _, at in nlp.pipe(zip(TEXTS, range(5), strict=True), as_tuples=True)] == list(range(5))


def test_pipe_in_child_processes_after_the_parent_has_worked():
    program = f"""
import spacy
nlp = spacy.blank("xx")
nlp.add_pipe("vietcoref")
expected = [doc._.coref for doc in nlp.pipe({TEXTS!a})]
assert [doc._.coref for doc in nlp.pipe({TEXTS!a}, n_process=2, batch_size=2)] == expected
"""
    subprocess.run([sys.executable, "-c", program], check=True, timeout=120)


def test_results_survive_docbin(nlp):
    docs = list(nlp.pipe(TEXTS))
    for keeps_all in (False, True):
        stored = DocBin(docs=docs, store_user_data=keeps_all).to_bytes()
        loaded = list(DocBin().from_bytes(stored).get_docs(spacy.blank("xx").vocab))
        assert list(map(clusters, loaded)) == list(map(clusters, docs))
        assert [doc._.coref for doc in loaded] == [doc._.coref if keeps_all else None for doc in docs]


def test_options_survive_saving_and_pickling(tmp_path, resolver):
    nlp = spacy.blank("xx")
    nlp.add_pipe("vietcoref", config={"people": True, "singletons": True})
    nlp.to_disk(tmp_path)
    expected = resolver.resolve(TEXT, people=True)
    for copy in (spacy.load(tmp_path), pickle.loads(pickle.dumps(nlp))):
        doc = copy(TEXT)
        assert doc._.coref == expected
        assert len(doc.spans) == len(expected.entities)


def test_a_second_run_replaces_clusters_and_leaves_other_spans(nlp):
    doc = nlp.make_doc(TEXT)
    doc.spans["coref_clusters_99"] = doc.spans["mine"] = [doc[:1]]
    assert set(nlp(doc).spans) == {"mine", *nlp(TEXT).spans}


def test_a_bad_option_fails_when_the_pipe_is_added():
    with pytest.raises(InputError, match="threads"):
        spacy.blank("xx").add_pipe("vietcoref", config={"threads": 0})
