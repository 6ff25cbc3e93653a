import http.client
import json
import threading
import time
from contextlib import closing, contextmanager
from typing import NamedTuple

import pytest

import entailkit
from entailkit.documents import verification

PLACES = 8


class Reply(NamedTuple):
    status: int
    headers: http.client.HTTPMessage
    text: str

    @property
    def json(self):
        return json.loads(self.text)


class Client:
    def __init__(self, port):
        self.port, self.url = port, f"http://127.0.0.1:{port}/"

    def send(self, path, body=None, headers=None):
        """Send a request, and return its connection with the reply unread."""
        connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=60)
        content = json.dumps(body).encode() if isinstance(body, dict | list) else body
        headers = {"Content-Type": "application/json"} | (headers or {})
        connection.request("GET" if body is None else "POST", path, content, headers)
        return connection

    def reply(self, connection):
        with closing(connection):
            response = connection.getresponse()
            return Reply(response.status, response.headers, response.read().decode())

    def __call__(self, path, body=None, headers=None):
        return self.reply(self.send(path, body, headers))

    def wait_until_holding(self, **held):
        deadline = time.monotonic() + 30
        while not held.items() <= self("/healthz").json["requests"].items():
            assert time.monotonic() < deadline
            time.sleep(0.01)


@pytest.fixture(scope="session")
def client_of():
    return Client


@pytest.fixture(scope="session")
def engine():
    pytest.importorskip("fastapi", reason="needs the extra serve")
    from entailkit.service.engine import Engine

    model = entailkit.load_model("light")
    with closing(Engine(model, model)) as engine:
        yield engine


@contextmanager
def serving(engine, **access):
    from entailkit.service.app import create_app
    from entailkit.service.guard import Access
    from entailkit.service.server import bind, make_server

    server = make_server(create_app(engine, Access(**access), PLACES))
    with bind("127.0.0.1", 0) as listener:
        listener.listen()
        thread = threading.Thread(target=server.run, args=([listener],))
        thread.start()
        try:
            yield Client(listener.getsockname()[1])
        finally:
            server.should_exit = True
            thread.join()


@pytest.fixture(scope="module")
def call(engine):
    """A client of the real server, on loopback."""
    with serving(engine, names=("Checker.test",)) as client:
        yield client


@pytest.fixture
def locked(engine):
    with serving(engine, token="open-sesame") as client:
        yield client


@pytest.fixture
def turnstile(monkeypatch):
    """Each claim waits to be let through. `started` lists those that have come to it."""
    gate, decide = threading.Semaphore(0), verification.decide
    gate.started = []

    def held(*arguments, **options):
        gate.started.append(arguments)
        assert gate.acquire(timeout=60)
        return decide(*arguments, **options)

    monkeypatch.setattr(verification, "decide", held)
    yield gate
    gate.release(100)
