from random import Random

import pytest

from graph.errors import RefusedError
from play.rules.combat import Entrant, Fight, Move, act, afflict, begin, stop, wound
from play.rules.sheets import sheet_of
from play.rules.shelf import TEMPLATES, template
from play.rules.soundness import sound_rules
from tests.play.rules.tables import IMPORTED, Loaded, rule, sheet

DND = template("dnd5e").rules
HERO, ORC = sheet("dnd5e", max_hp=100), sheet("dnd5e", max_hp=20)
SHEETS = {"mira": HERO, "tam": HERO, "orc": ORC, "rat": ORC}


def fight_of(*names):
    """They go in this order."""
    entrants = [Entrant(it, it.title(), str(SHEETS[it] is HERO), SHEETS[it] is HERO, SHEETS[it]) for it in names]
    return begin(DND, [], entrants, Loaded(" ".join(f"{20 - at}/20" for at in range(len(names))))).fight


def move(fight, kind="attack", throws="", actor="mira", house=(), target=None):
    return act(DND, house, fight, SHEETS, actor, Move(kind, target), Loaded(throws))


@pytest.mark.parametrize("key", [*TEMPLATES, "imported"])
def test_any_fight_ends_and_its_states_agree_with_it(key):
    rules, chance = template(key).rules if key in TEMPLATES else sound_rules(IMPORTED), Random(key)
    for _ in range(4):
        sheets = dict.fromkeys("abcd", sheet_of(rules, {}))
        entrants = [Entrant(it, it, str(at % 2), chance.random() < 0.5, sheets[it]) for at, it in enumerate(sheets)]
        bout = begin(rules, [], entrants, chance)
        for _ in range(600):
            for who, name, value in bout.states:
                sheets[who] = sheets[who].but({name: value})
            if bout.fight is None:
                break
            fight, who = Fight.model_validate_json(bout.fight.model_dump_json()), chance.choice("abcd")
            assert all(it.health == sheets[it.id].left(rules.health) for it in fight.fighters)
            assert all(list(it.conditions) == sheets[it.id].conditions for it in fight.fighters)
            if chance.random() < 0.15 and rules.conditions:
                bout = afflict(rules, fight, sheets[who], who, who, chance.choice(rules.conditions).name, 2)
            elif chance.random() < 0.15 and not sheets[who].is_dead:
                bout = wound(rules, fight, sheets[who], who, who, chance.randint(-2, 6))
            else:
                kind = chance.choice(["attack"] * 8 + ["defend", "pass", "flee"])
                bout = act(rules, [], fight, sheets, fight.up.id, Move(kind), chance)
            assert bout.lines
        assert bout.result


def test_a_critical_hit_doubles_the_dice_and_a_death_is_a_state():
    first = fight_of("mira", "orc")
    bout = move(first, throws="20/20 8/8 8/8 1/2 1/20")
    assert (bout.states, first.fighter("orc").health) == ([("orc", "hp", "4")], 20)
    bout = move(bout.fight, throws="15/20 4/8", target="the ORC")
    assert bout.states == [("orc", "hp", "0"), ("orc", "status", "dead")]
    assert (bout.fight, bout.result) == (None, "Mira won the fight; Orc died.")


def test_a_move_out_of_turn_or_at_nobody_is_refused():
    fight = fight_of("mira", "tam", "orc")
    with pytest.raises(RefusedError, match="Mira's turn") as refused:
        move(fight, actor="tam")
    assert refused.value.code == "CONFLICT"
    with pytest.raises(RefusedError, match="You face Orc"):
        move(fight, target="dragon")
    with pytest.raises(RefusedError, match="two sides"):
        fight_of("mira", "tam")


def test_a_rule_for_one_roll_is_used_once_in_a_bout():
    once = rule("ROLL", "DICE", "advantage", "attack")
    bout = move(fight_of("mira", "orc", "rat"), house=[once])
    assert [each.house_rules for each in bout.checks if each.what == "attack"] == [[once.uid], [], []]


def test_a_condition_has_its_effect_and_runs_out():
    bout = afflict(DND, fight_of("mira", "orc"), ORC, "orc", "Orc", "Stunned", 2)
    for _ in range(2):
        bout = move(bout.fight, throws="1/20 1/20")
        assert [each.dice for each in bout.checks] == ["2d20kh1 + 2"]
    assert bout.states == [("orc", "conditions", "nothing")]
    assert move(bout.fight, "defend").checks[0].dice == "2d20kl1 + 2"


def test_a_ruling_that_fells_whoever_is_up_passes_the_turn_on():
    bout = wound(DND, fight_of("mira", "orc", "tam"), HERO, "mira", "Mira", 500)
    assert bout.fight.up.id == "tam"
    assert move(bout.fight, "pass", actor="tam").lines[0] == "Orc attacks Tam."
    assert wound(DND, bout.fight, HERO, "mira", "Mira", -5).fight.up.id == "mira"
    assert wound(DND, bout.fight, HERO, "tam", "Tam", 100).result == "Orc won the fight; Mira and Tam fell."


def test_a_fight_that_nobody_can_win_ends():
    rules, armoured = template("pbta").rules, sheet("pbta", armor=9)
    assert "no winner" in begin(rules, [], [Entrant(it, it, it, False, armoured) for it in "ab"], Random(1)).result


def test_stopping_lifts_only_the_conditions_that_were_counted():
    fight = afflict(DND, fight_of("mira", "orc"), HERO, "mira", "Mira", "poisoned", None).fight
    fight = afflict(DND, fight, HERO, "mira", "Mira", "blinded", 3).fight
    assert stop(fight).states == [("mira", "conditions", "poisoned")]


def test_in_savage_worlds_a_blow_shakes_and_each_raise_wounds():
    rules, anyone = template("sw").rules, sheet("sw", fighting=8)
    entrants = [Entrant(it, it, it, True, anyone) for it in "ab"]
    fight = begin(rules, [], entrants, Loaded("50/54 2/54")).fight

    def states(damage):
        return act(rules, [], fight, dict.fromkeys("ab", anyone), "a", Move("attack"), Loaded(f"6/8 1/6 {damage}"))

    assert "b is shaken, and loses the turn." in states("2/6 3/6").lines
    assert ("b", "wounds", "1") in states("4/6 5/6").states
    assert states("2/6 2/6").states == []
