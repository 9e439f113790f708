"""What every streaming command shares: bad records, outputs, and resuming."""

import json
import os
import subprocess
import sys
import time

import click
import pytest
from click.testing import CliRunner

import vietcoref
from vietcoref import InputError
from vietcoref.cli import main
from vietcoref.cli.inputs import with_inputs
from vietcoref.cli.output import with_output
from vietcoref.cli.runner import run
from vietcoref.formats import WRITERS


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.fixture
def corpus(folder):
    path = folder / "in.jsonl"
    path.write_text("".join(json.dumps({"id": f"d{n}", "text": f"Lan đến {n}."}) + "\n" for n in range(6)))
    return path


def invoke(*arguments, input=None):
    return CliRunner().invoke(main, arguments, input, catch_exceptions=False)


def ids(path):
    return [document.id for document in vietcoref.read(path)]


def names(folder):
    return sorted(path.name for path in folder.iterdir())


def interruptible(*arguments, stop=None, refuse=None):
    """Run a command that is stopped at one document and refuses another. Gives the result and the ids it worked on."""
    seen = []

    def job(document):
        if document.id == stop:
            raise KeyboardInterrupt
        if document.id == refuse:
            raise InputError("no answer")
        seen.append(document.id)
        return document

    @click.command()
    @with_inputs
    @with_output(WRITERS, default="jsonl")
    @click.option("--people", is_flag=True)
    def command(inputs, output, people):
        run(inputs, output, job)

    return CliRunner().invoke(command, arguments, catch_exceptions=False), seen


def test_bad_records_are_named_while_the_rest_go_on(folder):
    lines = [
        b'{"id": 1, "text": "a"}',
        b"{oops",
        b'{"text": "\xe0"}',
        b'{"id": 4, "text": "{"}',
        b'{"id": 5, "text": "b"}',
    ]
    (folder / "in.jsonl").write_bytes(b"\n".join(lines))
    result = invoke("convert", "in.jsonl", "-o", "out.sacr")
    assert (result.exit_code, ids("out.sacr")) == (3, ["1", "5"])
    assert [line.split(": ")[1] for line in result.stderr.splitlines()[:3]] == [
        "in.jsonl, line 2",
        "in.jsonl, line 3",
        "in.jsonl, line 4, document 4",
    ]


def test_a_job_that_fails_on_one_document_names_it(corpus):
    result, _ = interruptible("in.jsonl", refuse="d2")
    assert (result.exit_code, result.stderr) == (3, "Error: in.jsonl, line 3, document 'd2': no answer\n")
    assert len(result.stdout.splitlines()) == 5


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        (["gone.txt", "-o", "out.jsonl"], "gone.txt: no such file"),
        (["-", "-"], "only once"),
        (["bad.jsonl", "-o", "out.jsonl"], "bad.jsonl, line 1: not JSON"),
        (["out.jsonl", "-o", "./out.jsonl"], "is also an input"),
        (["out.jsonl", "-o", "gone/a.jsonl"], "gone: no such folder"),
        (["out.jsonl", "-o", "a.xlsx"], "cannot tell a format"),
    ],
)
def test_a_failed_run_says_one_line_and_changes_nothing(folder, arguments, reason):
    (folder / "bad.jsonl").write_text("{")
    (folder / "out.jsonl").write_text("earlier")
    result = invoke("convert", *arguments)
    (line,) = result.stderr.splitlines()
    assert result.exit_code == 1 and reason in line
    assert (names(folder), (folder / "out.jsonl").read_text()) == (["bad.jsonl", "out.jsonl"], "earlier")


def test_standard_input_and_files_are_read_in_order(corpus):
    result = invoke("convert", "-", "in.jsonl", "--to", "text", input="Huế".encode("utf-16"))
    assert result.stdout.split("\n\n")[:2] == ["Huế", "Lan đến 0."]


