import contextlib
import http.client
import json
import re
import socket
import subprocess
import sys
import threading
from typing import NamedTuple

import pytest
import uvicorn


class Answer(NamedTuple):
    status: int
    headers: http.client.HTTPMessage
    body: bytes

    @property
    def json(self):
        return json.loads(self.body)


class Client:
    def __init__(self, port):
        self.port, self.url = port, f"http://127.0.0.1:{port}/"

    def send(self, method, path, body=None, headers=()):
        """Send a request, and return the connection on which its answer will come."""
        connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=120)
        if isinstance(body, dict):
            body = json.dumps(body).encode()
        connection.request(method, path, body, {"Content-Type": "application/json", **dict(headers)})
        return connection

    @staticmethod
    def receive(connection):
        with contextlib.closing(connection):
            response = connection.getresponse()
            return Answer(response.status, response.headers, response.read())

    def get(self, path, headers=()):
        return self.receive(self.send("GET", path, None, headers))

    def post(self, path, body, headers=()):
        return self.receive(self.send("POST", path, body, headers))


@contextlib.contextmanager
def _command(*options):
    arguments = [sys.executable, "-m", "vietcoref", "serve", "--port", "0", *options]
    with subprocess.Popen(arguments, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, encoding="utf-8") as process:
        try:
            greeting = process.stdout.readline()
            address = re.search(r"http://127\.0\.0\.1:(\d+)/", greeting)
            assert address, greeting
            yield Client(int(address[1])), process
        finally:
            process.terminate()


@pytest.fixture(scope="session")
def command():
    """Runs `vietcoref serve` with some options, and gives a client and the process."""
    return _command


@pytest.fixture(scope="session")
def server():
    with _command() as (client, _):
        yield client


@pytest.fixture
def host():
    """Serves an application from this process, where a test can reach its resolver."""
    with contextlib.ExitStack() as stack:

        def start(app):
            listener = stack.enter_context(socket.create_server(("127.0.0.1", 0)))
            running = uvicorn.Server(uvicorn.Config(app, log_config=None, access_log=False))
            thread = threading.Thread(target=running.run, args=([listener],))
            thread.start()
            stack.callback(thread.join)
            stack.callback(setattr, running, "should_exit", True)
            return Client(listener.getsockname()[1])

        yield start
