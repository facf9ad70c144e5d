import pytest

from graph.tensions import reads as tensions
from tests.api.cli.conftest import Shell, canonry  # noqa: F401 - a fixture
from tests.api.console.visitors import HOSTILE, Seen, Visitor
from tests.graph.stories.tables import Table, citing
from tests.scripted import Scripted
from tests.worlds import World, character, clock, fact, faction, item, location, relate, retcon, secret, state, unique

SHEET = "notes seed model sections { topic more items { text grounds { kind text } } }"
CASE = """
title: The fire
question: Who set it?
conclusions: [{name: Sally did it, about: [Sally]}]
clues: [{name: Oil, text: A cask of oil was bought., holders: [Tom], pointsTo: [Sally did it]}]
"""
ARC = """
title: The bell
antagonists: [Dee]
milestones: [{name: Heard, isReached: true}, {name: Found, description: The bell is found.}]
endings: [{name: Rung}, {name: Sunk}]
"""


class Town(Table):
    def plan(self, name, fields="", **more):
        payload = self.mutate(name, fields, universe=self.id, story="Marbles", **more)
        assert not payload["userErrors"], payload
        return payload

    def prep(self, arguments=""):
        return self.read_story(f"prep{arguments} {{ {SHEET} }}")["prep"]


@pytest.fixture(scope="module")
def town(store):
    town = Town.of(World.create(store))
    town.write(
        *map(location, ("Inn", "Mill")),
        character("Anne", fields={"role": "PC"}),
        *map(character, ("Sally", "Tom", "Dee")),
        *map(faction, ("The Reds", "The Blues")),
        item("The Bell", owner="The Blues"),
        relate("The Reds", "ENEMY_OF", "The Blues"),
        relate("Sally", "MEMBER_OF", "The Reds"),
        relate("Tom", "MEMBER_OF", "The Blues"),
        fact("The Reds", "The Reds want the Bell.", involves=["The Bell"], goal={"aim": "GAIN"}),
        fact("Tom", "Tom means to retire.", goal={"priority": 1}),
        fact("Tom", "Tom cannot read.", details=secret("Tom")),
        fact("Tom", "Tom snores.", details=secret("Anne")),
        fact("Sally", "Sally forged the will.", details=secret("Sally", "Tom")),
        clock("day 10"),
        state("Dee", "status", "dead"),
        *({"setDeadline": {"title": it, "due": f"day {day}"}} for it, day in (("Ask", 20), ("Pay", 12), ("Sow", 90))),
    )
    town.story("Marbles", cast=["Anne"])
    town.scene("Hall", "Anne", "Tom", "Dee", location="Inn")
    turn = town.say("Hall", "You all arrive at the Inn. The old mill burns down. It rains.")
    town.scene("Cellar", "Sally", location="Inn")
    town.say("Cellar", "Sally steals the silver key.")
    town.write(citing(turn, "It rains.", "It rained on Anne."))
    town.plan("recapKeep")
    town.write(retcon(town.claims("Anne", "EVENT, FACT")[0]["id"]))
    town.plan("threadAdd", input={"title": HOSTILE, "weight": 5})
    town.plan("outlineCreate", yaml=ARC)
    town.plan("mysteryCreate", yaml=CASE)
    town.commit(town.plan("cluesPlace", "review { id }", mystery="The fire")["review"])
    town.propose(state("Tom", "mood", "glum"))
    town.mutate("whatIfAsk", universe=town.id, sentence="one day passes")
    return town


@pytest.fixture(scope="module")
def sheet(town):
    return town.prep()


def texts(sheet):
    return {each["topic"]: [its["text"] for its in each["items"]] for each in sheet["sections"]}


def test_the_sheet_draws_the_features_together(sheet):
    said = texts(sheet)
    assert said["STANDING"] == ["It is day 10. Place: Inn. Last scene: “Cellar”.", "The party: Anne."]
    assert said["DUE"] == ["Day 12, in 2 days: the deadline “Pay”.", "Day 20, in 10 days: the deadline “Ask”."]
    assert said["LAST_GAME"] == ["Sally steals the silver key."]
    assert said["HOOKS"][0].startswith("Immediate: ")
    assert said["OUTLINES"] == [
        "The bell: Still to come is “Found”. Once it is reached, canon can say: “The bell is found.”",
        "The bell: Dee, an antagonist, is dead.",
    ]
    assert said["MYSTERIES"][0] == "From Tom: A cask of oil was bought. It points to “Sally did it”."
    assert "has 1 way of the three" in said["MYSTERIES"][1]
    assert [each.split(":")[0] for each in said["WAITING"]] == [
        "1 open review",
        "1 outdated recap",
        "1 undecided what-if",
    ]
    assert "AGENCY" not in said
    cited = (each for each in sheet["sections"] if each["topic"] not in ("WAITING", "OUTLINES"))
    assert all(its["grounds"] for each in cited for its in each["items"])


