import asyncio
import threading

import pytest

from api.context import Context
from api.schema.root import schema
from tests.play.games import NARRATION
from tests.scripted import Streamed
from tests.worlds import fact, secret, state

LEAK = "Rain falls. Hob forged the will. Thunder rolls."


@pytest.fixture
def guarded(game):
    game.write(fact("Hob", "Hob forged the will.", details=secret("Hob")), state("Sally", "status", "alive"))
    for claim in (game.claim_id("Hob", "FACT"), game.claim_id("Sally", "STATE")):
        assert not game.mutate("claimProtect", universe=game.id, claim=claim)["userErrors"]
    return game


def held(game):
    return game.read_story("quarantine { id text sentence offence claim { text } }")["quarantine"]


def watched(game, text, until, words):
    """What a subscriber is sent while a turn is played, whose narration pauses until they have seen some words."""

    async def identify(context):
        return game.viewer

    async def run():
        watching = f'tableChanged(universe: "{game.id}", story: "{game.title}")'
        query = f"subscription {{ {watching} {{ telling {{ text }} turns {{ text }} }} }}"
        events, seen = await schema.subscribe(query, context_value=Context(game.store, identify)), []
        await anext(events)
        playing = asyncio.create_task(asyncio.to_thread(game.play, text))
        async for event in events:
            seen.append(table := event.data["tableChanged"])
            if words in (table["telling"] or {}).get("text", ""):
                until.set()
            elif until.is_set() and not table["telling"]:
                break
        await playing
        return seen

    return asyncio.run(asyncio.wait_for(run(), 60))


def test_narration_is_streamed_as_it_is_written(game):
    game.script.will(narrate=Streamed("The old ", resume := threading.Event(), "door opens."))
    seen = watched(game.player("Anne"), "I knock.", resume, "The old")
    assert {"telling": {"text": "The old "}, "turns": [{"text": "I knock."}]} in seen
    assert seen[-1] == {"telling": None, "turns": [{"text": "I knock."}, {"text": "The old door opens."}]}


def test_the_sentence_that_gives_a_secret_away_is_never_streamed(guarded):
    guarded.script.will(narrate=Streamed("Rain falls. Hob forged", resume := threading.Event(), " the will. Thunder."))
    seen = watched(guarded.player("Anne"), "I wait.", resume, "Rain falls.")
    assert ("Rain falls." in str(seen), "forged" in str(seen)) == (True, False)


@pytest.mark.parametrize(("text", "offence"), [(LEAK, "GIVES_AWAY"), ("Sally is dead.", "CONTRADICTS")])
def test_narration_that_breaches_a_protected_claim_is_quarantined(guarded, text, offence):
    guarded.script.will(narrate=(text, NARRATION))
    anne = guarded.player("Anne")
    played = anne.play("I wait.")
    assert (played["isQuarantined"], anne.transcript(), guarded.found("forged")) == (True, ["I wait."], [])
    assert [(each["text"], each["offence"]) for each in held(guarded)] == [(text, offence)]
    assert (
        anne.error(f'{{ universe(ref: "{anne.id}") {{ story(ref: "Marbles") {{ quarantine {{ id }} }} }} }}')
        == "FORBIDDEN"
    )
    anne.play("/continue")
    assert anne.transcript() == ["I wait.", NARRATION]


@pytest.mark.parametrize("release", [True, False])
def test_a_keeper_releases_or_discards_it(guarded, release):
    guarded.script.will(narrate=LEAK)
    guarded.play("I wait.")
    guarded.mutate("quarantineSettle", universe=guarded.id, narration=held(guarded)[0]["id"], release=release)
    assert (held(guarded), guarded.transcript()) == ([], ["I wait.", *[LEAK] * release])


def test_a_character_may_be_wrong_but_may_not_tell(guarded):
    guarded.script.will(speak=("“Sally is dead.”", "“I forged the will.”"))
    assert [guarded.play('"Hob, what news?"')["isQuarantined"] for _ in range(2)] == [False, True]


def test_an_assistant_is_screened_and_a_keeper_is_not(guarded):
    scene = guarded.play("I wait.") and guarded.table("scene { id }")["scene"]["id"]
    assistant = guarded.seen_by("AGENT", narrator=True)
    assert assistant.play(LEAK)["isQuarantined"]
    assert assistant.play(f"/end {LEAK}")["isQuarantined"]
    assert assistant.refusal("turnAppend", scene=scene, input={"text": LEAK})["code"] == "CONFLICT"
    assert assistant.play(LEAK, character="Anne")["isQuarantined"]
    assert (len(held(guarded)), guarded.play(f"/gm {LEAK}")["turns"][0]["text"]) == (4, LEAK)
