"""Reads a game system's JSON, and tries each of its formulas, so that none first fails in play."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from random import Random

from pydantic_core import from_json

from graph.errors import ErrorCode, Problem, RefusedError, quoted, refusal
from nlp.errors import cause
from play.dice.rolling import roll_dice
from play.rules.characters import Advancement, CharacterTemplate
from play.rules.formulas import Values, key_of, work_out
from play.rules.mechanics import Mechanic
from play.rules.outcomes import readings
from play.rules.rolling import trait_values
from play.rules.sheets import keys_of, sheet_of
from play.rules.systems import GameRules
from play.rules.throws import filled

LONGEST_SYSTEM = 200_000
MOST_KEYS = 300
_JUDGING = ("critical_failure", "critical_success", "partial_success", "success", "step_up", "step_down")


def definition_in(text: str) -> dict[str, object]:
    if len(text) > LONGEST_SYSTEM:
        raise refusal(ErrorCode.TOO_LARGE, f"A game system has up to {LONGEST_SYSTEM:,} characters.", "definition")
    try:
        raw = from_json(text.removeprefix("\ufeff").encode(errors="replace"), allow_inf_nan=False)
    except ValueError as error:
        raise refusal(ErrorCode.INVALID, f"The game system is not JSON: {cause(error)}.", "definition") from None
    if not isinstance(raw, dict):
        raise refusal(ErrorCode.INVALID, "A game system is a JSON object, in braces.", "definition")
    return raw


def sound_rules(raw: dict[str, object]) -> GameRules:
    try:
        rules = GameRules.read(raw)
        _check_names(rules)
        _check_formulas(rules)
    except RefusedError as error:
        raise RefusedError(map(_placed, error.problems)) from None
    return rules


def _placed(problem: Problem) -> Problem:
    place = ".".join(problem.field)
    message = problem.message if problem.message.startswith(place) else f"At {quoted(place)}: {problem.message}"
    return Problem(problem.code, message, ("definition", *problem.field))


@contextmanager
def _at(*path: str | int) -> Iterator[None]:
    try:
        yield
    except RefusedError as error:
        raise refusal(error.problems[0].code, str(error), *path) from None


def _must_exist(name: str | None, found: object, what: str, *path: str | int) -> None:
    if name and not found:
        raise refusal(ErrorCode.INVALID, f"{quoted(name)} is not {what} of this system.", *path)


def _check_names(rules: GameRules) -> None:
    names = keys_of(rules)
    if len(names) > MOST_KEYS:
        raise refusal(ErrorCode.TOO_LARGE, f"A sheet has up to {MOST_KEYS} values, and this would have {len(names):,}.")
    for each in (*rules.attributes, *rules.derived, *rules.resources):
        names += each.spellings - {each.key}
    names += [f"{it.key}_modifier" for it in rules.attributes] + [f"{it.key}_rank" for it in rules.skills]
    for group in (names, [it.key for it in rules.conditions], [it.key for it in rules.templates]):
        if twice := next((name for name, times in Counter(group).items() if times > 1), None):
            raise refusal(ErrorCode.INVALID, f"Two things on a sheet would be called {quoted(twice)}.")
    for at, skill in enumerate(rules.skills):
        _must_exist(skill.attribute, rules.attribute_of(skill), "an attribute", "skills", at, "attribute")
    combat = rules.fighting
    _must_exist(combat.health, rules.health, "a resource", "combat", "health")
    for field in ("attack_with", "defend_with", "flee_with"):
        name = getattr(combat, field)
        _must_exist(name, rules.trait(name), "a skill or an attribute", "combat", field)
    for name in combat.inflicts:
        _must_exist(name, rules.condition(name), "a condition", "combat", "inflicts")


def _try(dice: str | None, values: Values, *path: str | int) -> None:
    if dice:
        with _at(*path):
            roll_dice(filled(dice, values), values, Random(0))


def _work(formula: str | None, values: Values, *path: str | int) -> None:
    if formula:
        with _at(*path):
            work_out(formula, values)


def _check_formulas(rules: GameRules) -> None:
    sheet, combat = sheet_of(rules, {}), rules.fighting
    own, checking = sheet.values, trait_values(rules, sheet, next(iter(rules.attributes), None))
    _check_mechanic(rules.core_mechanic, checking, "core_mechanic")
    if combat.attack:
        _check_mechanic(combat.attack, checking, "combat", "attack")
    for field in ("initiative", "defence"):
        _try(getattr(combat, field), own, "combat", field)
    for field in ("damage", "critical_damage", "partial_damage", "backlash"):
        _try(getattr(combat, field), checking | {"margin": 1}, "combat", field)
    suffering = {**{each.key: 0 for each in rules.conditions}, **own, "damage": 1}
    _work(combat.harm, suffering, "combat", "harm")
    for formula in combat.inflicts.values():
        _work(formula, suffering, "combat", "inflicts")
    for at, resource in enumerate(rules.resources):
        _try(resource.recovery, {**own, "maximum": 1}, "resources", at, "recovery")
    for at, condition in enumerate(rules.conditions):
        _try(condition.damage, own, "conditions", at, "damage")
    for name, dice in rules.custom_dice.items():
        _try(dice, checking, "custom_dice", name)
    _check_advancement(rules.advancement, own, "advancement")
    for at, template in enumerate(rules.character_templates):
        _check_template(rules, template, own, "character_templates", at)


def _check_mechanic(mechanic: Mechanic, values: Values, *path: str) -> None:
    for field in ("formula", "attribute_formula", "empty_pool"):
        with _at(*path, field):
            roll_dice(mechanic.dice(getattr(mechanic, field) or "0", values)[0], values, Random(0))
    _work(mechanic.success_threshold, {**values, "difficulty": 1, "dc": 1}, *path, "success_threshold")
    judged = {**values, **readings(mechanic, roll_dice("1", None, Random(0)), 1)}
    for field in _JUDGING:
        _work(getattr(mechanic, field), judged, *path, field)


def _check_advancement(advancement: Advancement, values: Values, *path: str | int) -> None:
    _try(advancement.per_level.hp_formula, values, *path, "per_level", "hp_formula")
    for field in ("skill_points", "attribute_points"):
        _work(getattr(advancement.per_level, field), values, *path, "per_level", field)


def _check_template(rules: GameRules, template: CharacterTemplate, values: Values, *path: str | int) -> None:
    creation, chosen = template.creation, [each for each in rules.attributes if not each.formula]
    _try(creation.attribute_dice, {}, *path, "creation", "attribute_dice")
    if creation.array and len(creation.array) != len(chosen):
        message = f"The array has {len(creation.array)} values for {len(chosen)} attributes."
        raise refusal(ErrorCode.INVALID, message, *path, "creation", "array")
    for name, dice in creation.starting_resources.items():
        _must_exist(name, rules.resource(name), "a resource", *path, "creation", "starting_resources")
        _try(dice, values, *path, "creation", "starting_resources")
    for at, section in enumerate(template.sections):
        for name in section.fields if section.type not in ("custom", "inventory") else ():
            _must_exist(name, key_of(name) in values, f"among the {section.type}", *path, "sections", at)
    if template.advancement:
        _check_advancement(template.advancement, values, *path, "advancement")
