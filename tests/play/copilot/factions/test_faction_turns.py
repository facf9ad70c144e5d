import pytest

from graph.goals.goal import GoalAim
from play.copilot.factions.methods import deeds_of, is_covert, open_to
from play.copilot.factions.telling import fresh
from tests.api.cli.conftest import canonry  # noqa: F401
from tests.api.console.visitors import Visitor
from tests.graph.stories.tables import Table
from tests.worlds import World, character, codes, declare, fact, faction, item, location, relate, state

TURN = """seed head waits { text } moves {
    faction { name } text method outcome secret step effects
    roll { total edges { text bonus } } against { by { name } } }"""


def goal(who, aim, target, details=None, **more):
    return fact(
        who, f"{who} would {aim.lower()} {target}.", involves=[target], goal={"aim": aim, **more}, details=details
    )


class Realm(Table):
    def preview(self, arguments='seed: "a"'):
        return self.read_story(f"factionTurn({arguments}) {{ {TURN} }}")["factionTurn"]

    def stage(self, **more):
        fields = f"turn {{ {TURN} }} review {{ id contradictions {{ totalCount }} }}"
        return self.mutate("factionTurnStage", fields, universe=self.id, story="Marbles", **more)

    def play(self, seed="a"):
        staged = self.stage(seed=seed)
        assert staged["review"]["contradictions"]["totalCount"] == 0
        assert not self.commit(staged["review"])["userErrors"]
        return staged["turn"]["moves"]


@pytest.fixture(scope="module")
def realm(store):
    realm = Realm.of(World.create(store))
    realm.write(
        location("Inn"),
        character("Anne", fields={"role": "PC"}),
        character("Loner", fields={"role": "PC"}, parent="Inn"),
        *map(faction, ("Reds", "Blues", "Greys", "Greens", "Doves", "Ghosts", "Monks")),
        faction("Party", leader="Anne"),
        item("Bell", owner="Blues"),
        item("Ring", parent="Anne"),
        item("Cup"),
        goal("Reds", "GAIN", "Bell", methods=["theft"]),
        goal("Party", "GAIN", "Bell"),
        goal("Greys", "GAIN", "Ring"),
        goal("Greens", "DESTROY", "Inn"),
        state("Greens", "progress to destroy Inn", "3 of 4"),
        goal("Doves", "OPPOSE", "Reds", methods=["raids"]),
        fact("Doves", "Doves keep the peace.", goal={"refuses": ["violence"]}),
        goal("Ghosts", "GAIN", "Bell"),
        state("Ghosts", "status", "disbanded"),
        goal("Monks", "GAIN", "Cup"),
        state("Monks", "progress to gain Cup", "3 of 4, after 4 setbacks"),
        fact(
            "Monks", "Monks own nothing.", "AXIOM", rule={"forbids": "RELATIONSHIP", "type": "OWNS", "binds": "SUBJECT"}
        ),
    )
    realm.story("Marbles")
    return realm


def test_a_preview_writes_nothing_and_its_seed_gives_it_again(realm):
    before = realm.universe("head reviews { totalCount }")
    turn = realm.preview("seed: null")
    assert realm.preview(f'seed: "{turn["seed"]}"') == turn
    assert realm.universe("head reviews { totalCount }") == before
    (move,) = turn["moves"]
    assert (move["faction"], move["secret"], move["against"]) == ({"name": "Reds"}, True, {"by": {"name": "Blues"}})


def test_what_touches_the_players_or_is_refused_or_forbidden_is_not_done(realm):
    doves, greens, greys, monks = (each["text"] for each in realm.preview()["waits"])
    assert "not by any method that is open" in doves
    assert "a player's character is there" in greens
    assert "touches the players" in greys
    assert "canon forbids it" in monks
    refused = [
        realm.stage(**each) for each in ({"factions": ["Party"]}, {"factions": ["Greys"]}, {"head": 0}, {"seed": " "})
    ]
    assert list(map(codes, refused)) == [["INVALID"], ["INVALID"], ["STALE"], ["INVALID"]]


