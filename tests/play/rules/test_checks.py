from random import Random

import pytest

from graph.errors import RefusedError
from play.rules.checks import called_for, describe, roll_check
from play.rules.sheets import keys_of, recover, rest, sheet_of
from play.rules.shelf import TEMPLATES, template
from play.rules.soundness import sound_rules
from tests.play.rules.tables import IMPORTED, Loaded, rule, sheet


def check(key, what, throws="", difficulty=None, house=(), **states):
    return roll_check(template(key).rules, house, sheet(key, **states), what, difficulty, Loaded(throws))


@pytest.mark.parametrize(
    ("key", "what", "states", "difficulty", "outcomes"),
    [
        (
            "simple",
            "body",
            {},
            "medium",
            {"4/6": "SUCCESS", "3/6": "PARTIAL", "2/6": "FAILURE", "6/6": "CRITICAL_SUCCESS"},
        ),
        ("dnd5e", "ATHLETICS", {"strength": 16, "athletics": 1}, None, {"10/20": "SUCCESS", "9/20": "FAILURE"}),
        ("dnd5e", "str", {}, "25", {"20/20": "FAILURE"}),
        ("dnd35", "Climb", {"climb": 4}, "tough", {"11/20": "SUCCESS", "10/20": "FAILURE"}),
        ("pf1e", "Climb", {"climb": 1}, "15", {"11/20": "SUCCESS", "10/20": "FAILURE"}),
        (
            "pf2e",
            "Athletics",
            {"athletics": 1},
            "10",
            {"17/20": "CRITICAL_SUCCESS", "16/20": "SUCCESS", "1/20": "CRITICAL_FAILURE"},
        ),
        ("pf2e", "Athletics", {}, "25", {"20/20": "SUCCESS", "16/20": "FAILURE", "15/20": "CRITICAL_FAILURE"}),
        ("fate", "Fight", {"fight": 2}, "Fair", {"2/3 2/3 2/3 2/3": "PARTIAL", "3/3 3/3 3/3 2/3": "CRITICAL_SUCCESS"}),
        ("fae", "Quick", {}, "mediocre", {"3/3 2/3 2/3 2/3": "SUCCESS", "1/3 2/3 2/3 2/3": "FAILURE"}),
        (
            "pbta",
            "Cool",
            {"cool": 1},
            None,
            {"2/6 3/6": "FAILURE", "3/6 3/6": "PARTIAL", "4/6 4/6": "PARTIAL", "4/6 5/6": "SUCCESS"},
        ),
        (
            "bitd",
            "Prowl",
            {"prowl": 2},
            None,
            {"6/6 6/6": "CRITICAL_SUCCESS", "1/6 6/6": "SUCCESS", "4/6 2/6": "PARTIAL", "3/6 3/6": "FAILURE"},
        ),
        ("bitd", "Prowl", {}, None, {"6/6 6/6": "SUCCESS", "6/6 3/6": "FAILURE"}),
        ("bitd", "Prowess", {"prowl": 3, "wreck": 1}, None, {"1/6 5/6 6/6": "PARTIAL"}),
        ("osr", "STR", {"strength": 13}, None, {"13/20": "SUCCESS", "14/20": "FAILURE"}),
        ("osr", "Force", {"strength": 18}, "easy", {"19/20": "SUCCESS", "20/20": "FAILURE"}),
        (
            "cypher",
            "Climbing",
            {"climbing": 1},
            "difficult",
            {"9/20": "SUCCESS", "8/20": "FAILURE", "1/20": "CRITICAL_FAILURE"},
        ),
        ("cypher", "Climbing", {"climbing": 2}, "2", {"1/20": "SUCCESS"}),
        (
            "sw",
            "Notice",
            {"notice": 8},
            None,
            {"2/8 4/6": "SUCCESS", "2/8 6/6 2/6": "CRITICAL_SUCCESS", "1/8 1/6": "CRITICAL_FAILURE"},
        ),
        ("sw", "Notice", {"wounds": 1}, None, {"3/4 6/6 1/6": "SUCCESS", "3/4 5/6": "FAILURE"}),
    ],
)
def test_each_game_resolves_a_roll_in_its_own_way(key, what, states, difficulty, outcomes):
    assert {throws: check(key, what, throws, difficulty, **states).outcome for throws in outcomes} == outcomes


def test_a_check_shows_its_working():
    made = check("dnd5e", "athletics", "14/20", strength=8, athletics=1)
    assert describe("Mira", made) == "Mira rolls 15 for Athletics (1d20 + 2 - 1: [14] + 2 - 1) against 15: a success."


@pytest.mark.parametrize(("what", "difficulty", "hint"), [("juggling", None, "Athletics"), ("body", "odd", "medium")])
def test_an_unknown_skill_or_difficulty_is_refused_with_those_that_there_are(what, difficulty, hint):
    with pytest.raises(RefusedError, match=hint):
        check("simple", what, difficulty=difficulty)


def test_the_narrowest_house_rule_wins_and_then_the_newest():
    old, new, wide = (
        rule("SCENE", "THRESHOLD", "7"),
        rule("SCENE", "THRESHOLD", "hard"),
        rule("STORY", "THRESHOLD", "9"),
    )
    other, alien = rule("ROLL", "THRESHOLD", "3", "social"), rule("ROLL", "THRESHOLD", "superb")
    made = check("dnd5e", "Athletics", house=[wide, old, new, other, alien])
    assert (made.difficulty, made.house_rules) == (20, [new.uid])


