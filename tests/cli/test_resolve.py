import json
import os
import subprocess
import sys

import pytest
from click.testing import CliRunner

from vietcoref.cli import main

TEXT = "Bà Lan sống ở Huế. Bà ấy dạy toán."
COMMAND = [sys.executable, "-m", "vietcoref", "resolve"]


def resolve(*arguments, input):
    return CliRunner().invoke(main, ["resolve", *arguments], input, catch_exceptions=False)


def test_piped_output_is_readable_utf8_in_any_locale():
    environment = {**os.environ, "LC_ALL": "C", "PYTHONIOENCODING": "ascii"}
    result = subprocess.run(COMMAND, input=TEXT.encode(), capture_output=True, env=environment, check=True)
    assert result.stdout.decode().startswith("[Bà Lan]1 sống ở ")
    assert "[Bà ấy]1" in result.stdout.decode()
    assert b"\x1b" not in result.stdout and not result.stderr


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
def test_a_terminal_gets_colours_but_none_of_the_texts_own_commands():
    screen, terminal = os.openpty()
    record = json.dumps({"id": "\x1b[2J", "text": f"{TEXT} \x1b]0;title\x07\x9b2J"})
    environment = {name: value for name, value in os.environ.items() if name != "NO_COLOR"}
    subprocess.run(COMMAND, input=record.encode(), stdout=terminal, env=environment, check=True)
    shown = os.read(screen, 1 << 16).decode()
    os.close(screen), os.close(terminal)
    assert "\x1b[38;5;33mBà Lan" in shown and "\\u001b[2J" in shown
    assert not any(command in shown for command in ("\x1b]", "\x1b[2J", "\x07", "\x9b"))


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
def test_progress_shows_on_a_terminal(tmp_path):
    import termios

    screen, terminal = os.openpty()
    termios.tcsetwinsize(terminal, (24, 80))
    subprocess.run([*COMMAND, "-o", tmp_path / "a.jsonl"], input=TEXT.encode(), stderr=terminal, check=True)
    os.write(terminal, b".")
    shown = os.read(screen, 1 << 16)
    os.close(screen), os.close(terminal)
    assert b" documents" in shown


def test_jsonl_is_the_corpus_format_and_other_fields_pass_through():
    record = json.loads(resolve("--to", "jsonl", input=json.dumps({"id": 7, "text": TEXT, "year": 2024})).stdout)
    assert (record["id"], record["text"], record["year"]) == (7, TEXT, 2024)
    assert [mention["text"] for mention in record["entities"][0]["mentions"]] == ["Bà Lan", "Bà ấy"]


def test_given_mentions_go_from_the_papers_text_to_its_tuples():
    indexed = "[Bà Lan]#1 sống ở Huế. [Bà ấy]#2 dạy toán."
    assert resolve("--from", "indexed", "--to", "indexed", "--given-mentions", input=indexed).stdout == (
        f"{indexed}\n[(1, 2)]\n"
    )


def test_empty_text_gives_an_empty_result():
    assert resolve(input="").output == ""
    assert json.loads(resolve("--to", "jsonl", input="").stdout)["entities"] == []
