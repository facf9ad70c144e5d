"""Systems, sheets and house rules, as they are stored."""

import json
from random import Random

import pytest

from graph.access.views import present_views
from graph.canon.state_reads import states_of
from graph.house_rules.in_force import note_use, rules_in_force
from play.rules.advancement import advanced
from play.rules.creation import Choices, new_states
from play.rules.sheets import keys_of, sheet_of
from play.rules.shelf import TEMPLATES, rules_for, stored_ref, template
from tests.play.rules.tables import IMPORTED
from tests.worlds import World, character, codes, declare, end, secret, state, unique

SHEET = "sheet { level lines values { name value } } commit { number } review { id }"


@pytest.fixture
def table(world):
    world.write(character("Mira"), character("Tam"))
    return world


def story(world, title="Saga", system=None, **more):
    uid = world.mutate("storyCreate", "story { id }", universe=world.id, input={"title": title, **more})["story"]["id"]
    world.cypher(
        "MATCH (s:Story {universe: $universe, uid: $uid}) SET s.driver = 'gm', s.game_system = $it", uid=uid, it=system
    )
    return uid


def scene(world, title, *present):
    given = {"title": title, "participants": list(present)}
    return world.mutate("sceneCreate", "scene { id }", universe=world.id, story="Saga", input=given)["scene"]["id"]


def write(world, name, who="Mira", system="dnd5e", **more):
    return world.mutate(name, SHEET, universe=world.id, character=who, system=system, **more)


def values(world, more=""):
    found = world.universe(f'sheet(character: "Mira", system: "dnd5e" {more}) {{ values {{ name value }} }}')
    return {each["name"]: each["value"] for each in found["sheet"]["values"]}


def pairs(**given):
    return [{"name": name, "value": value} for name, value in given.items()]


def test_a_system_is_read_by_those_who_know_a_story_of_it_and_kept_while_one_uses_it(table, store):
    name, keeper, stranger = unique("Homebrew"), table.seen_by("KEEPER"), World.create(store).seen_by("KEEPER")
    uid = keeper.mutate("gameSystemCreate", "system { id }", input={"name": name, "definition": json.dumps(IMPORTED)})[
        "system"
    ]["id"]
    assert codes(keeper.mutate("gameSystemCreate", input={"name": name.upper(), "copyOf": "fate"})) == ["NAME_TAKEN"]
    assert (stored_ref(store, name), stored_ref(store, "Fate Core"), rules_for(store, None).name) == (
        uid,
        "fate",
        "Simple d6",
    )
    story(table, system=uid, visibility="SECRET", cast=["Mira"])
    query = f'{{ gameSystem(ref: "{name}") {{ id }} gameSystems {{ totalCount }} }}'
    assert table.player("Mira").reply(query)["data"] == {"gameSystem": {"id": uid}, "gameSystems": {"totalCount": 1}}
    assert table.player("Tam").reply(query)["data"] == {"gameSystem": None, "gameSystems": {"totalCount": 0}}
    assert (
        stranger.error(f'mutation {{ gameSystemEdit(system: "{uid}", name: "Mine") {{ __typename }} }}') == "FORBIDDEN"
    )
    keeper.mutate("gameSystemEdit", system=uid, definition=json.dumps(IMPORTED | {"name": name, "description": "New."}))
    assert rules_for(store, uid).description == "New."
    assert codes(keeper.mutate("gameSystemDelete", system=name)) == ["CONFLICT"]
    assert table.universe('sheet(character: "Mira") { system { id } }')["sheet"]["system"]["id"] == uid


def test_every_template_makes_and_advances_a_character():
    for rules in (template(key).rules for key in TEMPLATES):
        creation = rules.templates[0].creation
        for method in creation.methods:
            first = {
                each.name: each.min_value + 6 if each.max_value > 12 else each.default_value
                for each in rules.attributes[:1]
            }
            bought = {name: max(value, min(creation.point_costs, default=0)) for name, value in first.items()}
            skills = [each.name for each in rules.skills][: len(creation.ranks)]
            states = new_states(
                rules, Choices(None, method, bought if method == "point_buy" else {}, skills), Random(1)
            )
            gained = advanced(sheet_of(rules, states | {"xp": "9000"}), [], Random(1))
            assert gained["level"] == "2"
            assert {*states, *gained} <= set(keys_of(rules))


