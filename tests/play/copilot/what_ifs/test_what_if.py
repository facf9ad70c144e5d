import pytest

from graph.what_ifs import storing
from play.copilot.what_ifs import asking
from tests.api.cli.conftest import Shell, canonry  # noqa: F401
from tests.api.console.visitors import Visitor
from tests.play.copilot.rewording import model
from tests.worlds import (
    World,
    character,
    clock,
    codes,
    fact,
    faction,
    item,
    location,
    relate,
    retire,
    secret,
    state,
    unique,
)

WHAT_IF = "whatIf { id status asOf changes notes consequences { term kind text grounds { kind id claim { id } } } }"


def lay_out(world):
    world.write(
        *map(character, ("Ann", "Bo", "Cy")),
        *map(faction, ("Crown", "Guild", "Rebels")),
        location("Mill"),
        item("Seal"),
        clock("Day 1"),
    )
    burn = state("Mill", "status", "destroyed")
    world.write(
        relate("Ann", "LEADS", "Crown"),
        relate("Bo", "MEMBER_OF", "Crown"),
        relate("Ann", "OWNS", "Seal"),
        relate("Crown", "ALLY_OF", "Guild"),
        relate("Crown", "ENEMY_OF", "Rebels"),
        fact("Ann", "The heir was swapped.", details=secret("Ann")),
        fact("Rebels", "They want the Seal.", involves=["Seal"], goal={"aim": "GAIN"}),
        fact("Guild", "They guard the Mill.", involves=["Mill"], goal={"aim": "PROTECT"}),
        {"setDeadline": {"title": "Pay up", "due": "Day 9", "involves": ["Ann"], "consequences": [burn]}},
        {"offerContract": {"title": "Charter", "parties": ["Crown", "Guild"]}},
    )
    return world


@pytest.fixture(scope="module")
def realm(store):
    """Its canon never changes."""
    realm = lay_out(World.create(store))
    story = realm.mutate("storyCreate", "story { id }", universe=realm.id, input={"title": "Tale"})["story"]["id"]
    thread = {"title": "Will Ann abdicate?", "kind": "QUESTION", "entities": ["Ann"]}
    assert not codes(realm.mutate("threadAdd", universe=realm.id, story=story, input=thread))
    yield realm
    assert (realm.head, realm.findings()) == (2, [])


def attempt(world, sentence=None, **more):
    return world.mutate("whatIfAsk", WHAT_IF, universe=world.id, sentence=sentence, **more)


def ask(world, sentence=None, **more):
    payload = attempt(world, sentence, **more)
    assert not payload["userErrors"], payload
    return payload["whatIf"]


def told(what_if):
    return "\n".join(f"{each['term']} {each['text']}" for each in what_if["consequences"])


def copies(world):
    """The universes that have its name, hidden or not."""
    query = "MATCH (one:Universe {uid: $universe}), (other:Universe {name: one.name}) RETURN count(other) AS n"
    return world.cypher(query)[0]["n"]


def test_a_keeper_is_told_what_a_death_leaves_and_gains_no_universe(realm):
    keeper = realm.seen_by("KEEPER")
    found = ask(keeper, "Ann dies")
    for line in (
        "IMMEDIATE Without Ann, nobody leads Crown.",
        "IMMEDIATE Without Ann, nobody holds Seal. It matters to Rebels.",
        "IMMEDIATE Without Ann, nobody living knows a secret: The heir was swapped.",
        "SHORT Bo is best placed to take over Crown.",
        "SHORT The deadline “Pay up”, due day 9, is in doubt without Ann.",
        "SHORT In “Tale”, the question “Will Ann abdicate?” breaks without Ann.",
    ):
        assert line in told(found)
    assert told(found).count("Pay up") == 1
    assert all(each["grounds"] for each in found["consequences"])
    assert all(its["claim"] for each in found["consequences"] for its in each["grounds"] if its["kind"] == "CLAIM")
    assert (copies(realm), realm.state("Ann", "status")) == (1, None)
    assert (
        keeper.error(
            f'mutation {{ whatIfKeep(universe: "{realm.id}", whatIf: "{found["id"]}", name: "Mine") {{ __typename }} }}'
        )
        == "FORBIDDEN"
    )
    assert realm.player("Ann").error(f'{{ universe(ref: "{realm.id}") {{ whatIfs {{ id }} }} }}') == "FORBIDDEN"


