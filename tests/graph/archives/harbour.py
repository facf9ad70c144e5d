"""A small world with one of everything that an archive holds.

`python -m tests.graph.archives.harbour` builds it in the database that the settings name, which must not have one,
and writes `format-1.canonry`. Once a release has read that file it must never be written again: add another.
"""

from pathlib import Path

from api.operations import execute
from graph.settings import Settings
from graph.store.migrations import open_store
from tests.graph.assets.shelves import LONG, sent
from tests.worlds import (
    Client,
    World,
    character,
    create,
    dated,
    declare,
    end,
    fact,
    item,
    location,
    merge,
    move,
    relate,
    retcon,
    reveal,
    secret,
    state,
    timekeeping,
    value,
)

FORMAT_1 = Path(__file__).with_name("format-1.canonry")


def done(client, mutation, fields="", **arguments):
    payload = client.mutate(mutation, fields, **arguments)
    assert not payload["userErrors"], payload["userErrors"]
    return payload


def citing(passage, quote, **more):
    return {"evidence": [{"id": passage, "quote": quote}], **more}


def build(store, named=str):
    """`named` makes the names that a database holds only once."""
    admin, lamp = Client(store), named("Signal lamp")
    shore = done(admin, "multiverseCreate", "multiverse { id }", input={"name": named("The Shores")})["multiverse"]
    done(admin, "archetypeCreate", input={"name": lamp, "kind": "ITEM", "description": "Brass, and shuttered."})
    traits = {"name": named("Harbour"), "genre": "nautical", "multiverse": shore["id"]}
    world = World(store, done(admin, "universeCreate", "universe { id }", input=traits)["universe"]["id"])
    _write_history(world, lamp)
    _leave_undecided(world)
    chart = {"role": "MAP", "entity": "Port", "visibility": "PUBLIC"}
    done(world, "assetAdd", universe=world.id, file=sent("chart.png", LONG), input=chart)
    done(world, "retentionPolicyEdit", universe=world.id, input={"discardedReviewDays": 90})
    return world


def _write_history(world, lamp):
    _, (log, _) = world.source("Mira keeps the harbour light.", "Brouillard à l’aube 🌫.", visibility="PUBLIC")
    world.write(
        *(location("Port"), location("Quay", parent="Port"), item("Old Wick", archetype=lamp)),
        *(character("Mira", parent="Quay"), character("Myra"), character("Tam")),
        *(create("FACTION", "Pilots"), create("CONCEPT", "Tide law")),
    )
    world.write(
        state("Mira", "mood", "calm"),
        relate("Mira", "OWNS", "Old Wick", weight=0.5),
        fact("Mira", "She keeps the light.", details=citing(log, "keeps the harbour light")),
        fact("Tam", "He was born at sea."),
        fact("Port", "The fog came in.", "EVENT"),
    )
    world.write(state("Mira", "mood", "grim"), move("Mira", "Port"), merge("Myra", "Mira"))
    world.write(retcon(world.claim_id("Tam", "FACT"), fact("Tam", "He was born ashore.")))

    later, _ = world.source("Tam smuggles salt.")
    cited = _play(world, "The Wreck", "On the rocks", "A hull splits on the reef.", "Gulls scatter.")[0]
    _play(world, "The Regatta", "At the buoy", "The cannon sounds.")
    grounds = {"dependsOn": [world.claim_id("Mira", "FACT")]}
    world.write(
        fact("Tam", "He doused the lamp.", details=secret("Tam") | grounds),
        fact("Mira", "I saw the wreck.", "MEMORY", details=citing(cited, "A hull splits")),
        end(world.claim_id("Port", "EVENT")),
        {"revealSelection": {"sources": [later]}},
    )
    assert world.revert(world.write(state("Tam", "mood", "merry")))["commit"] == {"number": 7}


def _play(world, story, scene, *texts):
    done(world, "storyCreate", universe=world.id, input={"title": story})
    done(world, "sceneCreate", universe=world.id, story=story, input={"title": scene, "participants": ["Mira"]})
    turns = (done(world, "turnAppend", "turn { id }", universe=world.id, scene=scene, input={"text": t}) for t in texts)
    return [each["turn"]["id"] for each in turns]


def _story_time(world):
    calendar = {"name": "Tides", "months": [{"name": "Ebb", "days": 20}, {"name": "Flood", "days": 25}]}
    later = {"title": "Dredge the bar", "due": "9 Flood 12", "consequences": [state("Port", "bar", "silted")]}
    return [
        timekeeping(calendar=calendar, now="2 Flood 12"),
        move("Old Wick", "Quay", details=dated("3 Ebb 12", "Flood, Year 13")),
        reveal(world.claims("Tam", "FACT")[0]["id"], "Mira", at="5 Flood 12"),
        {"scheduleEvent": {"title": "The packet calls.", "at": "4 Flood 12", "every": "10 days"}},
        {"setDeadline": later},
        {"offerContract": {"title": "Pilotage", "parties": ["Pilots", "Tam"], "terms": "A tenth."}},
        {"setPresence": {"character": "Tam", "blocks": [{"start": "00:00", "end": "06:00", "status": "OFFLINE"}]}},
        declare("meters: {silt: {visibility: veiled}}\nendings: {choked: {when: silt > 60}}"),
        value("silt", to="63"),
        {"chooseEnding": {"ending": "choked"}},
    ]


def _leave_undecided(world):
    partly = world.propose(state("Tam", "trade", "pilot"), *_story_time(world), character("Nan"), character("Nobody"))
    *chosen, _, last = (each["id"] for each in partly["changes"]["nodes"])
    done(world, "reviewCommit", review=partly["id"], only=chosen, reject=[{"change": last, "reason": "Who?"}])
    done(world, "reviewDiscard", review=world.propose(character("Stranger"))["id"])
    world.propose(location("Lighthouse"))


if __name__ == "__main__":
    own = open_store(Settings())
    try:
        query = """mutation($file: String!, $id: String) {
            archiveExport(file: $file, universe: $id) { file { path size } userErrors { message } } }"""
        print(execute(own, query, {"file": str(FORMAT_1.absolute()), "id": build(own).id}, is_local=True))
    finally:
        own.close()
