"""A goal is a fact like any other: checked, listed, dated, corrected and merged."""

import pytest

from graph.canon.view import View
from graph.gate.committing import write_canon
from graph.goals.goal import MOST_METHODS, Goal
from graph.goals.reads import situation_of
from tests.cypher.test_statements import hits
from tests.graph.goals.wants import analysis, goals, wants
from tests.worlds import World, clock, dated, end, fact, faction, location, merge

GOAL = "goal { aim motive priority methods refuses }"


@pytest.fixture(scope="module")
def realm(store):
    world = World.create(store)
    world.write(faction("Crown"), faction("Guild"), location("Ford"), location("Mill"), clock("day 5"))
    world.write(
        wants("Crown", "PROTECT", "Ford", motive="POWER", methods=["Tolls", "bribes", "tolls"], priority=None),
        wants("Guild", "GAIN", "Ford", "Mill", details=dated("day 3", "day 9")),
        fact("Guild", "The Guild is old."),
    )
    return world


def test_a_goal_reads_back_with_its_defaults_and_its_methods_as_a_set(realm):
    assert goals(realm, 'subject: "Crown"', GOAL) == [
        {"goal": {"aim": "PROTECT", "motive": "POWER", "priority": 3, "methods": ["bribes", "tolls"], "refuses": []}}
    ]


def test_goals_are_listed_by_subject_target_and_status(realm):
    def whose(arguments, **view):
        return [each["subject"]["name"] for each in goals(realm, arguments, "subject { name }", **view)]

    assert whose('target: "Ford"') == ["Guild", "Crown"]
    assert whose('target: "Mill"') == ["Guild"]
    assert whose('subject: "Crown", target: "Mill"') == whose('subject: "Ford"') == whose('target: "Crown"') == []
    assert whose("status: [PAST]", at="day 9") == whose("status: [FUTURE]", at="day 2") == ["Guild"]


def test_a_conflict_lasts_only_while_both_goals_hold(realm):
    views = ({"at": "day 2"}, {}, {"at": "day 9"}, {"as_of": 1})
    assert [list(analysis(realm, **view)["conflicts"]) for view in views] == [[], ["Crown/Guild"], [], []]


@pytest.mark.parametrize(
    ("change", "said"),
    [
        (wants("Crown", "GAIN"), "needs a target"),
        (wants("Crown", "GAIN", "Mill", priority=6), "5"),
        (wants("Crown", "GAIN", "Mill", methods=["Fire"], refuses=["fire"]), "both use and refuse"),
        (wants("Crown", "GAIN", "Mill", methods=["İ" * 100]), "100"),
        (fact(None, "Somebody wants peace.", goal={"motive": "IDEOLOGY"}), "subject"),
        (fact("Crown", "It marched.", kind="EVENT", goal={"motive": "POWER"}), "Only a fact"),
    ],
)
def test_a_goal_that_makes_no_sense_is_refused(realm, change, said):
    assert said in realm.refused(change)["message"]


def test_a_goal_follows_a_correction_a_merge_and_its_ending(world):
    world.write(*map(faction, ("Crown", "Throne", "Guild")), location("Ford"))
    longest = [chr(0x1F600 + n) * 100 for n in range(2 * MOST_METHODS)]
    world.write(
        wants("Throne", "GAIN", "Ford"),
        wants("Guild", "PROTECT", "Ford", methods=longest[:MOST_METHODS], refuses=longest[MOST_METHODS:]),
    )
    world.write(merge("Throne", "Crown"))
    assert list(analysis(world)["conflicts"]) == ["Crown/Guild"]
    uid = world.claim_id("Crown", "FACT")
    world.write({"correctClaim": {"claim": uid, "goal": {"aim": "SUPPORT"}}})
    assert [list(each) for each in analysis(world).values()] == [[], ["Crown/Guild"], []]
    world.write(end(uid))
    assert analysis(world) == {"conflicts": {}, "alliances": {}, "pressures": {}}


def test_an_analysis_costs_no_more_among_many_other_facts(store):
    world = World.create(store)
    world.write(faction("Crown"), faction("Guild"), location("Ford"), wants("Crown", "GAIN", "Ford"))

    def cost():
        view = View(world.id, world.head, True)
        return hits(store, lambda: situation_of(store, view))

    few = cost()
    write_canon(store, world.viewer, world.id, "Lore", [fact("Guild", f"It has rule {n}.") for n in range(100)])
    assert 0 < cost() <= few * 1.1


def test_a_goal_says_itself_in_words():
    goal = Goal(aim="GAIN", motive="POWER", priority=1, methods=["Trade", "bribes"], refuses=["war", "lies"])
    assert goal.words() == "to gain, for power, priority 1, by bribes and trade, never by lies or war"
    assert Goal().words() == "priority 3"
