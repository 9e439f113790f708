import json

import pytest
from click.testing import CliRunner

from vietcoref.cli import main


@pytest.fixture
def score(tmp_path, monkeypatch):
    """Score two files, given as a name and its content."""
    monkeypatch.chdir(tmp_path)

    def scoring(files, *options):
        for name, content in files.items():
            (tmp_path / name).write_text(content, "utf-8")
        return CliRunner().invoke(main, ["score", *files, *options], catch_exceptions=False)

    return scoring


def conll(*rows):
    return "\n".join(["#begin document (a); part 000", *rows, "#end document\n"])


KEY = "#textmetadata:genre=news\n\n{M1 Lan} gặp {M2 Nam}. {M1 Cô} cười."


def test_any_two_formats_are_scored_with_the_settings_shown(score):
    files = {"key.sacr": KEY, "response.txt": "[Lan]#1 gặp [Nam]#2 . [Cô]#3 cười .\n[(1, 3)]"}
    lines = score(files, "--response-from", "indexed", "--drop-singletons", "--by", "genre").stdout.splitlines()
    rows = [line.split() for line in lines]
    assert ["CoNLL", "100.00"] in rows and ["news", "1", *["100.00"] * 8] in rows
    assert lines[-1] == "1 document: singletons dropped, all entities, exact match, pooled counts"


def test_json_gives_fractions(score):
    files = {"key.sacr": KEY, "response.sacr": KEY.replace("M2", "M1")}
    scores = json.loads(score(files, "--json", "--bootstrap", "5").stdout)
    assert list(scores)[:8] == ["mentions", "muc", "b_cubed", "ceaf_m", "ceaf_e", "blanc", "lea", "conll"]
    assert scores["muc"] == {"precision": 0.5, "recall": 1, "f1": 2 / 3, "f1_interval": [2 / 3, 2 / 3]}
    assert (scores["documents"], scores["settings"]["singletons"]) == (1, True)


def test_two_conll_files_pair_by_token_position_alone(score):
    key = conll("a 0 0 Bà (0", "a 0 1 Lan 0)", "", "a 0 0 Bà (0)")
    assert (
        json.loads(score({"a.key": key, "a.response": conll("(5", "5)", "(5)")}, "--json").stdout)["conll"]["f1"] == 1
    )
    result = score({"a.key": key, "a.response": conll("(5)", "(5)")})
    assert result.exit_code == 1
    assert result.stderr == "Error: document 'a' has 3 tokens in the key but 2 in the response\n"


def test_the_page_shows_missed_and_wrong_links(score, tmp_path):
    key = KEY.replace("Nam", "<Nam>")
    score({"key.sacr": key, "response.sacr": key.replace("M1 Cô", "M2 Cô")}, "--html", "page.html")
    page = (tmp_path / "page.html").read_text("utf-8")
    assert "<li>Missed link in chain 1: Cô → Lan</li>" in page
    assert "<li>Wrong link in chain 2: Cô → &lt;Nam&gt;</li>" in page
    assert "<Nam>" not in page
