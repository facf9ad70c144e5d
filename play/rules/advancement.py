"""The states that change as a character is edited, earns experience and gains a level."""

from collections.abc import Mapping, Sequence
from random import Random

from graph.errors import ErrorCode, quoted, refusal
from play.dice.rolling import roll_dice
from play.dice.scanning import LARGEST_NUMBER
from play.rules.characters import Advancement
from play.rules.formulas import key_of, work_out
from play.rules.parts import Attribute
from play.rules.sheets import ATTRIBUTE_POINTS, LEVEL, SKILL_POINTS, XP, Sheet, keys_of, number_in, text_keys
from play.rules.throws import filled

# A state cannot be empty. This one is no number, and so gives way to the system's own.
AUTOMATIC = "auto"


def advancement_of(sheet: Sheet) -> Advancement:
    return sheet.template.advancement or sheet.rules.advancement


def next_level_at(sheet: Sheet) -> int | None:
    """The experience that it takes, if levels come by experience and there is another."""
    rules, level = advancement_of(sheet), sheet.values[LEVEL]
    return rules.xp_thresholds[level] if rules.method == "xp" and level < rules.last_level else None


def edited(sheet: Sheet, values: Mapping[str, str]) -> dict[str, str]:
    """By any of their names. Ranges bind new characters, and not a keeper."""
    rules = sheet.rules
    keys = {key: key for key in keys_of(rules)}
    for each in (*rules.attributes, *rules.derived, *rules.resources):
        keys |= dict.fromkeys(each.spellings, each.key)
    states = {}
    for name, value in values.items():
        if (key := keys.get(key_of(name[:200]))) is None:
            raise refusal(ErrorCode.NOT_FOUND, f"A sheet of {rules.name} has no {quoted(name)}.", "values")
        if key not in text_keys(rules) and value != AUTOMATIC:
            if (number := number_in(value)) is None or abs(number) == LARGEST_NUMBER:
                message = f"{name} takes a number under {LARGEST_NUMBER:,}, or “{AUTOMATIC}”, not {quoted(value)}."
                raise refusal(ErrorCode.INVALID, message, "values")
            value = str(number)
        states[key] = value
    return states


def awarded(sheet: Sheet, xp: int) -> dict[str, str]:
    if not 0 <= (total := sheet.values[XP] + xp) <= LARGEST_NUMBER:
        raise refusal(ErrorCode.INVALID, f"Experience goes from 0 to {LARGEST_NUMBER:,}, not to {total:,}.", "xp")
    return {XP: str(total)}


def advanced(sheet: Sheet, raising: Sequence[str], chance: Random, *, gains_level: bool = True) -> dict[str, str]:
    """One level, and a point for each name in `raising`. Points that are left are kept."""
    states = _next_level(sheet) if gains_level else {}
    for name in raising:
        states |= _raised(sheet.but(states), name)
    rules, after = sheet.rules, sheet.but(states)
    dice = advancement_of(sheet).per_level.hp_formula
    if gains_level and dice and rules.health:
        gained = roll_dice(filled(dice, after.values), after.values, chance).total
        states[rules.health.max_key] = str(sheet.values[rules.health.max_key] + max(0, gained))
        after = sheet.but(states)
    for resource in rules.resources:
        if not resource.rises and (rise := after.values[resource.max_key] - sheet.values[resource.max_key]) > 0:
            states |= after.leaving(resource, sheet.left(resource) + rise)
    return states


def _next_level(sheet: Sheet) -> dict[str, str]:
    rules, level, needed = advancement_of(sheet), sheet.values[LEVEL], next_level_at(sheet)
    if level >= rules.last_level:
        raise refusal(ErrorCode.CONFLICT, f"Level {rules.last_level} is the last in {sheet.rules.name}.")
    if needed is not None and sheet.values[XP] < needed:
        raise refusal(ErrorCode.CONFLICT, f"Level {level + 1} takes {needed:,} XP, and they have {sheet.values[XP]:,}.")
    states = {LEVEL: str(level + 1)}
    values, gains = sheet.but(states).values, rules.per_level
    points = {
        ATTRIBUTE_POINTS: work_out(gains.attribute_points, values),
        SKILL_POINTS: work_out(gains.skill_points, values),
    }
    return states | {key: str(values[key] + gained) for key, gained in points.items() if gained > 0}


def _raised(sheet: Sheet, name: str) -> dict[str, str]:
    trait, step = sheet.rules.require_trait(name), advancement_of(sheet).per_level.step
    if isinstance(trait, Attribute):
        points, now, most = ATTRIBUTE_POINTS, sheet.values[trait.key], -1 if trait.formula else trait.max_value
    else:
        points, now, most = SKILL_POINTS, sheet.rank(trait), trait.max_rank
    if not sheet.values[points]:
        raise refusal(ErrorCode.INVALID, f"There are no {points.replace('_', ' ')} left for {trait.name}.", "raise")
    if now + step > most:
        raise refusal(ErrorCode.INVALID, f"{trait.name} cannot be raised from {now}.", "raise")
    return {trait.key: str(now + step), points: str(sheet.values[points] - 1)}