def test_turns_lead_to_the_goal_and_a_secret_theft_leaves_players_none_the_wiser(world):
    realm = Realm.of(world)
    realm.write(
        *map(character, ("Anne", "Sly")),
        faction("Reds", leader="Sly"),
        faction("Blues"),
        item("Bell", owner="Blues", fields={"isUnique": True}),
        declare("version: 1\nmeters: {wealth: {per: faction, max: 10, default: 8}}"),
        goal("Reds", "GAIN", "Bell", methods=["subterfuge"]),
        state("Reds", "progress to gain Bell", "2 of 4, after 3 setbacks", details={"visibility": "SECRET"}),
    )
    realm.story("Marbles")
    seen = "claims(first: 100) { nodes { text } }"
    before, moves = realm.canon(seen, known_to="Anne"), realm.play()
    while moves[-1]["outcome"] != "ACHIEVED":
        moves += realm.play()
        assert len(moves) < 12
    assert len({each["text"] for each in moves}) == len(moves)
    assert {"text": "wealth at 8", "bonus": 1} in moves[0]["roll"]["edges"]
    assert realm.state("Reds", "wealth") == str(8 - len(moves))
    assert realm.texts("Bell", "RELATIONSHIP", known_to="Sly") == ["Reds owns Bell."]
    assert realm.canon(seen, known_to="Anne") == before
    assert realm.canon("goals { totalCount }")["goals"]["totalCount"] == 0
    events = realm.claims("Reds", "EVENT", fields="dependsOn { text }")
    assert all(each["dependsOn"] == [{"text": "Reds would gain Bell."}] for each in events)


def test_an_open_seizure_makes_an_enemy_and_idle_friends_ally(world):
    realm = Realm.of(world)
    realm.write(
        *map(faction, ("Reds", "Blues", "Greys", "Whites")),
        *map(location, ("Mill", "Well")),
        relate("Blues", "RULES", "Mill"),
        goal("Reds", "GAIN", "Mill", methods=["violence"]),
        state("Reds", "progress to gain Mill", "3 of 4, after 4 setbacks"),
        *(goal(each, "PROTECT", "Well") for each in ("Greys", "Whites")),
        *(state(each, "progress to protect Well", "3 of 3") for each in ("Greys", "Whites")),
    )
    realm.story("Marbles")
    assert [each["outcome"] for each in realm.play("b")] == ["ACHIEVED", "ACHIEVED"]
    assert sorted(realm.texts("Reds", "RELATIONSHIP")) == ["Blues is an enemy of Reds.", "Reds controls Mill."]
    assert realm.texts("Whites", "RELATIONSHIP") == ["Greys is an ally of Whites."]


def test_a_turn_is_staged_from_the_command_line_and_the_console(realm, store, canonry):  # noqa: F811
    (move,) = realm.preview()["moves"]
    assert move["text"] in canonry(f"faction-turn --seed a --why -u {realm.id}")
    assert "canonry review commit" in canonry(f"faction-turn Reds --seed a --stage -u {realm.id}")
    keeper = Visitor(store, realm.token("KEEPER"), realm.id)
    page = keeper.get("copilot/factions", seed="a")
    assert move["text"] in page.text
    form = {each.get("name"): each.get("value") for each in page.all("form[action$=stage] input[type=hidden]")}
    assert move["text"] in keeper.get(keeper.send("copilot/factions/stage", **form)).text


def test_refusing_a_family_of_methods_refuses_each_and_refusing_one_keeps_it_out_of_the_wording():
    assert open_to(GoalAim.GAIN, ["murder", "trade", "Fines"], ["Violence", "fines"]) == ["trade"]
    assert open_to(GoalAim.GAIN, [], ["deceit"]) == ["diplomacy", "commerce"]
    assert all("subterfuge" in each for each in deeds_of("subterfuge", ["spying"]))
    assert [is_covert(each) for each in ("poison", "arson", "war", "supplies")] == [True, True, False, False]


def test_an_event_is_never_one_that_canon_has():
    assert fresh(["One.", "Two."], ["One."]) == "Two."
    assert fresh(["One."], ["One.", "One (attempt 2)."]) == "One (attempt 3)."
