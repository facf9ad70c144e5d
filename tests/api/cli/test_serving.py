"""`serve` and `demo`, over HTTP on loopback."""

import json
import os
import signal
import socket

import httpx
import pytest

from api.cli.commands import serving
from api.handover.note import read_note
from api.handover.sending import Server


@pytest.fixture
def taken():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        yield listener.getsockname()[1]


def ask(url, token, query):
    reply = httpx.post(url, json={"query": query}, headers={"Authorization": f"Bearer {token}"}, trust_env=False)
    return reply.json()["data"]


def test_demo_prints_a_link_that_works_at_once(spawn, canonry):
    process = spawn("demo", "--port", "0")
    link = next(line.decode().strip() for line in process.stdout if b"http://" in line)
    url, _, token = link.partition("#token=")
    assert url.startswith("http://127.0.0.1:")
    universe = canonry.json("demo --load-only")["universe"]["id"]
    query = f'{{ universe(ref: "{universe}") {{ canon {{ entity(ref: "The Reeve") {{ name }} }} }} }}'
    origin, _, page = url.partition("/sign-in?next=")
    assert page == f"/u/{universe}"
    assert ask(f"{origin}/graphql", token, query)["universe"]["canon"]["entity"]["name"] == "Odile Marrack"


@pytest.mark.skipif(os.name == "nt", reason="Windows cannot send Ctrl-C to one process")
def test_serve_keeps_the_token_to_itself_and_stops_on_ctrl_c(spawn, canonry, tmp_path):
    process = spawn("serve", "--port", "0", "--json")
    line, token = process.stdout.readline().decode(), canonry("token admin").strip()
    assert token not in line
    assert ask(json.loads(line)["url"], token, "{ viewer { isAdmin } }") == {"viewer": {"isAdmin": True}}
    note = read_note(tmp_path / "home")
    assert Server(note).reply("{ viewer { isAdmin } }", {}) == {"data": {"viewer": {"isAdmin": True}}}
    process.send_signal(signal.SIGINT)
    assert process.communicate() == (b"", b"canonry: Interrupted.\n")
    assert process.returncode == 130
    assert read_note(tmp_path / "home") is None


@pytest.mark.parametrize("command", ["serve", "demo"])
def test_a_port_that_was_asked_for_and_is_taken_is_a_failure(canonry, taken, command):
    assert f"Port {taken} is in use" in canonry.fails(f"{command} --port {taken}")


def test_demo_takes_a_free_port_when_its_default_is_taken(canonry, taken, monkeypatch):
    monkeypatch.setattr(serving, "DEFAULT_PORT", taken)
    monkeypatch.setattr(serving, "run_server", lambda store, listener, announce: announce())
    monkeypatch.setenv("CANONRY_ADMIN_TOKEN", "a+b&c")
    outcome = canonry.json("demo")
    assert f":{taken}/" not in outcome["link"]
    assert outcome["link"].endswith(f"/sign-in?next=/u/{outcome['universe']['id']}#token=a%2Bb%26c")
