"""Keys and the words of internal errors stay on the server."""

import json
import logging
import re
import zipfile

import pytest

from api.operations import execute
from graph.access.admin_token import new_secret
from tests.api.console.visitors import Visitor
from tests.api.guards.knocking import DOORS, PROTOCOL, bearing, graphql, mcp
from tests.play.chats.doors import Door
from tests.play.games import Game, Script
from tests.scripted import Raw, Streamed, error_event, failure
from tests.worlds import World

SAVED_KEY, DEFAULT_KEY = "sk-saved/0123456789+abcdef", "sk-default-0123456789abcdef"
LEAK = "the words of a failure"


def echoes(key):
    said = f"Bad header: Bearer {key}"
    escaped = json.dumps({"detail": [said]}).replace("/", "\\/")
    return [failure(400, said), failure(401, said), Raw(200, escaped), Streamed(error_event(said)), Streamed(said)]


def test_no_planted_key_is_in_any_reply_log_or_archive(limited, server, connect, neo4j_address, caplog, tmp_path):
    caplog.set_level(logging.INFO)
    caplog.set_level(logging.DEBUG, "canonry")
    admin, seen = new_secret(), []
    store = limited(admin_token=admin, llm_url=server.url, llm_model="scripted", llm_key=DEFAULT_KEY)
    game = Game.of(World.create(store))
    game.script, connection = Script(server), connect(SAVED_KEY)
    game.lay(connection=connection)
    door, visitor = Door(game), Visitor(store, admin, game.id)
    chat = {"model": door.model, "messages": [{"role": "user", "content": "Hello."}]}
    for saved, default in zip(echoes(SAVED_KEY), echoes(DEFAULT_KEY), strict=True):
        server.says(saved)
        seen += [door.http.post("/v1/chat/completions", json=chat, headers=bearing(door.token)).text]
        seen += [game.attempt_to("I wait.")]
        server.says(default)
        seen += [game.mutate("modelConnectionTest", "failure", connection="default")]
    assert "[key]" in str(seen)
    seen += [game.universe("modelRuns { nodes { error } } tokens { nodes { id name } }")]
    seen += [visitor.get(page).response.text for page in ("settings/models", "settings/people")]
    seen += [visitor.http.get(path, headers=bearing(admin)).text for path in ("/health", "/metrics")]
    seen += [dict(visitor.http.cookies), graphql(visitor.http, f"{door.token}x").text, repr(store.settings)]

    path = tmp_path / "world.canonry"
    export = "mutation($file: String!, $id: String) { archiveExport(file: $file, universe: $id) { file { size } } }"
    seen += [execute(store, export, {"file": str(path), "id": game.id}, is_local=True)]
    with zipfile.ZipFile(path) as archive:
        seen += [archive.read(name) for name in archive.namelist()]
    everything = f"{seen} {caplog.text}"
    for planted in (SAVED_KEY[9:19], DEFAULT_KEY, admin, door.token, neo4j_address.password):
        assert planted not in everything


def fail(*given, **more):
    raise RuntimeError(LEAK)


def assert_masked(said, caplog):
    (incident,) = set(re.findall(r"Internal error (err_\w+)", said))
    (record,) = (each for each in caplog.records if incident in each.getMessage())
    assert (LEAK in said, str(record.exc_info[1])) == (False, LEAK)


def test_every_route_masks_an_internal_error_and_logs_it_with_an_id(visit, ours, caplog):
    http, token = visit()(), ours.world.token("KEEPER")
    http.post("/sign-in", data={"token": token})
    said = []
    http.event_hooks["response"] = [lambda response: said.append(response.read().decode())]
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("graph.store.database.Store.observe", fail)
        for path in ("/", "/assets/a.b.c.d.e"):
            assert http.get(path).status_code == 500
        assert {knock(http, token, ours.world.id) for knock in DOORS.values()} == {"INTERNAL"}
    for each in said:
        assert_masked(each, caplog)


def test_a_subscription_and_an_mcp_tool_mask_theirs_too(visit, ours, caplog, monkeypatch):
    http, token = visit()(), ours.world.token("KEEPER")
    monkeypatch.setattr("api.schema.subscriptions.check_commit", fail)
    with http.websocket_connect("/graphql", subprotocols=PROTOCOL) as opened:
        opened.send_json({"type": "connection_init", "payload": bearing(token)})
        opened.receive_json()
        query = f'subscription {{ committed(universe: "{ours.world.id}") {{ number }} }}'
        opened.send_json({"type": "subscribe", "id": "1", "payload": {"query": query}})
        assert_masked(opened.receive_text(), caplog)
    monkeypatch.setattr("api.mcp.callers.Caller.send", fail)
    call = {"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": {"name": "list_stories", "arguments": {}}}
    assert_masked(mcp(http, token, call).text, caplog)


def test_a_fault_in_the_request_is_not_masked(visit, ours):
    http, token = visit()(), ours.world.token("KEEPER")
    answer = graphql(http, token, "query($n: Int) { universes(first: $n) { totalCount } }", n="many").json()
    assert "Int cannot represent" in answer["errors"][0]["message"]
    assert {http.post("/graphql", json=each).status_code for each in (5, None, [], {})} == {400}
