"""A built wheel and an install from git each do the main job, outside the checkout and without extras."""

import json
import runpy
import subprocess
import sys
import venv
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]


def run(*command, **options):
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, **options).stdout


def size_of(environment):
    return sum(file.stat().st_size for file in environment.glob("[lL]ib/**/*") if file.is_file())


def built_wheel(folder):
    run(sys.executable, "-m", "build", "--wheel", "--outdir", folder, ROOT)
    (wheel,) = folder.glob("*.whl")
    assert wheel.stat().st_size < 100_000_000
    return wheel


def git_url(folder):
    return f"git+{ROOT.as_uri()}"


@pytest.mark.install
@pytest.mark.parametrize("source", [built_wheel, git_url])
def test_a_plain_install_resolves(tmp_path, source):
    environment = tmp_path / "environment"
    venv.create(environment, with_pip=True)
    scripts = environment / ("Scripts" if sys.platform == "win32" else "bin")
    empty = size_of(environment)
    run(scripts / "pip", "install", "--quiet", source(tmp_path))
    assert size_of(environment) - empty < 500_000_000

    for options in ([], ["--fast"]):
        text = "Bà Lan sống ở Huế. Bà ấy dạy toán.".encode()
        record = json.loads(run(scripts / "vietcoref", "resolve", "--to", "jsonl", *options, input=text, cwd=tmp_path))
        assert [mention["text"] for mention in record["entities"][0]["mentions"]] == ["Bà Lan", "Bà ấy"]

    (tmp_path / "own.jsonl").write_text(json.dumps(record))
    training = subprocess.run(
        [scripts / "vietcoref", "train", "own.jsonl", "-o", "m"], capture_output=True, cwd=tmp_path
    )
    assert training.returncode == 1
    assert b"pip install '.[train]'" in training.stderr


@pytest.mark.parametrize(
    ("example", "name"), [("chunks_for_rag", "Nguyễn Thu Hà"), ("knowledge_graph", "Phạm Đức Long")]
)
def test_the_examples_run(example, name, capsys):
    runpy.run_path(str(ROOT / "examples" / f"{example}.py"))
    assert capsys.readouterr().out.count(name) > 2
