import signal
import subprocess
import sys

import pytest

from vietcoref.server import create_app

SECRET = "Bệnh án của ông Zxqvw"


@pytest.mark.parametrize(("name", "status"), [("localhost:1", 200), ("[::1]:80", 200), ("other.example", 400)])
def test_only_loopback_names_are_answered(server, name, status):
    assert server.get("/health", {"Host": name}).status == status
    assert server.get("/", {"Host": name}).status == status


@pytest.mark.parametrize("path", ["/resolve", "/convert"])
@pytest.mark.parametrize("kind", ["text/plain", "application/x-www-form-urlencoded", "multipart/form-data", ""])
def test_what_another_page_could_post_is_refused(server, path, kind):
    answer = server.post(path, {"text": "Lan"}, {"Content-Type": kind})
    assert answer.status == 415
    assert "Content-Type: application/" in answer.json["detail"]


def test_another_page_is_never_given_leave(server):
    asking = {"Origin": "https://other.example", "Access-Control-Request-Method": "POST"}
    answer = server.receive(server.send("OPTIONS", "/resolve", None, asking))
    assert answer.status == 405
    assert "Access-Control-Allow-Origin" not in answer.headers
    policy = server.get("/").headers["Content-Security-Policy"]
    assert "default-src 'none'" in policy
    assert "frame-ancestors 'none'" in policy
    assert "unsafe" not in policy


def test_options_a_silent_log_and_a_clean_stop(command):
    with command("--fast", "--allow-host", "coref.example", "--max-body", "1") as (client, process):
        assert client.get("/health", {"Host": "coref.example"}).status == 200
        assert client.get("/health", {"Host": "other.example"}).status == 400
        assert client.post("/resolve", {"text": "a" * 1_000_000}).status == 413
        assert client.post("/resolve", {"text": SECRET}).status == 200
        assert client.post("/resolve?text=Zxqvw", SECRET.encode()).status == 422
        client.send("POST", "/resolve", SECRET.encode(), {"Content-Length": "999"}).close()
        assert client.get("/health").status == 200
        process.send_signal(signal.SIGINT)
        assert process.communicate(timeout=60)[0] == ""
        assert process.returncode == 0


def test_a_crash_is_logged_without_the_text(host, caplog):
    class Broken:
        def resolve(self, document, **options):
            raise KeyError(document.text)

    answer = host(create_app(Broken())).post("/resolve", {"text": SECRET})
    assert answer.status == 500
    assert "KeyError" in caplog.text
    assert "Zxqvw" not in caplog.text


@pytest.mark.parametrize(
    ("prelude", "cause"),
    [("pass", "Address already in use"), ("sys.modules['fastapi'] = None", "pip install '.[serve]'")],
)
def test_a_server_that_cannot_start_says_why_in_one_line(server, prelude, cause):
    program = f"import sys; {prelude}; from vietcoref.cli import main; main()"
    arguments = [sys.executable, "-c", program, "serve", "--port", str(server.port)]
    ended = subprocess.run(arguments, capture_output=True, encoding="utf-8", timeout=120)
    assert ended.returncode == 1
    [message] = ended.stderr.splitlines()
    assert cause in message
