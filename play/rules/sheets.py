"""A character's states, read by a game system. What is missing or unreadable is the system's default."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from random import Random

from graph.house_rules.models import HouseRule, RuleTarget
from graph.state.declarations import NOTHING
from play.dice.rolling import roll_dice
from play.rules.characters import CharacterTemplate, Section
from play.rules.formulas import bounded, key_of, work_out
from play.rules.house import House
from play.rules.parts import Attribute, Resource, Skill
from play.rules.systems import GameRules
from play.rules.throws import filled, names_read

LEVEL, XP, CONDITIONS, EQUIPMENT, TEMPLATE, STATUS = "level", "xp", "conditions", "equipment", "template", "status"
DEAD = "dead"
# Gained with levels, and not yet spent.
ATTRIBUTE_POINTS, SKILL_POINTS = "attribute_points", "skill_points"
COUNTS = (LEVEL, XP, ATTRIBUTE_POINTS, SKILL_POINTS)

_SECTIONS = tuple(
    Section.model_validate({"name": kind.title(), "type": kind})
    for kind in ("attributes", "skills", "resources", "derived", "inventory")
)


def text_keys(rules: GameRules) -> list[str]:
    sections = (each for template in rules.templates for each in template.sections if each.type == "custom")
    custom = dict.fromkeys(key_of(name) for each in sections for name in each.fields)
    return [TEMPLATE, CONDITIONS, EQUIPMENT, STATUS, *custom]


def keys_of(rules: GameRules) -> list[str]:
    numbers = [each.key for each in (*rules.attributes, *rules.skills, *rules.derived, *rules.resources)]
    return [*COUNTS, *numbers, *(each.max_key for each in rules.resources), *text_keys(rules)]


def number_in(text: str | None) -> int | None:
    try:
        number = float((text or "").replace("\N{MINUS SIGN}", "-"))
    except ValueError:
        return None
    return bounded(number) if abs(number) <= 1e15 else None


def items_in(text: str | None) -> list[str]:
    items = (" ".join(each.split()) for each in (text or "").split(","))
    return list({key_of(each): each for each in items if key_of(each) not in ("", NOTHING, "none")}.values())


def as_state(items: Iterable[str]) -> str:
    """As a declared list is written."""
    return ", ".join(items) or NOTHING


@dataclass(frozen=True)
class Sheet:
    rules: GameRules
    states: Mapping[str, str]
    values: Mapping[str, int]

    def but(self, states: Mapping[str, str]) -> "Sheet":
        return sheet_of(self.rules, {**self.states, **states})

    @property
    def conditions(self) -> list[str]:
        return items_in(self.states.get(CONDITIONS))

    @property
    def is_dead(self) -> bool:
        return key_of(self.states.get(STATUS, "")) == DEAD

    @property
    def template(self) -> CharacterTemplate:
        return self.rules.template(self.states.get(TEMPLATE, "")) or self.rules.templates[0]

    def rank(self, skill: Skill) -> int:
        return self.values[f"{skill.key}_rank"]

    def left(self, resource: Resource) -> int:
        """How much more can be lost."""
        value = self.values[resource.key]
        return self.values[resource.max_key] - value if resource.rises else value

    def leaving(self, resource: Resource, left: int) -> dict[str, str]:
        most = self.values[resource.max_key]
        left = max(0, min(left, most))
        return {resource.key: str(most - left if resource.rises else left)}

    @property
    def line(self) -> str:
        parts = [self._shown(kind) for kind in ("resources", "attributes", "skills")]
        return "; ".join(filter(None, [f"level {self.values[LEVEL]}", *parts, ", ".join(self.conditions)]))

    @property
    def lines(self) -> list[str]:
        sections = sorted(self.template.sections or _SECTIONS, key=lambda each: each.display_order)
        shown = [(each.name, self._shown(each.type, each.fields)) for each in sections]
        unspent = (f"{self.values[key]} {key.replace('_', ' ')}" for key in COUNTS[2:] if self.values[key])
        shown += [
            ("Unspent", ", ".join(unspent)),
            ("Conditions", ", ".join(self.conditions)),
            ("Status", DEAD * self.is_dead),
        ]
        experience = f", {self.values[XP]:,} XP" if self.values[XP] else ""
        return [f"Level {self.values[LEVEL]}{experience}", *(f"{name}: {text}" for name, text in shown if text)]

    def _shown(self, kind: str, fields: Sequence[str] = ()) -> str:
        rules, values, only = self.rules, self.values, set(map(key_of, fields))
        match kind:
            case "attributes":
                shown = [(each.spellings, self._attribute(each)) for each in rules.attributes]
            case "skills":
                skills = (each for each in rules.skills if only or self.rank(each))
                shown = [({each.key}, f"{each.name} {values[each.key]}") for each in skills]
            case "resources":
                shown = [(it.spellings, f"{it.short} {values[it.key]}/{values[it.max_key]}") for it in rules.resources]
            case "derived":
                shown = [(each.spellings, f"{each.short} {values[each.key]}") for each in rules.derived]
            case "inventory":
                return ", ".join(items_in(self.states.get(EQUIPMENT)))
            case _:
                texts = ((name, " ".join(self.states.get(key_of(name), NOTHING).split())) for name in fields)
                return "; ".join(f"{name}: {text}" for name, text in texts if text != NOTHING)
        return ", ".join(text for spellings, text in shown if not only or only & spellings)

    def _attribute(self, attribute: Attribute) -> str:
        value, modifier = self.values[attribute.key], self.values[f"{attribute.key}_modifier"]
        return f"{attribute.short} {value}" + (f" ({modifier:+})" if attribute.modifier_formula else "")


def worth(rules: GameRules, skill: Skill, values: Mapping[str, int]) -> int:
    """Of a skill's rank, without its attribute."""
    own = {"rank": values[f"{skill.key}_rank"], "trained_bonus": skill.trained_bonus}
    return work_out(rules.core_mechanic.skill_formula, {**values, **own})


