"""Who may have the server call a model, where, and how often."""

import json
import socket

import pytest

from tests.play.chats.doors import Door
from tests.play.games import NARRATION, Game, Script
from tests.scripted import Raw
from tests.worlds import World

HELLO = [{"role": "user", "content": "Hello."}]


@pytest.fixture
def game_with(limited, server, connect):
    def game_with(**changed):
        game = Game.of(World.create(limited(**changed)))
        game.script = Script(server)
        return game.lay(connection=connect())

    return game_with


@pytest.fixture
def bystander():
    """The address of a port of our own, which nobody may call."""
    with socket.create_server(("127.0.0.1", 0)) as listener:
        listener.setblocking(False)
        yield f"http://127.0.0.1:{listener.getsockname()[1]}"
        with pytest.raises(BlockingIOError):
            listener.accept()


def test_a_player_has_a_quota_of_model_calls_and_loses_no_turn_to_it(game_with, server, limited):
    game = game_with(max_model_calls_per_hour=2)
    token = game.token("PLAYER", "Anne")
    anne = game.with_token(token)
    failures = [anne.play(f"I wait {n}.")["failure"] for n in range(3)]
    assert (failures[:2], len(server.calls), game.transcript()[-2:]) == ([None] * 2, 2, [NARRATION, "I wait 2."])
    assert "2 calls to a model in an hour (CANONRY_MAX_MODEL_CALLS_PER_HOUR)" in failures[2]
    assert game.play("/continue")["failure"] is game.player("Anne").play("I nod.")["failure"] is None

    # Another process counts the same calls.
    game.store = limited(max_model_calls_per_hour=2)
    refused = Door(game, token).attempt(HELLO)
    assert (refused.status_code, refused.json()["error"]["code"], server.calls) == (429, "rate_limited", [])
    assert 0 < int(refused.headers["retry-after"]) <= 3_600

    game.cypher("MATCH (run:ModelRun {universe: $universe}) SET run.order = run.order - 3600000000")
    assert Door(game, token).attempt(HELLO).status_code == 200


def test_ranges_that_players_seal_wait_for_a_keeper_past_the_quota(game_with):
    game = game_with(max_model_calls_per_hour=1)
    anne = game.player("Anne")
    for said in ("I wait.", "[Next day] I wake.", "[Next day] I wake again."):
        anne.play(said, narrate=False)
    assert [each["isWrappedUp"] for each in game.read_story("ranges { isWrappedUp }")["ranges"]] == [True, False]
    assert [each["isWrappedUp"] for each in game.ranges()] == [True, True]


def test_nobody_but_an_admin_sends_the_server_or_its_model_to_a_host(game_with, server, bystander):
    game = game_with()
    keeper, door = game.seen_by("KEEPER"), Door(game)
    picture = {"type": "image_url", "image_url": {"url": f"{bystander}/a.png"}}
    for messages, more in (([{"role": "user", "content": [picture]}], {}), (HELLO, {"api_base": bystander})):
        assert (door.attempt(messages, **more).status_code, server.calls) == (403, [])
    assert keeper.refusal("storySetup", story=game.title, input={"connection": bystander})["code"] == "NOT_FOUND"

    server.says(Raw(307, "", {"location": f"{bystander}/v1/chat/completions"}))
    assert "redirects elsewhere" in keeper.play("I wait.")["failure"]


def test_no_address_in_an_imported_file_is_followed(store, bystander):
    asset = {"type": "icon", "uri": f"{bystander}/a.png", "name": "main", "ext": "png"}
    card = {"name": "Wren", "description": "A pilot.", "avatar": asset["uri"], "assets": [asset], "source": [bystander]}
    files = {
        "wren.json": json.dumps({"spec": "chara_card_v3", "spec_version": "3.0", "data": card}),
        "inn.md": f"# Inn\n\nAn inn. ![A map]({bystander}/map.png) [More]({bystander}/more.md)",
        "bay.html": f'<!DOCTYPE html [<!ENTITY e SYSTEM "{bystander}/e">]><link rel="stylesheet" href="{bystander}/s">'
        f'<p>A bay. &e; <img src="{bystander}/b.png"></p><iframe src="{bystander}"></iframe>',
    }
    sent = [{"name": name, "text": text} for name, text in files.items()]
    world = World.create(store)
    imported = world.mutate("sourceImport", "sources { id } skipped { message }", universe=world.id, files=sent)
    assert (len(imported["sources"]) >= 3, imported["skipped"], imported["userErrors"]) == (True, [], [])