def test_the_living_appear_with_a_want_and_a_secret_that_the_party_lacks(sheet):
    assert sorted(texts(sheet)["PEOPLE"]) == [
        "Sally, a member of the Reds.",
        "Tom, a member of the Blues. Wants: Tom means to retire. Secret: Tom cannot read.",
    ]


@pytest.mark.parametrize("words", ["Pay", "Ask", "want the Bell", "forged the will", "cask of oil", "mill burns down"])
def test_a_matter_is_told_once(sheet, words):
    assert " ".join(text for each in texts(sheet).values() for text in each).count(words) == 1


def test_the_factions_moves_are_those_of_its_seed(town, sheet):
    turn = town.read_story(f'factionTurn(seed: "{sheet["seed"]}") {{ moves {{ text }} }}')["factionTurn"]
    assert [each.rpartition(" (")[0] for each in texts(sheet)["FACTIONS"]] == [each["text"] for each in turn["moves"]]


def test_a_model_is_sent_only_what_the_party_knows_and_rewords_only_the_opening(town, sheet):
    with Scripted() as server:
        server.says([{"n": 1, "text": "Smoke hangs over the Inn."}])
        given = {"name": unique("Model"), "url": server.url, "model": "scripted"}
        made = town.mutate("modelConnectionCreate", "connection { id }", input=given)["connection"]
        worded = town.prep(f'(connection: "{given["name"]}")')
        page = Seen(Visitor(town.store, town.token("KEEPER"), town.id).post("copilot", connection=given["name"]))
        town.mutate("modelConnectionDelete", connection=made["id"])
    assert texts(worded) == texts(sheet) | {"OPENING": ["Smoke hangs over the Inn."]}
    assert page.texts(".prep blockquote") == ["Smoke hangs over the Inn."]
    (sent,) = {each.prompt for each in server.calls}
    assert "mill burns down" in sent
    assert not any(each in sent for each in ("Sally", "silver", "cannot read", "oil"))


def test_a_feature_past_its_limit_leaves_a_note(town, monkeypatch):
    monkeypatch.setattr(tensions, "MOST_TIES", 1)
    sheet = town.prep()
    assert sheet["notes"][-1].startswith("Without who is likely to appear. The co-pilot reads at most 1 ")
    assert {"STANDING", "OPENING", "THREADS", "MYSTERIES", "WAITING"} <= texts(sheet).keys()


def test_it_is_for_keepers_in_their_own_view(town, store):
    token = town.token("PLAYER", "Anne")
    ask = f'{{ universe(ref: "{town.id}") {{ story(ref: "Marbles"%s) {{ prep {{ title }} }} }} }}'
    assert town.with_token(token).error(ask % "") == "FORBIDDEN"
    assert town.error(ask % ', knownTo: "Anne"') == "FORBIDDEN"
    player = Visitor(store, token, town.id)
    assert player.http.get(player.address("copilot"), follow_redirects=False).headers["location"].endswith("/recaps")


def test_the_terminal_and_the_console_show_it_and_write_nothing(town, store, canonry, monkeypatch):  # noqa: F811
    head, keeper = town.head, Shell(monkeypatch, town.id)
    shown = keeper("prep --why")
    assert "canonry faction-turn --seed prep" in shown
    assert "· Tom cannot read." in shown
    assert "without --json" in keeper.fails("prep --markdown --json")
    page = Visitor(store, town.token("KEEPER"), town.id).get("copilot")
    assert any(each.startswith(HOSTILE) for each in page.texts(".prep li"))
    assert page.all("textarea")[0].text.startswith("# Prep: Marbles")
    assert town.head == head


def test_a_story_with_nothing_in_it_has_an_empty_sheet(world):
    town = Town.of(world)
    town.story("Marbles")
    assert town.prep() == {"notes": [], "seed": "prep0", "model": None, "sections": []}


def test_a_thread_that_names_a_deadline_is_not_beside_it_and_a_leader_is_no_mere_member(world):
    town = Town.of(world)
    town.write(
        *map(character, ("Anne", "Nan")),
        faction("The Bailiffs", leader="Nan", details=secret("Nan")),
        clock("day 1"),
        {"setDeadline": {"title": "Night rates", "due": "day 3"}},
    )
    town.story("Marbles", cast=["Anne"])
    town.scene("Hall", "Anne", "Nan")
    for title in ("Get the night rates signed", "A night at the mill"):
        town.plan("threadAdd", input={"title": title})
    said = texts(town.prep())
    assert said["THREADS"] == ["A night at the mill (hook). Newly entered."]
    assert said["PEOPLE"][0].endswith("Secret: Nan leads the Bailiffs.")
