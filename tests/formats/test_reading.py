import json
import unicodedata

import pytest

import vietcoref
from vietcoref import InputError
from vietcoref.document import MAX_CHARACTERS

TEXT = "Bà Lan sống ở Huế.\r\nBà ấy dạy toán.\r\n"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be"])
def test_a_byte_order_mark_names_the_encoding_and_line_ends_stay(read, encoding):
    (document,) = read("tin.txt", f"\ufeff{TEXT}".encode(encoding))
    assert (document.id, document.text, document.labelled) == ("tin", TEXT, False)


def test_another_encoding_is_refused_until_it_is_named(read):
    content = "Xin\nchào bà".encode("cp1258")
    with pytest.raises(InputError, match=r"tin\.txt: line 2 is not utf-8 text.*--encoding"):
        read("tin.txt", content)
    assert read("tin.txt", content, encoding="cp1258")[0].text == "Xin\nchào bà"


@pytest.mark.parametrize("name", ["a.txt", "a.jsonl", "a.csv", "a.docx"])
def test_a_binary_file_is_refused(read, name):
    with pytest.raises(InputError, match="binary"):
        read(name, b"PK\x03\x04\x14\x00\x00\x00")


def test_a_text_may_reach_the_limit_but_not_pass_it(read):
    assert len(read("a.txt", "a" * MAX_CHARACTERS)[0].text) == MAX_CHARACTERS
    with pytest.raises(InputError, match="limit of 5,000,000"):
        read("a.txt", "a" * (MAX_CHARACTERS + 1))


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ('{"text": ', "not JSON"),
        ("[" * 100_000, "nests too deep"),
        ('"Lan"', "must be a JSON object"),
        ('{"body": "Lan"}', r"no 'text'.*\(body\) with --text-field"),
        ('{"text": 3}', "must be a string"),
        ('{"text": "Lan", "entities": [{"mentions": [{"start": 0, "end": 9}]}]}', "outside the text"),
        ('{"text": "Lan", "entities": [{"id": 1, "start_offset": 0, "end_offset": 3}]}', "--from doccano"),
        ('{"text": "Lan", "format_version": 2}', "newer"),
    ],
    ids=lambda value: value[:20],
)
def test_a_bad_record_is_named_by_its_line(read, line, reason):
    with pytest.raises(InputError, match=rf"a\.jsonl, line 3: .*{reason}"):
        read("a.jsonl", f'{{"text": "a"}}\n\n{line}\n')


def test_another_text_field_loses_no_field(read):
    (document,) = read("a.jsonl", json.dumps({"body": "Lan", "text": "title", "year": 1}), text_field="body")
    assert (document.text, document.extra) == ("Lan", {"body": "Lan", "original_text": "title", "year": 1})


def test_json_holds_one_document_or_a_list(read):
    assert [d.text for d in read("a.json", '{\n"text": "a"}')] == ["a"]
    assert [d.text for d in read("a.json", '[{"text": "a"}, {"text": "b"}]')] == ["a", "b"]
    with pytest.raises(InputError, match="item 2"):
        read("a.json", '[{"text": "a"}, {}]')


def test_json_as_pandas_writes_it(read):
    record = {"id": 7.0, "text": "Lan", "entities": [{"mentions": [{"start": 0.0, "end": 3.0}]}]}
    (document,) = read("a.jsonl", json.dumps([record], indent=1))
    assert (repr(document.id), document.entities[0].mentions[0].text) == ("7", "Lan")


@pytest.mark.parametrize(
    ("format", "entity"),
    [
        ("jsonl", {"mentions": [{"start": 7, "end": 10}]}),
        ("jsonl", {"mentions": [{"start": 7, "end": 10, "text": "Lan"}]}),
        ("doccano", {"id": 1, "start_offset": 7, "end_offset": 10}),
    ],
)
def test_offsets_counted_before_the_text_was_decomposed_are_refused(read, format, entity):
    record = {"text": unicodedata.normalize("NFD", "Mẹ của Lan đến."), "entities": [entity]}
    with pytest.raises(InputError, match="normalise the text to NFC"):
        read("a", json.dumps(record), format)


def test_half_an_emoji_passes_through_json(read, tmp_path):
    documents = read("a.jsonl", '{"text": "Lan \\ud83d"}')
    vietcoref.write(documents, tmp_path / "b.jsonl")
    assert list(vietcoref.read(tmp_path / "b.jsonl")) == documents


@pytest.mark.parametrize(
    ("content", "text"),
    [('{"text": "Lan"}\n', "Lan"), ("#begin document (a);\nLan (0)\n#end document\n", "Lan"), ("{Lan}", "{Lan}")],
)
def test_an_unknown_extension_is_told_by_its_opening(read, content, text):
    assert read("a.key", content)[0].text == text


def test_a_folder_gives_its_known_files_in_order(tmp_path):
    for name in ["b.txt", "a/b.txt", ".hidden/c.txt", "picture.png"]:
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text("{M1 Lan}")
    assert [(d.id, d.text) for d in vietcoref.read(tmp_path)] == [("a/b", "{M1 Lan}"), ("b", "{M1 Lan}")]
    assert [d.text for d in vietcoref.read(tmp_path / "a", "sacr")] == ["Lan"]


def test_a_missing_file_or_format_is_refused_at_once(tmp_path):
    with pytest.raises(InputError, match="no such file"):
        vietcoref.read(tmp_path / "a.txt")
    with pytest.raises(InputError, match="cannot read 'brat'"):
        vietcoref.read(tmp_path, "brat")
    with pytest.raises(InputError, match=r"cannot tell a format from the name 'a\.xlsx'"):
        vietcoref.write([], tmp_path / "a.xlsx")
