import random

import pytest

from graph.contradictions import dossier
from graph.contradictions.axioms import AxiomRule
from tests.graph.contradictions.checks import found, messages, raised
from tests.graph.contradictions.planted import CASES, LOOK_ALIKES, PLANTED, axiom, event, number_of, on, plant
from tests.graph.stories.tables import Table
from tests.worlds import World, character, item, location, move, relate, state


@pytest.fixture(scope="module")
def planted(store):
    world = World.create(store)
    plant(world)
    return world, found(world)


def test_all_thirty_contradictions_are_found_once_and_no_look_alike_is(planted):
    assert (sum(map(len, PLANTED.values())), len(LOOK_ALIKES)) == (30, 30)
    by_case = sorted((number_of(each), each["rule"]) for each in planted[1])
    assert by_case == [(number, rule) for number, (rule, _) in enumerate(CASES[:30])]


def test_a_finding_says_what_is_wrong_and_offers_four_ways_out(planted):
    by_case = {number_of(each): each for each in planted[1]}
    assert (by_case[0]["older"]["text"], by_case[0]["newer"]["text"]) == (
        "Ann0's status is dead.",
        "Ann0 spoke to the party.",
    )
    assert by_case[6]["message"] == "Ann6 is in Inn6 and in Keep6 at once."
    assert by_case[23]["grounds"] == [{"text": "Ann23 rules Keep23."}]
    assert by_case[28]["message"] == "Ann28 breaks an axiom. No character may be within Keep28."
    assert {len(each["waysOut"]) for each in planted[1]} == {4}


def test_a_check_that_starts_from_some_claims_agrees_with_that_of_the_universe(planted):
    world, everything = planted
    for each in everything[::3]:
        assert (
            world.canon(f'contradiction(id: "{each["id"]}") {{ message }}')["contradiction"]["message"]
            == each["message"]
        )
    review = world.universe("reviews(first: 2) { nodes { id } }")["reviews"]["nodes"]
    assert {each["id"] for its in review for each in raised(world, its)} == {each["id"] for each in everything}
    assert world.canon('contradiction(id: "clm_0-clm_1") { id }') == {"contradiction": None}


def test_the_list_narrows_and_pages(planted):
    world, everything = planted
    assert len(found(world, "rules: [TWO_OWNERS, PROSE]", "id")) == 4
    assert messages(world, 'entity: "Bo11"') == ["Ann11 and Bo11 are allies and enemies at once."]
    assert messages(world, as_of=1) == []
    assert [len(messages(world, 'entity: "Ann0"', at=day)) for day in ("day 11", "day 12")] == [0, 1]
    first = world.canon("contradictions(first: 20) { pageInfo { endCursor } }")["contradictions"]["pageInfo"]
    assert found_after(world, first["endCursor"]) == [each["id"] for each in everything[20:]]


def found_after(world, cursor):
    page = world.canon(f'contradictions(after: "{cursor}") {{ nodes {{ id }} }}')
    return [each["id"] for each in page["contradictions"]["nodes"]]


def test_a_universe_past_the_limit_is_refused_but_can_be_checked_in_parts(planted, monkeypatch):
    world, _ = planted
    monkeypatch.setattr(dossier, "MOST_READ", 3)
    assert (
        world.error(f'{{ universe(ref: "{world.id}") {{ canon {{ contradictions {{ totalCount }} }} }} }}')
        == "TOO_LARGE"
    )
    assert len(messages(world, 'entity: "Ann0"')) == 1


def test_a_scene_or_a_story_has_the_findings_that_cite_its_turns(world):
    table = Table.of(world).lay()
    table.story("Conkers")
    scenes = [table.scene("One"), table.scene("Two"), table.scene("Three", story="Conkers")]
    changes = [location("Attic"), *(state(name, "status", "dead") for name in ("Anne", "Sally", "Tom"))]
    for scene, name in zip(scenes, ("Anne", "Sally", "Tom"), strict=True):
        cited = [{"id": table.say(scene["id"], f"{name} laughs.")["id"], "quote": "laughs"}]
        changes.append(event(name, f"{name} laughed.", details={"evidence": cited}))
        # Moves in different turns of one day follow each other.
        changes.append(move("Anne", "Attic" if name == "Sally" else "Nursery", **on(3, evidence=cited)))
    table.write(*changes)
    (first,) = found(table, 'scene: "One"')
    assert (first["message"], first["newer"]["evidence"]) == ("Anne acts while dead.", [{"quote": "laughs"}])
    assert messages(table, 'story: "Marbles", scene: "2"') == ["Sally acts while dead."]
    assert [len(messages(table, scope)) for scope in ('story: "Marbles"', 'story: "Conkers"', "")] == [2, 1, 3]


def test_two_owners_are_found_just_where_their_days_overlap(world):
    chance = random.Random(6)
    holdings = [
        (n, who, start := chance.randint(1, 12), start + chance.randint(1, 5)) for n in range(15) for who in "ABC"
    ]
    world.write(
        *map(character, "ABC"),
        *(item(f"Orb {n}", fields={"isUnique": True}) for n in range(15)),
        *(relate(who, "OWNS", f"Orb {n}", **on(start, until)) for n, who, start, until in holdings),
    )
    expected = {
        frozenset([f"Orb {n}", one, other])
        for n, one, *days in holdings
        for m, other, *those in holdings
        if n == m and one != other and set(range(*days)) & set(range(*those))
    }
    got = [frozenset(its["name"] for its in each["entities"]) for each in found(world, fields="entities { name }")]
    assert 5 < len(got) == len(expected) < 45
    assert set(got) == expected


def test_a_rule_that_could_not_be_checked_is_refused(world):
    rules = {
        "type": {"forbids": "RELATIONSHIP"},
        "most": {"forbids": "VALUE", "key": "a", "values": ["b"], "most": 1},
        "values": {"forbids": "OTHER_VALUE", "key": "age"},
        "minimum": {"forbids": "OTHER_VALUE", "key": "age", "minimum": 2, "maximum": 1},
        "key": {"forbids": "CHANGE", "key": ".*"},
        "forbids": {"forbids": "PRESENCE"},
        "binds": {"forbids": "EVENT", "phrases": ["spell"], "binds": "MEMBERS"},
    }
    errors = world.attempt(*(axiom(None, **rule) for rule in rules.values()))["userErrors"]
    assert [(each["code"], each["field"][-1]) for each in errors] == [("INVALID", name) for name in rules]


def test_a_rule_is_put_in_words():
    rule = AxiomRule.read({"forbids": "RELATIONSHIP", "type": "married to", "most": 1, "kind": "CHARACTER"})
    assert rule.words() == "No character may have more than 1 MARRIED_TO relationship at once."
    rule = AxiomRule.read({"forbids": "OTHER_VALUE", "key": "Age", "minimum": 0, "maximum": 90, "binds": "MEMBERS"})
    assert (
        rule.words("the Watch")
        == "No entity that is a member of the Watch may have any age but at least 0 and at most 90."
    )
