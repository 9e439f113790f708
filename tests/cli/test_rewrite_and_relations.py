import json

import networkx
from click.testing import CliRunner

from vietcoref.cli import main

LAN = "Bà Nguyễn Thị Lan sống ở Huế. Bà ấy dạy toán.\n"
REWRITTEN = "Bà Nguyễn Thị Lan sống ở Huế. Bà Nguyễn Thị Lan dạy toán.\n"


def run(*arguments, input=LAN):
    return CliRunner().invoke(main, list(map(str, arguments)), input, catch_exceptions=False)


def test_rewrite_prints_the_text_alone():
    assert run("rewrite").stdout == REWRITTEN


def test_edits_lead_from_the_original_to_the_rewritten_text():
    record = json.loads(run("rewrite", "--to", "jsonl").stdout)
    assert (record["text"], record["rewritten"]) == (LAN, REWRITTEN)
    assert record["edits"] == [{"start": 30, "end": 35, "replacement": "Bà Nguyễn Thị Lan", "entity": 0}]


def test_resolving_again_drops_the_old_rewriting():
    again = run("resolve", "--from", "jsonl", "--to", "jsonl", input=run("rewrite", "--to", "jsonl").stdout)
    assert "edits" not in json.loads(again.stdout)


def test_relations_prints_a_table_with_the_evidence():
    _, relation, evidence = run("relations").stdout.splitlines()
    assert relation.split()[:5] == ["Nguyễn", "Thị", "Lan", "LOCATED", "Huế"]
    assert evidence.strip() == "Bà Nguyễn Thị Lan sống ở Huế."


def test_documents_share_nodes_only_when_merged(tmp_path):
    for name in "ab":
        (tmp_path / f"{name}.txt").write_text(LAN, "utf-8")
    for options, documents in (([], ["a", "a", "b", "b"]), (["--merge"], ["a | b", "a | b"])):
        run("relations", tmp_path / "a.txt", tmp_path / "b.txt", "-o", tmp_path / "out.graphml", *options)
        graph = networkx.read_graphml(tmp_path / "out.graphml")
        assert [document for _, document in graph.nodes(data="document")] == documents
        assert graph.number_of_edges() == 2


def test_merging_needs_a_graph():
    result = run("relations", "--merge", "--to", "jsonl")
    assert result.exit_code == 1
    assert "--merge needs a graph" in result.stderr
