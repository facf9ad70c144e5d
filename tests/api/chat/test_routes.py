import json

import pytest

from tests.play.chats.doors import Door
from tests.play.chats.taverns import assistant, user
from tests.scripted import BREAK_OFF, Streamed, chunk, completion, failure
from tests.worlds import character, secret

HELLO = [user("Hello.")]


def models(door):
    return [each["id"] for each in door.get("/v1/models").json()["data"]]


def error_of(response):
    error = response.json()["error"]
    assert error.keys() == {"message", "type", "param", "code"}
    return response.status_code, error["code"]


def events(response):
    *sent, done = [line.removeprefix("data: ") for line in response.text.split("\n\n") if line]
    assert done == "[DONE]"
    return list(map(json.loads, sent))


def test_a_token_lists_what_it_may_use_and_nothing_hidden(door):
    game = door.game
    game.write(character("The Lodger", details=secret()))
    for title, cast in (("Elsewhere", ["Tom"]), ("Unplayed", ["Anne"])):
        game.story(title, cast=cast, visibility="SECRET")
    game.do("storySetup", "id", story="Elsewhere", input={})
    player = door.as_(game.token("PLAYER", "Anne"))
    assert models(player) == ["Marbles/narrator", "Marbles/Hob", "Marbles/Sally", "Marbles/Tom"]
    assert {"Elsewhere/Anne", "Marbles/The Lodger"} < set(models(door))
    assert models(door.as_(game.token("AGENT", "Hob"))) == []
    for model in ("Marbles/The Lodger", "Marbles/Nobody", "Elsewhere/Hob", "Nowhere/Hob", "Marbles/Study"):
        response = player.attempt(HELLO, model=model)
        assert error_of(response) == (404, "model_not_found")
        assert response.json()["error"]["message"].replace(model, "").startswith("No model is called “”. Its form")


def test_every_listed_name_works_with_slashes_namesakes_and_any_case(door):
    game = door.game
    game.write(character("AC/DC"), character("Tom", distinct=True))
    game.story("Either/Or", cast=["Anne"])
    game.do("storySetup", "id", story="Either/Or", input={})
    listed = models(door)
    assert (len(listed), "Either/Or/AC/DC" in listed, "Marbles/Tom" in listed) == (12, True, False)
    for model in (*listed, "either/or/ac/dc", "MARBLES", "Either/Or"):
        assert door.get(f"/v1/models/{model}").json()["id"] == model
    assert error_of(door.attempt(HELLO, model="Marbles/Tom")) == (400, "ambiguous_entity")


def test_an_admin_names_the_universe_too(door, settings):
    admin, name = door.as_(settings.admin_token.get_secret_value()), door.game.universe("name")["name"]
    assert error_of(admin.attempt(HELLO)) == (404, "model_not_found")
    for model in (f"{name}/Marbles/Hob", f"{door.game.id}/Marbles/{door.game.entity('Hob')['id']}"):
        assert admin.post(HELLO, model=model).json()["model"] == model
    assert len(door.turns()) == 2


def test_who_may_not_chat_is_told_why(door):
    game = door.game
    game.story("Unplayed", cast=["Anne"])
    assert error_of(door.as_("wrong").attempt(HELLO)) == error_of(door.as_("wrong").get("/v1/models"))
    assert error_of(door.as_("wrong").attempt(HELLO)) == (401, "invalid_api_key")
    assert error_of(door.as_(game.token("AGENT", "Anne")).attempt(HELLO)) == (403, "forbidden")
    assert "story setup" in door.attempt(HELLO, model="Unplayed/Hob").json()["error"]["message"]
    assert error_of(door.attempt(HELLO, model="Marbles/Anne")) == (400, "conflict")
    assert error_of(door.get("/v1/embeddings")) == (404, "not_found")
    game.do("storyEdit", "id", story="Marbles", input={"cast": ["Anne", "Tom"]})
    assert error_of(door.as_(game.token("PLAYER", "Anne")).attempt(HELLO, model="Marbles/Tom")) == (403, "forbidden")
    game.do("storyEdit", "id", story="Marbles", input={"status": "PAUSED"})
    assert error_of(door.attempt(HELLO, model="Marbles/Tom")) == (400, "conflict")
    assert door.scenes() == []


def test_a_bad_request_is_refused_in_openais_shape(door):
    for messages in ([], "Hello", [{"role": "king"}], [{"role": "user", "content": 5}], [{"content": ["a"]}], [5]):
        assert error_of(door.attempt(messages)) == (400, "invalid")
    assert error_of(door.attempt(HELLO, stream="yes")) == (400, "invalid")
    assert error_of(door.attempt(HELLO * 10_001)) == (413, "too_large")
    for body in (b"{", b"[]", b"\xff", b'{"model": "\\ud800"}'):
        response = door.http.post(
            "/v1/chat/completions", content=body, headers={"Authorization": f"Bearer {door.token}"}
        )
        assert error_of(response) == (400, "invalid")
    assert door.scenes() == []


def test_parameters_parts_and_tool_calls_pass_through(door):
    parts = [{"type": "text", "text": "Roll for me."}, {"type": "image_url", "image_url": {"url": "data:,x"}}]
    calls = [{"id": "c1", "type": "function", "function": {"name": "roll", "arguments": "{}"}}]
    more = {"temperature": 1.3, "min_p": 0.1, "tools": [{"type": "function", "function": {"name": "roll"}}]}
    reply = door.post([user(parts)], completion("Let me see.", "tool_calls", tool_calls=calls), **more).json()
    assert reply["choices"][0]["message"]["tool_calls"] == calls
    assert door.call.body | more | {"model": "scripted"} == door.call.body
    assert door.token not in str(door.call.headers)
    result = [user(parts), assistant("Let me see.") | {"tool_calls": calls}, {"role": "tool", "content": "6"}]
    door.post(result, "<think>Six, then.</think>A six.")
    assert (door.call.body["messages"][1:], door.texts()) == (result, ["Roll for me.", "A six."])
    runs = door.game.universe("modelRuns { nodes { purpose } }")["modelRuns"]["nodes"]
    assert runs == [{"purpose": "CHAT"}] * 2


def test_a_stream_is_relayed_and_recorded(door):
    sent = events(door.post(HELLO, Streamed("Good ", chunk(reasoning="Hm."), "evening."), stream=True))
    deltas = [each["choices"][0]["delta"] for each in sent]
    assert [each.get("content") or each.get("reasoning") for each in deltas] == [None, "Good ", "Hm.", "evening.", None]
    assert ({each["model"] for each in sent}, door.texts()) == ({"Marbles/Hob"}, ["Hello.", "Good evening."])


@pytest.mark.parametrize("role", ["KEEPER", "PLAYER"])
def test_a_model_that_fails_is_an_error_before_or_in_the_stream(door, role):
    own = door.as_(door.game.token(role, *["Anne"] * (role == "PLAYER"), name="own"))
    refused = own.attempt(HELLO, failure(400, "Account 42 is overdrawn."), stream=True)
    assert (error_of(refused), "overdrawn" in refused.text) == ((503, "unavailable"), role == "KEEPER")
    assert events(own.post(HELLO, Streamed("Good ", BREAK_OFF), stream=True))[-1]["error"]["type"] == "server_error"
    assert door.texts() == ["Hello."]


def test_with_no_model_it_says_how_to_connect_one(bare, connect, admin):
    door = Door(bare.lay(connection=(name := connect())))
    admin.mutate("modelConnectionDelete", connection=name)
    assert "canonry model add" in door.attempt(HELLO).json()["error"]["message"]
    assert door.texts() == ["Hello."]