def test_a_model_rewords_what_follows_and_brings_in_nobody(realm):
    with model(realm, "The throne stands empty.", "It all falls to Mordred.") as name:
        found = ask(realm, "Ann dies", connection=name)
    first, *rest = told(found).splitlines()
    assert first == "IMMEDIATE The throne stands empty."
    assert "IMMEDIATE Without Ann, nobody holds Seal. It matters to Rebels." in rest
    assert "Mordred" not in told(found)
    assert all(each["grounds"] for each in found["consequences"])


def test_sides_shift_and_what_falls_due_has_consequences_of_its_own(realm):
    lines = told(ask(realm, "Guild betrays Crown; Guild allies with Rebels; Rebels take Seal; ten days pass"))
    for line in (
        "Crown and Guild go from allies to enemies.",
        "Seal passes from Ann to Rebels.",
        "A goal is met, with Seal in the hands of Rebels",
        "The contract “Charter” is unlikely to last",
        "The deadline “Pay up” is missed on day 9.",
        "A goal fails with the end of Mill",
    ):
        assert line in lines


def test_any_changes_can_be_tried_and_new_contradictions_are_told(realm):
    lines = told(ask(realm, changes=[relate("Crown", "ENEMY_OF", "Guild"), retire("Ann")]))
    assert "A new contradiction" in lines
    assert "Without Ann, nobody leads Crown." in lines


def test_a_bad_question_is_refused_before_anything_is_copied(realm, monkeypatch):
    monkeypatch.setattr(asking, "tried", None)
    for given, code in (
        ({"sentence": "Zed dies"}, "UNKNOWN_ENTITY"),
        ({"sentence": "Seal joins Crown"}, "KIND_MISMATCH"),
        ({"sentence": "Cy leaves Crown"}, "INVALID"),
        ({"sentence": "Crown allies with Guild"}, "INVALID"),
        ({"sentence": "Ann dies", "asOf": 9}, "NOT_FOUND"),
        ({"sentence": "Ann dies", "connection": "absent"}, "NOT_FOUND"),
        ({"changes": [state("Zed", "mood", "low")]}, "UNKNOWN_ENTITY"),
        ({}, "INVALID"),
    ):
        assert codes(attempt(realm, **given)) == [code], given
    monkeypatch.setattr(storing, "MOST_OPEN", 0)
    assert codes(attempt(realm, "Ann dies")) == ["TOO_LARGE"]


def test_a_failure_leaves_no_fork(realm, monkeypatch):
    monkeypatch.setattr(asking, "report_on", None)
    assert realm.error(f'mutation {{ whatIfAsk(universe: "{realm.id}", sentence: "Bo dies") {{ __typename }} }}')
    assert copies(realm) == 1


def test_a_restored_what_if_is_kept_as_it_was_tried_and_leaves_the_original_alone(world, tmp_path, canonry):  # noqa: F811
    found = ask(lay_out(world), "ten days pass")
    world.write(character("Late"))
    name, twin = unique("Kept"), unique("Twin")
    canonry(f"export {tmp_path / 'a.canonry'} --universe {world.id}")
    canonry(f"restore {tmp_path / 'a.canonry'} --name '{twin}'")
    kept = World(world.store, canonry.json(f"what-if keep --name '{name}' -u '{twin}'")["id"])
    assert (kept.state("Mill", "status"), kept.entity("Late"), kept.findings()) == ("destroyed", None, [])
    assert kept.write(character("Next")) == 5
    assert "already kept" in canonry.fails(f"what-if adopt {found['id']} -u '{twin}'")
    assert world.universe("whatIfs { status }")["whatIfs"] == [{"status": "OPEN"}]


def test_the_command_line_asks_of_an_earlier_commit_and_dismisses(realm, canonry, monkeypatch):  # noqa: F811
    keeper = Shell(monkeypatch, realm.id)
    assert "Nothing else in canon turns on it." in keeper("what-if ask Ann is slain --as-of 1")
    assert "from commit 1" in keeper("what-if show --why")
    keeper("what-if dismiss")
    assert "Ann is slain" not in keeper("what-if list")


def test_the_console_adopts_as_one_review_and_commits_nothing(store, realm):
    visitor = Visitor(store, realm.token("KEEPER"), realm.id)
    assert "not of a form" in visitor.refused("copilot/what-if", sentence="It rains")
    page = visitor.send("copilot/what-if", sentence="Cy takes over Crown")
    assert "The lead of Crown falls to Cy, in place of Ann." in visitor.get(page).text
    assert "Cy takes over Crown" in visitor.get("copilot/what-if").text
    review = visitor.send(f"{page}/adopt")
    assert visitor.send(f"{page}/adopt") == review
    assert "Cy leads Crown" in visitor.get(review).text
