import csv
import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

import vietcoref
from vietcoref import Document, InputError, Mention
from vietcoref.formats.cells import plain_cell, safe_cell

NEIGHBOUR = "Ông Trần Văn Nam là hàng xóm. Ông ấy ở Hòa Bình."
WORDS = list(enumerate(["Ông", "Trần_Văn_Nam", "là", "hàng_xóm", ".", "Ông", "ấy", "ở", "Hoà_Bình", "."]))


def paper(text=NEIGHBOUR, words=WORDS, label="[[(0, 1), (5, 5)], [(8, 8)]]"):
    return f'original_text,tokenized_text,label\n"{text}","{words}","{label}"\n'


@pytest.mark.parametrize(
    "content",
    [
        'id,text,genre\n7,"Lan đến, rồi đi",news\n',
        "id;text;genre\r\n7;Lan đến, rồi đi;news\r\n;;\r\n",
        "id\ttext\tgenre\n\n7\tLan đến, rồi đi\tnews\t\n",
        'Tin tức, 2024\n,,\n ID ,Text,genre,\n7,"Lan đến, rồi đi",news,\n',
        'sep=;\n"id";"TEXT";"genre"\n7;Lan đến, rồi đi;news',
        'id, text, genre\n7, "Lan đến, rồi đi", news\nid, text, genre\n',
    ],
)
def test_a_table_reads_the_same_however_it_was_saved(read, content):
    assert read("a.csv", content) == [Document("Lan đến, rồi đi", id="7", extra={"genre": "news"})]


def test_labels_are_found_under_a_header_in_capitals(read, wordings):
    (document,) = read("a.tsv", 'TEXT\tENTITIES\nLan đến\t[{"mentions": [{"start": 0, "end": 3}]}]\n')
    assert wordings(document) == [["Lan"]]


def test_a_lone_column_keeps_its_commas(read):
    assert [d.text for d in read("a.csv", "Nội dung\nLan đến, rồi đi\n", text_field="nội dung")] == ["Lan đến, rồi đi"]


@pytest.mark.parametrize(
    ("content", "reason"),
    [
        ("id,body\n1,Lan\n", "no header has 'text'; the first line is 'id,body'.*--text-field"),
        ("id,text\n1,Lan\n2,Lan đến, rồi đi\n", "line 3: the row has 3 cells but the header 2"),
        ('id\ttext\n1\t"Chào", Lan nói\n', "line 2: a stray quotation mark"),
        ('id,text\n1,"Chào\n2,Lan\n', "line 2: a stray quotation mark, up to line 3"),
        ("id,text\n1,Lan\nTotal: 1\n", "line 3: the row ends before its 'text' cell"),
        ("text,Text\na,b\n", "two columns are named 'text'"),
    ],
)
def test_an_ambiguous_table_is_refused(read, content, reason):
    with pytest.raises(InputError, match=reason):
        read("a.csv", content)


def test_no_written_cell_is_a_formula(tmp_path):
    documents = [Document(text, id="@a", extra={"=b": "+c"}) for text in ["=1+1", "- Chào!", "\t=2", " =3", "a;=4"]]
    vietcoref.write(documents, tmp_path / "a.csv")
    with (tmp_path / "a.csv").open(encoding="utf-8-sig", newline="") as file:
        assert not [cell for row in csv.reader(file) for cell in row if cell.lstrip()[0] in "=+-@"]
    assert list(vietcoref.read(tmp_path / "a.csv")) == documents


@given(st.text("'=-+@ \t1a."))
def test_the_guard_comes_off_again(value):
    assert plain_cell(safe_cell(value)) == value


@pytest.mark.parametrize("form", ["NFC", "NFD"])
def test_word_csv_is_known_by_its_header_and_points_into_the_original(read, wordings, form):
    (document,) = read("a.csv", paper(unicodedata.normalize(form, NEIGHBOUR)))
    found = [[unicodedata.normalize("NFC", text) for text in cluster] for cluster in wordings(document)]
    assert found == [["Ông Trần Văn Nam", "Ông"], ["Hòa Bình"]]
    assert all(unicodedata.is_normalized(form, mention.text) for mention, _ in document.mentions)


def test_word_csv_keeps_its_words_unless_a_mention_cuts_one(read, tmp_path):
    (document,) = read("a.csv", paper())
    vietcoref.write([document, document.with_clusters([[Mention(13, 16)]])], tmp_path / "b.csv", "word-csv")
    with (tmp_path / "b.csv").open(encoding="utf-8-sig", newline="") as file:
        whole, cut = csv.DictReader(file)
    assert whole["label"] == "[[(0, 1), (5, 5)], [(8, 8)]]"
    assert "(1, 'Trần_Văn_Nam')" in whole["tokenized_text"]
    assert "(1, 'Trần_Văn'), (2, 'Nam')" in cut["tokenized_text"]


@pytest.mark.parametrize(
    ("content", "reason"),
    [
        (paper(label="[[(0, 10)]]"), r"\(0, 10\) is not a first and last word"),
        (paper(label="[[(3, 1)]]"), r"\(3, 1\) is not a first and last word"),
        (paper(label="[[(0, 0 + 1)]]"), "is not a list like"),
        (paper(words="[(0, 'Ông'.upper())]"), "tokenized_text is not a list"),
        (paper(words=WORDS[:-2]), "ends before 'Hòa Bình.'"),
        (paper(text=NEIGHBOUR.replace("Nam", "Sáu")), "word 1 is 'Trần_Văn_Nam', but"),
    ],
    ids=range(6),
)
def test_a_bad_word_csv_row_says_why(read, content, reason):
    with pytest.raises(InputError, match=f"line 2: .*{reason}"):
        read("a.csv", content)
