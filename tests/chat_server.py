"""A loopback stand-in for an OpenAI-compatible server, which says what a test tells it to."""

import contextlib
import json
import re
import threading
from collections import defaultdict
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


def completion(content, finish_reason="stop"):
    choice = {"index": 0, "message": {"role": "assistant", "content": content}, "finish_reason": finish_reason}
    return 200, {"choices": [choice], "usage": {"prompt_tokens": 100, "completion_tokens": 7}}


def last_input(request):
    return request["messages"][0]["content"].rpartition("\nInput: ")[2].removesuffix("\nOutput:")


def by_last_word(request):
    """Answers as a model would that links the mentions ending in the same word."""
    clusters = defaultdict(list)
    for word, number in re.findall(r"(\w*)\]#(\d+)", last_input(request)):
        clusters[word.lower()].append(int(number))
    return str(list(map(tuple, clusters.values())))


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.requests.append(request)
        self.server.keys.append(self.headers["Authorization"])
        reply = self.server.replies.pop(0) if self.server.replies else self.server.answer(request)
        status, body = completion(reply) if isinstance(reply, str) else reply
        content = body if isinstance(body, bytes) else json.dumps(body).encode()
        with contextlib.suppress(ConnectionError):
            self.send_response(status)
            self.send_header("Content-Type", "application/json")
            self.send_header("Content-Length", str(len(content)))
            self.send_header("Retry-After-Ms", "1")
            self.end_headers()
            self.wfile.write(content)

    def log_message(self, *args):
        pass


@contextlib.contextmanager
def chat_server(monkeypatch):
    """It gives its `replies` in turn, as text or as a status and a body, and after them what `answer` returns."""
    for variable in ("OPENAI_API_KEY", "OPENAI_BASE_URL", "VIETCOREF_LLM_KEY"):
        monkeypatch.delenv(variable, raising=False)
    with ThreadingHTTPServer(("127.0.0.1", 0), _Handler) as server:
        server.requests, server.keys, server.replies, server.answer = [], [], [], by_last_word
        server.url = f"http://127.0.0.1:{server.server_port}/v1"
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()