def test_house_rules_and_conditions_change_the_dice_and_keep_the_modifiers():
    def dice(*house, key="dnd5e", what="Persuasion", **states):
        return check(key, what, house=house, charisma=14, strength=18, **states).dice

    assert dice(rule("STORY", "DICE", "2d6", "social")) == "2d6 + 2"
    assert dice(rule("STORY", "DICE", "-1", "CHA")) == "1d20 + 2 - 1"
    assert dice(rule("STORY", "SKILL", "Athletics", "persuasion")) == "1d20 + 4"
    assert dice(rule("STORY", "DICE", "2d6"), conditions="poisoned") == "2d6dis + 2"
    assert dice(conditions="Poisoned") == "2d20kl1 + 2"
    assert dice(rule("ROLL", "DICE", "advantage"), conditions="poisoned") == "1d20 + 2"
    assert dice(key="bitd", what="Sway", sway=2, conditions="assisted") == "3d6kh1"
    assert dice(rule("ROLL", "DICE", "advantage"), key="osr", what="STR") == "1d20dis"


@pytest.mark.parametrize(
    ("sentence", "skill"),
    [
        ("I climb the wall.", "Athletics"),
        ("*climbs the wall*", "Athletics"),
        ("Climb walls", "Athletics"),
        ("With a grunt I quietly try to pick the lock", "Sleight of Hand"),
        ("I draw my sword, and then sneak past", "Stealth"),
        ("I'm searching the desk", "Investigation"),
        ('"Hold this," I say, and leap', "Athletics"),
        ("I don't climb, but I sneak round", "Stealth"),
        ("I don't climb the wall", None),
        ("I won’t stop and climb", None),
        ("I refuse to swim", None),
        ('I say "I climb walls for fun"', None),
        ("I say 'first, I climb'", None),
        ("Can I climb it?", None),
        ("If I climb, I fall", None),
        ("I watch the guard climb", None),
        ("The guard turns and climbs", None),
        ("Tam turns and climbs", None),
        ("I lie down and pick a flower", None),
        ("", None),
    ],
)
def test_only_what_the_player_does_calls_for_a_skill(sentence, skill):
    assert called_for(template("dnd5e").rules, sentence) == skill


def test_a_bare_system_from_another_tool_can_be_played():
    phrases = {"critical_success": "natural 20", "partial_success": "within 5 of DC", "success_threshold": "DC"}
    rules = sound_rules(IMPORTED | {"core_mechanic": IMPORTED["core_mechanic"] | phrases})
    blank = sheet_of(rules, {})
    outcomes = [roll_check(rules, [], blank, "fighting", None, Loaded(f"{face}/20")).outcome for face in (20, 10, 5, 4)]
    assert outcomes == ["CRITICAL_SUCCESS", "SUCCESS", "PARTIAL", "FAILURE"]
    assert sheet_of(sound_rules(IMPORTED), {}).values["max_hp"] == 50


@pytest.mark.parametrize(
    "formula", ["9 ** 9", "might.real", "'a' * 9", "[1]", "open(1)", "luck", "1 +", "min(1)", "-" * 250 + "1", "1e999"]
)
def test_a_formula_that_is_more_than_arithmetic_is_refused(formula):
    with pytest.raises(RefusedError):
        sound_rules(IMPORTED | {"resources": [{"name": "Health", "max_formula": formula}]})


@pytest.mark.parametrize(
    ("change", "said"),
    [
        ({"combat": {"damage": "1d{luck}"}}, "combat.damage.*luck"),
        ({"skills": [{"name": "Fighting", "attribute": "Wit"}]}, "skills.0.attribute"),
        ({"skills": [{"name": "MGT"}]}, "Two things"),
        ({"atributes": []}, "atributes"),
    ],
)
def test_a_fault_in_a_system_is_named(change, said):
    with pytest.raises(RefusedError, match=said):
        sound_rules(IMPORTED | change)


def test_a_rest_restores_what_the_system_says():
    assert recover(template("dnd5e").rules, sheet("dnd5e", hp=1, conditions="prone"), Random()) == {
        "hp": "8",
        "conditions": "nothing",
    }
    assert recover(template("pbta").rules, sheet("pbta", harm=5), Random()) == {"harm": "3"}
    assert recover(template("dnd5e").rules, sheet("dnd5e", hp=0, status="dead"), Random()) == {}
    gritty = rule("UNIVERSE", "RESOURCE", "2", "Hit Points")
    assert rest(template("dnd5e").rules, [gritty], sheet("dnd5e", hp=1), Random()) == ({"hp": "3"}, [gritty.uid])


@pytest.mark.parametrize("key", TEMPLATES)
def test_any_states_make_a_sheet_that_can_be_shown(key):
    chance, rules = Random(key), template(key).rules
    for _ in range(10):
        odd = ["", "nan", "-7", "0", "2.5", "1e12", "lots", "٣", "a,\nb"]
        made = sheet_of(rules, {each: chance.choice(odd) for each in keys_of(rules)})
        assert made.lines
        assert "\n" not in made.line
