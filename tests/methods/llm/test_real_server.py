"""The protocol against `transformers serve`. Its small model answers poorly, so no test needs a right answer."""

import contextlib
import socket
import subprocess
import sys
import time

import pytest
from huggingface_hub import snapshot_download
from marking import marked

from vietcoref import LLM
from vietcoref.methods.llm import ReplyError
from vietcoref.methods.llm.client import Client


@pytest.fixture(scope="module")
def served():
    model = snapshot_download("HuggingFaceTB/SmolLM2-135M-Instruct", allow_patterns=["*.json", "model.safetensors"])
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    serve = [sys.executable, "-m", "transformers.cli.transformers", "serve", model, "--dtype", "float32"]
    with subprocess.Popen([*serve, "--host", "127.0.0.1", "--port", str(port)]) as process:
        try:
            while not _listens(port):
                assert process.poll() is None, "the server did not start"
                time.sleep(0.2)
            yield model, f"http://127.0.0.1:{port}/v1"
        finally:
            process.terminate()


def _listens(port):
    with contextlib.suppress(OSError), socket.create_connection(("127.0.0.1", port)):
        return True
    return False


def test_a_reply_comes_with_its_ending_and_its_cost(served):
    reply = Client(*served, None, {"max_tokens": 4}, 120, 1).chat(["Tell me a long story."])
    assert reply.text and reply.finish_reason == "length"
    assert reply.usage.prompt_tokens > 5 and reply.usage.completion_tokens == 4


def test_a_reply_that_the_server_cuts_off_is_asked_for_again_and_then_fails(served):
    example = marked("{P1 Nam} tự hỏi {P1 mình}.")
    llm = LLM(*served, examples=[example], options={"max_tokens": 2}, cache=False)
    with pytest.raises(ReplyError, match="token limit"):
        llm.link(marked("{P1 Lan} gặp {P2 Nam}. {P1 Cô} cười."))
    assert (llm.usage.unusable, llm.usage.completion_tokens) == (3, 6)