def test_json_is_an_object_for_one_document_and_a_list_otherwise(corpus):
    assert json.loads(invoke("convert", "--to", "json", input="Lan").stdout)["text"] == "Lan"
    assert len(json.loads(invoke("convert", "in.jsonl", "--to", "json").stdout)) == 6
    assert json.loads(invoke("convert", "--from", "jsonl", "--to", "json", input="").stdout) == []


def test_what_a_format_leaves_out_is_said_once(corpus):
    result = invoke("convert", "in.jsonl", "--to", "indexed")
    assert (result.exit_code, result.stderr) == (0, "Note: indexed has no place for ids, as in document 'd0'\n")


def test_a_folder_gets_a_file_a_document_whatever_the_ids(folder):
    records = "\n".join(json.dumps({"id": id, "text": "Lan"}) for id in ["../a", "b", "B", None])
    assert invoke("convert", "-o", "out/", "--to", "sacr", input=records).exit_code == 0
    assert (names(folder), names(folder / "out")) == (["out"], ["4.sacr", "B-3.sacr", "_._a.sacr", "b.sacr"])


@pytest.mark.parametrize("name", ["out.jsonl", "out.conll", "out.html", "out.csv", "out.json"])
def test_a_stopped_run_resumes_to_the_same_bytes(corpus, folder, name):
    interruptible("in.jsonl", "-o", name, stop="d4", refuse="d1")
    assert not (folder / name).exists()
    with (folder / f"{name}.partial").open("ab") as partial:
        partial.write(b'{"half a rec')
    result, seen = interruptible("in.jsonl", "-o", name)
    assert (result.exit_code, seen) == (3, ["d4", "d5"])
    assert "'d1': no answer" in result.stderr
    assert names(folder) == ["in.jsonl", name]
    resumed = (folder / name).read_bytes()
    interruptible("in.jsonl", "-o", name, refuse="d1")
    assert resumed == (folder / name).read_bytes()


def test_a_partial_file_that_lost_its_end_resumes_from_what_is_whole(corpus, folder):
    interruptible("in.jsonl", "-o", "out.jsonl", stop="d4")
    os.truncate("out.jsonl.partial", (folder / "out.jsonl.partial").stat().st_size - 5)
    assert interruptible("in.jsonl", "-o", "out.jsonl", stop="d5")[1] == ["d3", "d4"]
    assert interruptible("in.jsonl", "-o", "out.jsonl")[1] == ["d5"]
    assert ids("out.jsonl") == ids(corpus)


@pytest.mark.parametrize("change", ["input", "option", "journal"])
def test_a_partial_file_of_another_run_is_not_built_on(corpus, folder, change):
    interruptible("in.jsonl", "-o", "out.jsonl", stop="d4")
    if change == "input":
        corpus.write_text(corpus.read_text().replace("Lan", "Nam"))
    if change == "journal":
        (folder / "out.jsonl.partial.journal").unlink()
    result, seen = interruptible("in.jsonl", "-o", "out.jsonl", *["--people"] * (change == "option"))
    assert seen == ids("out.jsonl") == ids(corpus)
    assert "starting afresh" in result.stderr


@pytest.mark.skipif(sys.platform == "win32", reason="locks are POSIX's")
def test_a_killed_resolve_loses_and_doubles_nothing(folder):
    text = "Bà Lan sống ở Huế. Bà ấy dạy toán. " * 4
    (folder / "in.jsonl").write_text("".join(json.dumps({"id": n, "text": text}) + "\n" for n in range(60)))
    arguments, partial = ["resolve", "in.jsonl", "-o", "out.jsonl"], folder / "out.jsonl.partial"
    with subprocess.Popen([sys.executable, "-m", "vietcoref", *arguments]) as process:
        while process.poll() is None and not (partial.exists() and partial.read_bytes().count(b"\n") > 3):
            time.sleep(0.01)
        second = invoke("convert", *arguments[1:])
        process.kill()
    assert "another run is writing" in second.stderr
    result = invoke(*arguments)
    assert result.exit_code == 0 and "resuming" in result.stderr
    assert ids("out.jsonl") == list(range(60))
