import logging
import re

import pytest
import udapi

import vietcoref
from vietcoref import Document, InputError, Mention
from vietcoref.formats import WRITERS

pytestmark = pytest.mark.filterwarnings("ignore:the format has no place")


def conll(*rows, heading="(nw/tin); part 000"):
    return "\n".join([f"#begin document {heading}", *rows, "#end document\n"])


def conllu(*words):
    rows = [f"{id}\t{form}\t_\t_\t_\t_\t0\t_\t_\t{misc}" for id, form, misc in words]
    return "\n".join(["# global.Entity = eid-etype-head-other", *rows, "", ""])


def udapi_clusters(path):
    document = udapi.Document(str(path))
    return sorted(sorted("".join(word.form for word in m.words) for m in e.mentions) for e in document.coref_entities)


def squeezed(documents):
    return sorted(sorted("".join(m.text.split()) for m in e.mentions) for d in documents for e in d.entities)


@pytest.mark.parametrize("row", ["tin  0  0  {}  N  *  {}", "tin\t0\t0\t{}\t_\t{}\t", "0\t{}\t{}", "{} {}"])
def test_conll_in_its_several_layouts(read, wordings, row):
    words = [("Bà", "(3"), ("Lan", "3)"), ("#", "-"), None, ("Bà", "(3)|(4)")]
    (document,) = read("a.v4_gold_conll", conll(*(row.format(*word) if word else "" for word in words)))
    assert (document.id, document.text) == ("nw/tin", "Bà Lan #\nBà")
    assert wordings(document) == [["Bà Lan", "Bà"], ["Bà"]]


def test_conll_is_written_back_with_its_own_tokens_and_part(read):
    rows = ["tin\t2\t0\tTP.HCM\t-\t-\t-\t-\t-\t-\t*\t(0)", "tin\t2\t1\thàng_xóm\t-\t-\t-\t-\t-\t-\t*\t-", ""]
    content = conll(*rows, heading="(tin); part 002")
    assert WRITERS["conll"].render(read("a.conll", content)[0], 1) == content


def test_words_that_no_longer_fit_the_text_are_ignored():
    document = Document("Bà Lan đến", extra={"word_spans": [[[0, 6]]]})
    assert re.findall(r"\d\t(\w+)\t-", WRITERS["conll"].render(document, 1)) == ["Bà", "Lan", "đến"]


@pytest.mark.parametrize(
    ("content", "reason"),
    [
        (conll("a -", "b (1"), "line 3: a mention of 1 is opened but never closed"),
        (conll("a 1)"), "line 2: a mention of 1 is closed but was not opened"),
        (conll("a B-PER"), "line 2: the last column, 'B-PER', is not"),
        ("#begin document (a);\na -\n", "line 1: the document has no `#end document`"),
        ("a -\n", "line 1 stands outside"),
    ],
)
def test_broken_conll_is_named_by_its_line(read, content, reason):
    with pytest.raises(InputError, match=reason):
        read("a.conll", content)


def test_litbank_has_a_mention_for_each_bracket(data):
    path = data / "formats/litbank-alice.conll"
    (document,) = vietcoref.read(path)
    assert len(document.mentions) == len(re.findall(r"\(\d", path.read_text("utf-8").partition("\n")[2]))
    assert [mention.text for mention, _ in document.mentions[:3]] == ["the Rabbit-Hole", "Alice", "her sister"]


def test_conllu_with_spaced_words_multiword_tokens_and_an_empty_node(read, wordings):
    content = conllu(
        (1, "học sinh", "Entity=(e1-person-1)"),
        ("1.1", "_", "_"),
        ("2-3", "Byron's", "SpaceAfter=No"),
        (2, "Byron", "Entity=(e2-place-1)"),
        (3, "'s", "_"),
        (4, ".", "_"),
    )
    (document,) = read("a.conllu", content)
    assert (document.text, wordings(document)) == ("học sinh Byron's.", [["học sinh"], ["Byron"]])
    assert [entity.type for entity in document.entities] == ["person", "location"]


@pytest.mark.parametrize(
    ("word", "reason"), [(("1.1", "_", "Entity=(e1--1)"), "has no text"), ((2, "b", "Entity=(e1[1/2]--1)"), "discont")]
)
def test_conllu_mentions_that_no_span_can_hold_are_refused(read, word, reason):
    with pytest.raises(InputError, match=f"line 3: .*{reason}"):
        read("a.conllu", conllu((1, "a", "_"), word))


def test_udapi_reads_what_is_written(family, tmp_path, caplog):
    across = Document("Lan đến. Đức đi.").with_clusters([[Mention(0, 11)], [Mention(11, 12)], [Mention(9, 15)]])
    vietcoref.write([family, across], tmp_path / "a.conllu")
    with caplog.at_level(logging.WARNING):
        assert udapi_clusters(tmp_path / "a.conllu") == squeezed([family, across])
    assert not caplog.records


def test_gum_is_read_as_udapi_reads_it_and_written_so_that_it_does(data, tmp_path):
    for path in sorted((data / "english/gum").glob("*.conllu"))[::9]:
        (document,) = vietcoref.read(path)
        vietcoref.write(document, tmp_path / "a.conllu")
        assert squeezed([document]) == udapi_clusters(path) == udapi_clusters(tmp_path / "a.conllu")
        assert document.text.split() == " ".join(re.findall("^# text = (.*)", path.read_text("utf-8"), re.M)).split()
