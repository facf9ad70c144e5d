"""A real server process, told to stop as a supervisor tells it."""

import json
import os
import socket
import threading
from contextlib import closing
from http.client import HTTPConnection, HTTPResponse
from urllib.parse import urlsplit

import pytest
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from tests.scripted import Scripted
from tests.worlds import character

pytestmark = pytest.mark.skipif(os.name == "nt", reason="Windows has no SIGTERM to catch")
ADMIN = "an-admin-token-for-stopping"
FORM = "application/x-www-form-urlencoded"


@pytest.fixture
def serve(spawn, monkeypatch):
    def start(**settings):
        for name, value in ({"admin_token": ADMIN, "log_to": "stderr", "log_format": "json"} | settings).items():
            monkeypatch.setenv(f"CANONRY_{name.upper()}", value)
        process = spawn("serve", "--port", "0", "--json")
        url = urlsplit(json.loads(process.stdout.readline())["url"])
        return process, (url.hostname, url.port)

    return start


def begun(address, body):
    """A connection whose request the server is answering: it has asked for the body."""
    line = socket.create_connection(address, timeout=120)
    head = f"Authorization: Bearer {ADMIN}\r\nContent-Type: application/json\r\nContent-Length: {len(body)}"
    line.sendall(f"POST /graphql HTTP/1.1\r\nHost: here\r\n{head}\r\nExpect: 100-continue\r\n\r\n".encode())
    assert line.recv(1000).startswith(b"HTTP/1.1 100")
    return line


def forwarded(address):
    """The cookie that signing in sets, when the request says that it came through a proxy."""
    headers = {"X-Forwarded-Proto": "https", "X-Forwarded-For": "192.0.2.7", "Sec-Fetch-Site": "same-origin"}
    with closing(HTTPConnection(*address)) as line:
        line.request("POST", "/sign-in", f"token={ADMIN}", headers | {"Content-Type": FORM})
        return line.getresponse().getheader("set-cookie")


def test_sigterm_lets_a_commit_finish_closes_sockets_and_exits_with_0(serve, world):
    process, address = serve()
    assert "; Secure" in forwarded(address)
    write = """mutation($universe: String!, $changes: [ChangeInput!]!) {
        canonWrite(universe: $universe, message: "Last", changes: $changes) { commit { number } } }"""
    body = json.dumps({"query": write, "variables": {"universe": world.id, "changes": [character("Ada")]}}).encode()
    url = "ws://{}:{}/graphql".format(*address)
    with connect(url, subprotocols=["graphql-transport-ws"], proxy=None) as watcher, begun(address, body) as line:
        watcher.send(json.dumps({"type": "connection_init", "payload": {"Authorization": f"Bearer {ADMIN}"}}))
        watcher.recv()
        query = f'subscription {{ committed(universe: "{world.id}") {{ number }} }}'
        watcher.send(json.dumps({"type": "subscribe", "id": "1", "payload": {"query": query}}))
        process.terminate()
        with pytest.raises(ConnectionClosed) as closed:
            watcher.recv()
        assert closed.value.rcvd.code == 1012
        with pytest.raises(ConnectionRefusedError):
            socket.create_connection(address)
        line.sendall(body)
        reply = HTTPResponse(line)
        reply.begin()
        assert json.load(reply) == {"data": {"canonWrite": {"commit": {"number": 1}}}}
    out, err = process.communicate()
    assert (process.returncode, out) == (0, b"")
    assert world.entity("Ada")
    log = [json.loads(each) for each in err.splitlines()]
    assert [each for each in log if each["level"] != "info"] == []
    assert (log[0]["message"], log[1]["client"], log[-1]["message"]) == ("started", "192.0.2.7", "stopped")


def test_a_request_that_outlasts_the_time_allowed_is_cut_off(serve):
    asked, never = threading.Event(), threading.Event()
    with Scripted() as model:
        model.says(lambda call: (asked.set(), never.wait(), "{}")[-1])
        # By the time that it answers, nobody is listening.
        model.handle_error = lambda *failure: None
        process, address = serve(
            shutdown_seconds="0", llm_url=model.url, llm_model="slow", trusted_proxies="none", background_work="false"
        )
        assert "; Secure" not in forwarded(address)
        body = json.dumps({"query": 'mutation { modelConnectionTest(connection: "default") { __typename } }'}).encode()
        try:
            with begun(address, body) as line:
                line.sendall(body)
                assert asked.wait(120)
                process.terminate()
                assert process.wait(120) == 0
                assert not line.recv(1000).startswith(b"HTTP/1.1 200")
        finally:
            never.set()
