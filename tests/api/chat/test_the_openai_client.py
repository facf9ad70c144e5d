"""OpenAI's own library, against a live server."""

import threading

import openai
import pytest

from play.closing.wrapping import wrap_up
from tests.api.console.browsers import serving
from tests.play.chats.taverns import Tavern, user
from tests.scripted import BREAK_OFF, Streamed, stated

FACT = "Hob is deathly afraid of geese"


@pytest.fixture
def client(door):
    with serving(door.game.store) as origin:
        http = openai.DefaultHttpxClient(trust_env=False)
        with openai.OpenAI(base_url=f"{origin}/v1", api_key=door.token, max_retries=0, http_client=http) as client:
            yield client


def stream(client, messages):
    return client.chat.completions.create(model="Marbles/Hob", messages=messages, user="chat", stream=True)


def test_a_fact_from_turn_5_reaches_the_prompt_of_turn_200(door, client):
    game = door.game
    game.set_up(autoAccept=True)
    story = game.read_story("id")["id"]

    def track(call):
        told = [each for each in call.data["messages"] if FACT in each["text"]]
        return [stated(call.alias("Hob"), FACT, message=each["id"], confidence=1) for each in told]

    def post(messages, reply):
        # To save time, most exchanges first arrive in a later request's history.
        if len(tavern.chat) <= 5 or len(tavern.chat) % 20 == 19:
            door.reply = reply
            assert "".join(each.choices[0].delta.content or "" for each in stream(client, messages)) == reply

    game.script.will(track=track)
    tavern = Tavern(post, greeting=None, window=23)
    for turn in range(1, 199, 2):
        tavern.send(f"I have learned that {FACT}." if turn == 5 else f"I ask about page {turn}.", f"Page {turn}, yes.")
        if turn % 100 == 79:
            # What `canonry serve` does every two seconds, for every universe.
            wrap_up(game.store, game.id, story)
    tavern.send("Shall we walk down to the farmyard, among the geese?")
    assert door.texts() == tavern.texts
    assert len(tavern.texts) == 200
    assert not [each for each in door.call.body["messages"][1:] if FACT in each["content"]]
    canon = door.call.body["messages"][0]["content"]
    assert f"{FACT}." in game.texts("Hob", "FACT")
    assert f"] {FACT}." in canon
    assert f"I have learned that {FACT}." in canon.partition("## Said or written")[2]
    assert "## Earlier\n- Little happened." in canon


def test_a_client_that_hangs_up_stops_the_model_and_loses_no_turn(door, client):
    gates = [threading.Event() for _ in range(600)]
    door.reply = Streamed("Good ", *(step for gate in gates for step in (gate, "and ")))
    with stream(client, [user("Hello.")]) as chunks:
        next(chunks)
    assert any(gate.set() or door.call.hung_up.wait(0.1) for gate in gates)
    assert door.texts() == ["Hello."]
    door.reply = "Good evening."
    list(stream(client, [user("Hello.")]))
    assert door.texts() == ["Hello.", "Good evening."]


def test_the_library_reads_models_completions_and_errors(door, client):
    assert "Marbles/Hob" in [each.id for each in client.models.list()]
    assert client.models.retrieve("Marbles/Hob").owned_by == "canonry"
    whole = client.chat.completions.create(model="Marbles/Hob", messages=[user("Hello.")], user="chat")
    assert whole.choices[0].message.content == door.reply
    with pytest.raises(openai.NotFoundError):
        client.chat.completions.create(model="gpt-4", messages=[user("Hello.")])
    door.reply = Streamed("Good ", BREAK_OFF)
    with pytest.raises(openai.APIError, match="broke off"):
        list(stream(client, [user("Hello.")]))
