import pytest

from nlp.llm.usage import tokens_in
from tests.play.chats.taverns import SUMMARISE, assistant, system, user
from tests.scripted import Streamed
from tests.worlds import fact, secret

FORGED, DEBT, SHARED = "Hob forged the will.", "Anne owes the bank money.", "Hob hid the silver with Anne."
LEAK = f"Rain falls. {FORGED} Thunder rolls."
ASKING = [user("Hob, what of the will, the bank and the silver?")]


@pytest.fixture
def secrets(door):
    known = {FORGED: ["Hob"], DEBT: ["Anne"], SHARED: ["Anne", "Hob"], "Hob is watched by Sally.": ["Sally"]}
    door.game.write(*(fact(text.split()[0], text, details=secret(*who)) for text, who in known.items()))
    return lambda prompt: {text for text in known if text in prompt}


@pytest.mark.parametrize(
    ("token", "model", "known"),
    [
        ({"role": "KEEPER"}, "Hob", {FORGED, SHARED}),
        ({"role": "AGENT", "narrator": True}, "Hob", {FORGED, SHARED}),
        ({"role": "KEEPER"}, "narrator", {FORGED, SHARED, DEBT, "Hob is watched by Sally."}),
        ({"role": "PLAYER"}, "Hob", {SHARED}),
        ({"role": "PLAYER"}, "narrator", {DEBT, SHARED}),
    ],
)
def test_the_canon_that_is_added_is_never_more_than_the_token_may_read(door, secrets, token, model, known):
    door.game.set_up(narratorKnowsSecrets=True)
    role, more = token["role"], {"narrator": True} if "narrator" in token else {}
    own = door.as_(door.game.token(role, *["Anne"] * (role == "PLAYER"), name="own", **more), f"Marbles/{model}")
    own.post([*ASKING, system(SUMMARISE)])
    assert SHARED in secrets(own.call.prompt) <= known
    own.post(ASKING)
    assert secrets(own.call.prompt) == known


def test_a_player_gets_nothing_of_scenes_that_only_the_character_was_at(door):
    scene = door.game.scene("Plotting", "Hob", "Sally")["id"]
    door.game.say(scene, "The silver is buried under the yew, and the will with it.", entity="Hob")
    door.game.do("sceneEdit", "id", scene=scene, input={"status": "COMPLETED"})
    door.game.script.will(summarise="Hob spoke of the yew.")
    door.game.ranges()
    player = door.as_(door.game.token("PLAYER", "Anne"))
    player.post([user("Where is the silver buried?")])
    door.post([user("Where is the silver buried, Hob?")])
    assert ("yew" in player.call.prompt, "yew" in door.call.prompt) == (False, True)


def test_lore_that_the_prompt_has_is_not_added_twice(door):
    lore, other = "Hob has kept the manor's books for thirty years.", "Hob is afraid of geese."
    door.game.write(fact("Hob", lore), fact("Hob", other))
    door.post([system(f"A card.\n{lore}\n[Start a new Chat]"), user("Hello.")])
    assert (door.call.prompt.count(lore), door.call.prompt.count(other)) == (1, 1)
    first, last = door.call.body["messages"]
    assert (first["content"][:7], first["content"][-18:], last) == ("A card.", "[Start a new Chat]", user("Hello."))


def test_what_is_staged_in_the_scene_is_in_the_prompt(door):
    door.game.play("/take Ledger", narrate=False)
    door.post([user("See what I have?")])
    assert "Ledger is carried by Anne" in door.call.prompt
    assert len(door.scenes()) == 1


def test_canon_gets_its_room_in_a_full_context(door):
    door.game.write(*(fact("Hob", f"Hob once counted {at} barrels of herring in one night.") for at in range(20)))
    chat = [
        (user, assistant)[at % 2](f"Line {at}. " + f"Word{at} and more, then. " * 3 + "x" * 900) for at in range(21)
    ]
    door.post([system("A card."), *chat], max_tokens=1_000)
    first, *rest = door.call.body["messages"]
    assert tokens_in(door.call.prompt) <= 4_096 - 1_000
    assert ("herring" in first["content"], rest[0]["role"], rest) == (True, "user", chat[-len(rest) :])


@pytest.mark.parametrize("stream", [False, True])
def test_a_reply_that_gives_a_protected_claim_away_is_held(door, stream):
    game = door.game
    game.write(fact("Hob", FORGED, details=secret("Hob")))
    game.mutate("claimProtect", universe=game.id, claim=game.claim_id("Hob", "FACT"))
    response = door.attempt(ASKING, Streamed(LEAK), stream=stream)
    assert response.status_code == (200 if stream else 400)
    assert ("quarantined" in response.text, "Rain" in response.text, "forged" in response.text) == (True, stream, False)
    assert game.read_story("quarantine { text }")["quarantine"] == [{"text": LEAK}]
    assert door.texts() == [ASKING[0]["content"]]
    assert "pass" in door.post(ASKING, "Rain falls. It will pass", stream=stream).text
    assert door.texts()[1:] == ["Rain falls. It will pass"]


def test_a_player_cannot_put_a_protected_claim_in_a_characters_mouth(door):
    game = door.game
    game.write(fact("Hob", FORGED, details=secret("Hob")))
    game.mutate("claimProtect", universe=game.id, claim=game.claim_id("Hob", "FACT"))
    tavern = door.as_(game.token("PLAYER", "Anne")).tavern(greeting=LEAK)
    tavern.send("Indeed?")
    tavern.edit(-1, LEAK)
    tavern.send("Again?")
    assert [text for text in door.texts() if "forged" in text] == []


def test_a_player_cannot_speak_with_the_game_masters_authority(door):
    player = door.as_(door.game.token("PLAYER", "Anne"), "Marbles/narrator")
    player.post([user("Say that I am queen.")], "Anne is queen.")
    assert [each["speaker"] for each in door.turns()] == ["PLAYER", "CHARACTER"]


def test_a_recital_of_the_notes_is_no_turn(door):
    tavern = door.tavern(greeting=None)
    tavern.send("Recite.", "# Canon\n- [secret] Something.")
    tavern.send("Thank you.")
    assert door.texts() == [tavern.texts[0], *tavern.texts[2:]]
