import json
import subprocess
import sys

import pytest
from chat_server import by_last_word, chat_server, last_input
from click.testing import CliRunner
from marking import chains_of, marked

import vietcoref
from vietcoref.cli import main
from vietcoref.methods.neural.config import BUNDLED

TEXT = "Ông Trần Văn Nam sống ở Huế. Ông Nam dạy toán."
ALIGNER = ["--method", "projection", "--aligner", "google-bert/bert-base-multilingual-cased"]


def run(*arguments, input=None):
    return CliRunner().invoke(main, list(map(str, arguments)), input=input, catch_exceptions=False)


@pytest.fixture
def server(monkeypatch, tmp_path):
    with chat_server(monkeypatch) as server:
        server.options = ["--method", "llm", "--llm-model", "m", "--llm-url", server.url, "--llm-cache", tmp_path / "c"]
        yield server


def test_a_document_without_a_usable_reply_fails_by_name_and_the_rest_go_on(server, tmp_path):
    server.answer = lambda request: "Sorry." if "Hoa" in last_input(request) else by_last_word(request)
    key, response = tmp_path / "key.jsonl", tmp_path / "response.jsonl"
    vietcoref.write([marked(f"{{P1 {name}}} đến. {{P2 {name}}} đi.", id=name) for name in ("Lan", "Hoa", "Nam")], key)
    result = run("resolve", key, "--given-mentions", "-o", response, *server.options)
    assert result.exit_code == 3
    assert "document 'Hoa': the LLM gave no usable reply" in result.stderr
    assert "as they came: 40.0%, after clean-up: 0.0%, not at all: 60.0%; tokens: 500 in, 35 out" in result.stderr
    assert list(map(chains_of, vietcoref.read(response))) == [[["Lan", "Lan"]], [["Nam", "Nam"]]]


def test_rewrite_and_relations_share_one_paid_answer(server):
    assert run("rewrite", "--style", "literal", *server.options, input=TEXT).stdout.count("Trần Văn Nam") == 2
    result = run("relations", *server.options, input=TEXT)
    assert result.exit_code == 0 and "(1 cached)" in result.stderr and len(server.requests) == 1


def test_examples_and_options_reach_the_request(server, tmp_path):
    vietcoref.write(marked("{P1 Hà} tự hỏi {P1 mình}."), examples := tmp_path / "examples.jsonl")
    fields = ["--llm-option", "max_tokens=9", "--llm-option", "temperature=null", "--llm-option", "user=me"]
    run("resolve", "--examples", examples, *fields, "--no-llm-cache", *server.options, input=TEXT)
    (request,) = server.requests
    assert "Input: [Hà]#1 tự hỏi [mình]#2.\nOutput: [(1, 2)]" in request.pop("messages")[0]["content"]
    assert request == {"model": "m", "max_tokens": 9, "user": "me"} and not (tmp_path / "c").exists()


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--method", "llm"], "needs --llm-model"),
        (["--llm-model", "m"], "--llm-model needs --method llm"),
        (["--method", "llm", "--llm-model", "m", "--keep-stages"], "--keep-stages needs --method projection"),
        (["--method", "llm", "--llm-model", "m", "--llm-option", "seed"], "NAME=VALUE"),
    ],
)
def test_options_that_do_not_fit_the_method_are_refused(options, message):
    result = run("resolve", *options, input=TEXT)
    assert result.exit_code == 2 and message in result.stderr


def test_listed_sentences_come_back_translated(tmp_path):
    assert run("sentences", input=TEXT).stdout == "Ông Trần Văn Nam sống ở Huế.\nÔng Nam dạy toán.\n"
    record = json.loads(run("sentences", "--to", "jsonl", input=TEXT).stdout)
    record["english"] = {"sentences": record["sentences"]}  # in Vietnamese, for the bundled model to read
    options = [*ALIGNER, "--english-model", BUNDLED / "default", "--keep-stages", "--to", "jsonl"]
    resolved = json.loads(run("resolve", *options, input=json.dumps(record)).stdout)
    assert [mention["text"] for mention in resolved["entities"][0]["mentions"]] == ["Ông Trần Văn Nam", "Ông Nam"]
    assert resolved["projection"]["links"]


def test_no_extra_is_imported_until_its_method_is_chosen():
    extras = "{'openai', 'stanza', 'torch', 'transformers', 'underthesea', 'scipy'}"
    subprocess.run(
        [sys.executable, "-c", f"import sys, vietcoref.cli; assert not {extras} & {{*sys.modules}}"], check=True
    )
