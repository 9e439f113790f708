from functools import partial

import pytest
from chat_server import chat_server

from vietcoref import LLM


@pytest.fixture
def server(monkeypatch):
    with chat_server(monkeypatch) as server:
        yield server


@pytest.fixture
def llm(server):
    return partial(LLM, "a-model", server.url, cache=False)
