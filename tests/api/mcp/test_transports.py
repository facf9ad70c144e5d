import asyncio
import os
import sys
import threading
from pathlib import Path

import anyio
import httpx2
import pytest
from mcp import Client, StdioServerParameters
from starlette.testclient import TestClient

from api.cli.main import run
from api.mcp.stdio import Opening
from api.web.app import create_app
from graph.errors import UnavailableError
from graph.server.errors import ServerError
from graph.settings import Settings
from graph.store.database import Store
from tests.api.mcp.assistants import connected, revoke_all
from tests.conftest import INHERITED

ROOT = Path(__file__).parents[3]
LISTING = {"jsonrpc": "2.0", "id": 1, "method": "tools/list"}


def headers(token, **more):
    return {"Accept": "application/json, text/event-stream", "Authorization": f"Bearer {token}", **more}


def test_over_stdio_a_token_has_its_role_until_it_is_revoked(game, settings, tmp_path):
    environment = {name: os.environ[name] for name in INHERITED & os.environ.keys()} | {
        "CANONRY_HOME": str(tmp_path),
        "CANONRY_NEO4J_URI": settings.neo4j_uri,
        "CANONRY_NEO4J_USER": settings.neo4j_user,
        "CANONRY_NEO4J_PASSWORD": settings.neo4j_password.get_secret_value(),
        "CANONRY_MCP_TOKEN": game.token("PLAYER", "Anne"),
    }
    program = StdioServerParameters(
        command=sys.executable, args=["-m", "api.cli.main", "mcp"], env=environment, cwd=ROOT
    )
    game.play("/scene")
    strays = []

    async def note(message):
        strays.append(message)

    with connected(Client(program, message_handler=note)) as player:
        assert 'role of player, for "Anne"' in player("list_stories")
        assert "Anne takes Ledger" in player.play("I take the Ledger. ✨", None)
        assert "FORBIDDEN" in player.fails("narrate", story="Marbles", text="Anne wins.")
        revoke_all(game)
        assert "unknown or was revoked" in player.fails("roll", dice="1d6")
    assert strays == []


def test_with_no_token_it_does_not_start_and_says_how_to_make_one(capsys):
    assert run(["mcp"]) == 1
    out, err = capsys.readouterr()
    assert (out, "canonry token create" in err) == ("", True)


def test_a_call_is_told_that_the_database_is_starting_or_why_it_failed_and_the_next_tries_again(settings, monkeypatch):
    started, causes = threading.Event(), ["The disk is full", "The port is taken"]

    def failing(settings, progress, precaution):
        started.wait()
        raise ServerError(causes.pop(0))

    monkeypatch.setattr("graph.store.migrations.open_store", failing)
    opening = Opening(settings, patience=0)
    with pytest.raises(UnavailableError, match="not ready yet"):
        anyio.run(opening.store)
    opening.patience = 60

    async def call():
        asyncio.get_running_loop().call_soon(started.set)
        await opening.store()

    for cause in list(causes):
        with pytest.raises(UnavailableError, match=cause):
            anyio.run(call)


@pytest.mark.parametrize("mode", ["auto", "legacy"])
def test_over_http_a_request_needs_a_token_that_is_still_good(world, url, sign_in, mode):
    token = world.token("AGENT")
    assert "role of agent" in sign_in(token, mode=mode)("list_stories")
    revoke_all(world)
    for sent in ({}, headers("wrong"), headers(token)):
        reply = httpx2.post(url, json=LISTING, headers=sent, trust_env=False)
        assert (reply.status_code, reply.headers["WWW-Authenticate"]) == (401, "Bearer")


def test_only_allowed_origins_may_call_from_a_browser(world, neo4j_address, settings):
    store = Store(neo4j_address, Settings(**settings.model_dump() | {"allowed_origins": "https://maps.example"}))
    http, token = TestClient(create_app(store)), world.token("AGENT")
    statuses = {"https://maps.example": 200, "http://testserver": 200, "https://other.example": 403, "null": 403}
    for origin, status in statuses.items():
        assert http.post("/mcp", json=LISTING, headers=headers(token, Origin=origin)).status_code == status
    assert http.get("/mcp", headers=headers(token)).status_code == 405
    store.close()