def test_a_sheet_is_canon_with_history(table):
    too_dear = {"method": "POINT_BUY", "attributes": pairs(STR=15, DEX=15, CON=15, INT=9)}
    assert "28 points" in write(table, "sheetCreate", input=too_dear)["userErrors"][0]["message"]
    made = write(table, "sheetCreate", input={"attributes": pairs(con=15, STR=14), "skills": ["athletics"]})
    assert (table.state("Mira", "hp"), values(table)["athletics"]) == ("10", 4)
    assert codes(write(table, "sheetCreate")) == codes(write(table, "sheetAdvance")) == ["CONFLICT"]
    write(table, "sheetAward", xp=2_700)
    for _ in range(3):
        write(table, "sheetAdvance", seed="1")
    write(table, "sheetAdvance", gainLevel=False, **{"raise": ["STR"]})
    now = values(table)
    assert (now["level"], now["strength"], now["attribute_points"], now["hp"]) == (4, 15, 1, now["max_hp"])
    assert values(table, f"asOf: {made['commit']['number']}")["max_hp"] == 10
    write(table, "sheetCreate", input={"replace": True})
    assert [values(table)[name] for name in ("level", "athletics_rank", "max_hp")] == [1, 0, 9]


def test_a_players_sheet_waits_for_review(table):
    player = table.player("Mira")
    proposed = write(player, "sheetCreate")
    assert (proposed["commit"], table.state("Mira", "level")) == (None, None)
    table.commit(proposed["review"])
    assert table.state("Mira", "strength") == "15"
    theft = f'mutation {{ sheetCreate(universe: "{table.id}", character: "Tam") {{ __typename }} }}'
    assert player.error(theft) == "FORBIDDEN"


def test_a_secret_sheet_stays_secret_and_a_declared_key_works(table):
    table.write(declare("meters: {hp: {per: character, max: 6, visibility: public}}"))
    assert not write(table, "sheetCreate", input={"secret": True})["userErrors"]
    write(table, "sheetEdit", values=pairs(STR="18", AC="16"))
    known = [values(viewer) for viewer in (table, table.player("Mira"), table.player("Tam"))]
    assert [(it["strength"], it["ac"], it["hp"]) for it in known] == [(18, 16, 6), (18, 16, 6), (10, 10, 6)]
    assert not write(table, "sheetEdit", values=pairs(hp="auto"))["userErrors"]
    assert codes(write(table, "sheetEdit", values=pairs(STR="lots"))) == ["INVALID"]


def test_states_are_read_in_one_query_as_the_view_has_them(table, store):
    table.write(state("Mira", "hp", "3"), state("Tam", "xp", "1"))
    table.write(state("Mira", "hp", "1", details=secret("Mira")), end(table.claim_id("Tam", "STATE")))
    mira, tam = table.entity("Mira")["id"], table.entity("Tam")["id"]
    (view,) = present_views(store, [(table.viewer, table.id)])
    views, ran = [view, view.common_to([mira]), view.common_to([mira, tam])], []
    store.observers.append(lambda *call: ran.append(call))
    found = [states_of(store, each, [mira, tam], ["hp", "xp"]) for each in views]
    store.observers.pop()
    assert (found, len(ran)) == ([{mira: {"hp": hp}, tam: {}} for hp in "113"], 3)


def test_house_rules_hold_where_they_were_made_and_are_spent_withdrawn_and_widened(table, store):
    saga, cellar, yard = story(table, system="dnd5e"), scene(table, "Cellar", "Mira"), scene(table, "Yard", "Tam")

    def make(scope, value, **more):
        given = {"scope": scope, "target": "THRESHOLD", "value": value, **more}
        return table.mutate("houseRuleCreate", "rule { id }", universe=table.id, input=given)

    def held(where):
        return [each.value for each in rules_in_force(store, table.id, saga, where)]

    def listed(viewer):
        return viewer.universe("houseRules(ended: true) { nodes { value timesUsed } }")["houseRules"]["nodes"]

    wide, once = make("UNIVERSE", "10")["rule"]["id"], make("ROLL", "hard", scene="Cellar")["rule"]["id"]
    assert codes(make("STORY", "superb", story="Saga")) == codes(make("SCENE", "5")) == ["INVALID"]
    assert (held(cellar), held(yard)) == (["hard", "10"], ["10"])
    store.write(lambda transaction: note_use(transaction, table.id, [once, wide, wide]))
    assert held(cellar) == ["10"]
    assert listed(table) == [{"value": "hard", "timesUsed": 1}, {"value": "10", "timesUsed": 2}]
    assert listed(table.player("Tam")) == [{"value": "10", "timesUsed": None}]
    assert len(listed(table.player("Mira"))) == 2
    table.mutate("houseRuleWiden", universe=table.id, rule=once, scope="STORY")
    table.mutate("houseRuleWithdraw", universe=table.id, rule=wide)
    assert held(yard) == ["hard"]
