import select
import threading

import pytest

from vietcoref.server import create_app, lanes

SHORT = {"text": "Bà Lan sống ở Huế."}
MEDIUM = {"id": "held", "text": " " * lanes.SHORT_BODY}
LONG = {"id": "held", "text": " " * lanes.MEDIUM_BODY}


class Gate:
    """The real resolver, but documents with the id `held` take until the test lets them go."""

    def __init__(self, resolver):
        self._resolver = resolver
        self.arrivals, self.opened, self.seen = threading.Semaphore(0), threading.Event(), []

    def resolve(self, document, **options):
        self.seen.append(document.id)
        if document.id == "held":
            self.arrivals.release()
            self.opened.wait(120)
        return self._resolver.resolve(document, **options)


@pytest.fixture
def gate(resolver, host):
    gate = Gate(resolver)
    gate.client = host(create_app(gate, max_body=1_000_000))
    yield gate
    gate.opened.set()


def first_answered(connections):
    [ready, *_], _, _ = select.select([connection.sock for connection in connections], [], [], 120)
    return next(connection for connection in connections if connection.sock is ready)


def test_long_requests_hold_up_neither_short_ones_nor_the_health_check(gate):
    waiting = [gate.client.send("POST", "/resolve", body) for body in (LONG, MEDIUM) * 4]
    assert all(gate.arrivals.acquire(timeout=60) for _ in range(3))
    assert gate.client.post("/resolve", SHORT).json["entities"]
    assert [gate.client.get(path).status for path in ("/health", "/")] == [200, 200]
    gate.opened.set()
    assert [gate.client.receive(connection).status for connection in waiting] == [200] * 8


def test_a_short_request_overtakes_one_that_is_keeping_the_encoders_busy(gate):
    gate.opened.set()
    long = gate.client.send("POST", "/resolve", {"id": "held", "text": "Trời mưa rất to suốt cả đêm. " * 700})
    assert gate.arrivals.acquire(timeout=60)
    short = gate.client.send("POST", "/resolve", SHORT)
    assert first_answered([long, short]) is short
    assert [gate.client.receive(connection).status for connection in (short, long)] == [200, 200]


def test_an_overload_is_refused_and_passes(gate):
    connections = [gate.client.send("POST", "/resolve", LONG) for _ in range(6)]
    connections.remove(refused := first_answered(connections))
    refusal = gate.client.receive(refused)
    assert refusal.status == 503
    assert int(refusal.headers["Retry-After"]) > 0
    gate.opened.set()
    assert [gate.client.receive(connection).status for connection in connections] == [200] * 5
    assert gate.client.post("/resolve", LONG).status == 200


def test_no_work_is_done_for_a_client_that_left_the_queue(gate):
    running = gate.client.send("POST", "/resolve", LONG)
    assert gate.arrivals.acquire(timeout=60)
    gate.client.send("POST", "/resolve", {**LONG, "id": "left"}).close()
    gate.client.post("/resolve", SHORT)
    gate.opened.set()
    assert gate.client.receive(running).status == gate.client.post("/resolve", LONG).status == 200
    assert "left" not in gate.seen


def test_an_oversized_body_is_refused_before_it_is_sent(gate):
    answer = gate.client.post("/resolve", None, {"Content-Length": "1000001"})
    assert answer.status == 413
    assert "1,000,000 bytes" in answer.json["detail"]


def test_a_body_of_unstated_length_is_cut_off_at_the_limit(gate):
    assert gate.client.post("/resolve", iter([b" " * 100_000] * 11)).status == 413


def test_a_stalled_upload_gives_up_its_place(gate, monkeypatch):
    monkeypatch.setattr(lanes, "UPLOAD_SECONDS", 0.05)
    assert gate.client.post("/resolve", b"{", {"Content-Length": "20"}).status == 408
