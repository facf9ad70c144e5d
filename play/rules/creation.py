"""The states of a new character, by one of a system's character templates."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from random import Random

from graph.errors import ErrorCode, RefusedError, listed, quoted, refusal
from play.dice.rolling import roll_dice
from play.rules.characters import CharacterTemplate, Creation
from play.rules.parts import Attribute, Skill
from play.rules.sheets import EQUIPMENT, LEVEL, TEMPLATE, XP, as_state, sheet_of
from play.rules.systems import GameRules
from play.rules.throws import filled

_USUAL_DICE = "4d6kh3"


@dataclass(frozen=True)
class Choices:
    template: str | None = None
    method: str | None = None
    attributes: Mapping[str, int] = field(default_factory=dict)
    # The best first.
    skills: Sequence[str] = ()


def _invalid(message: str, name: str) -> RefusedError:
    return refusal(ErrorCode.INVALID, message, "input", name)


def new_states(rules: GameRules, choices: Choices, chance: Random) -> dict[str, str]:
    template = _template(rules, choices.template)
    creation = template.creation
    numbers = {LEVEL: creation.starting_level, XP: 0}
    numbers |= _attributes(rules, creation, choices, chance) | _ranks(rules, creation, choices.skills)
    states = {TEMPLATE: template.name} | {key: str(number) for key, number in numbers.items()}
    values = sheet_of(rules, states).values
    starting = {each.key: dice for name, dice in creation.starting_resources.items() if (each := rules.resource(name))}
    for resource in rules.resources:
        states[resource.key] = str(values[resource.key])
        if dice := starting.get(resource.key):
            states[resource.key] = str(max(0, rolled := roll_dice(filled(dice, values), values, chance).total))
            # Health starts full, so what is rolled for it is its maximum. Of any other, it may be only a share.
            if not resource.rises and (resource == rules.health or rolled > values[resource.max_key]):
                states[resource.max_key] = states[resource.key]
    return states | ({EQUIPMENT: as_state(creation.starting_equipment)} if creation.starting_equipment else {})


def _template(rules: GameRules, name: str | None) -> CharacterTemplate:
    if (found := rules.template(name) if name else rules.templates[0]) is None:
        names = listed((each.name for each in rules.templates), 30)
        raise _invalid(f"{rules.name} has no character template {quoted(name or '')}. It has {names}.", "template")
    return found


def _attributes(rules: GameRules, creation: Creation, choices: Choices, chance: Random) -> dict[str, int]:
    method = choices.method or creation.attribute_method
    if method not in creation.methods:
        offered = listed(each.replace("_", " ") for each in creation.methods)
        raise _invalid(f"These characters are not made that way, but by: {offered}.", "method")
    free, given = [each for each in rules.attributes if not each.formula], dict[str, int]()
    for name, value in choices.attributes.items():
        attribute = rules.trait(name)
        if not isinstance(attribute, Attribute) or attribute.formula:
            names = listed((each.name for each in free), 30) or "none"
            raise _invalid(f"{quoted(name)} is no attribute to choose. Those are: {names}.", "attributes")
        if attribute.clamp(value) != value:
            raise _invalid(f"{attribute.name} goes from {attribute.min_value} to {attribute.max_value}.", "attributes")
        given[attribute.key] = value
    if method == "point_buy":
        return _bought(free, creation, given)
    if method == "array":
        return _arranged(free, creation.array, given)
    if given:
        raise _invalid("Attributes that are rolled cannot be chosen.", "attributes")
    dice = creation.attribute_dice or (_USUAL_DICE if free else "")
    return {each.key: each.clamp(roll_dice(filled(dice, {}), None, chance).total) for each in free}


def _bought(free: Sequence[Attribute], creation: Creation, given: Mapping[str, int]) -> dict[str, int]:
    """What is not chosen is the cheapest."""
    costs, points = creation.point_costs, creation.starting_attribute_points or 0
    cheapest = min(costs, key=costs.__getitem__) if costs else None
    values = {it.key: given.get(it.key, it.min_value if cheapest is None else cheapest) for it in free}
    if odd := [value for value in values.values() if costs and value not in costs]:
        raise _invalid(f"{odd[0]} cannot be bought. These can: {listed(map(str, costs), 30)}.", "attributes")
    spent = sum(costs[values[it.key]] if costs else values[it.key] - it.min_value for it in free)
    if spent > points:
        raise _invalid(f"Those attributes cost {spent} points, and there are {points}.", "attributes")
    if free and points and not given:
        raise _invalid(f"Choose attributes for {points} points: {listed((it.name for it in free), 30)}.", "attributes")
    return values


def _arranged(free: Sequence[Attribute], array: Sequence[int], given: Mapping[str, int]) -> dict[str, int]:
    """What is not chosen takes the rest of the array, in order."""
    left = list(array)
    for value in given.values():
        if value not in left:
            raise _invalid(f"The values to give out are {listed(map(str, array), 30)}, each once.", "attributes")
        left.remove(value)
    return {each.key: given[each.key] if each.key in given else left.pop(0) for each in free}


def _ranks(rules: GameRules, creation: Creation, names: Sequence[str]) -> dict[str, int]:
    if len(names) > len(creation.ranks):
        raise _invalid(f"A character starts with {len(creation.ranks)} skills, not {len(names)}.", "skills")
    ranks: dict[str, int] = {}
    for name, rank in zip(names, sorted(creation.ranks, reverse=True), strict=False):
        if not isinstance(skill := rules.trait(name), Skill):
            skills = listed((each.name for each in rules.skills), 30)
            raise _invalid(f"{quoted(name)} is no skill. {rules.name} has {skills}.", "skills")
        if skill.key in ranks:
            raise _invalid(f"{skill.name} is chosen twice.", "skills")
        ranks[skill.key] = min(rank, skill.max_rank)
    return ranks