def sheet_of(rules: GameRules, states: Mapping[str, str]) -> Sheet:
    """Each kind of number may read those before it: ranks, attributes, derived numbers, skills, resources."""
    states = {key_of(key): value for key, value in states.items()}

    def given(key: str, default: str | int) -> int:
        if (number := number_in(states.get(key))) is not None:
            return number
        return default if isinstance(default, int) else work_out(default, values)

    values = {key: max(0, given(key, int(key == LEVEL))) for key in COUNTS}
    values |= {f"{each.key}_rank": max(0, given(each.key, 0)) for each in rules.skills}
    for attribute in rules.attributes:
        # A keeper may give a giant more than the range that characters are made in.
        value = given(attribute.key, attribute.formula or attribute.clamp(attribute.default_value))
        modifier = work_out(attribute.modifier_formula or "value", {**values, "value": value})
        values |= {key_of(attribute.short): modifier, attribute.key: value, f"{attribute.key}_modifier": modifier}
    for derived in rules.derived:
        values |= dict.fromkeys(derived.spellings, given(derived.key, derived.formula))
    adds_modifier = "modifier" in names_read(rules.core_mechanic.formula)
    for skill in rules.skills:
        linked = rules.attribute_of(skill) if adds_modifier else None
        values[skill.key] = bounded(worth(rules, skill, values) + (values[f"{linked.key}_modifier"] if linked else 0))
    for resource in rules.resources:
        most = values[resource.max_key] = max(0, given(resource.max_key, resource.max_formula))
        now = given(resource.key, 0 if resource.rises else most)
        values |= dict.fromkeys(resource.spellings, max(0, min(now, most)))
    return Sheet(rules, states, values)


def rest(
    rules: GameRules, house: Sequence[HouseRule], sheet: Sheet, chance: Random
) -> tuple[dict[str, str], list[str]]:
    """The states that a rest changes, and the ids of the house rules that it used. It lifts every condition."""
    if sheet.is_dead:
        return {}, []
    table, used = House(rules, house), list[str]()
    states = {CONDITIONS: NOTHING} if sheet.conditions else {}
    for resource in rules.resources:
        left, values = sheet.left(resource), {**sheet.values, "maximum": sheet.values[resource.max_key]}
        if left < values["maximum"]:
            dice = table.take(RuleTarget.RESOURCE, resource.spellings, used, table.dice(values)) or resource.recovery
            if (gained := roll_dice(filled(dice, values), values, chance).total) > 0:
                states |= sheet.leaving(resource, left + gained)
    return states, used


def recover(rules: GameRules, sheet: Sheet, chance: Random) -> dict[str, str]:
    return rest(rules, (), sheet, chance)[0]
