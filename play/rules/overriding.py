"""Makes house rules, once it is sure that they can take effect."""

from collections.abc import Mapping
from typing import Any

from graph.access.viewer import Viewer
from graph.access.views import present_views
from graph.errors import ErrorCode, listed, quoted, refusal
from graph.house_rules.models import HouseRule, RuleTarget
from graph.house_rules.writing import NewRule, add_house_rule, place_of
from graph.library.game_systems import systems_known
from graph.store.database import Store
from play.rules.formulas import key_of
from play.rules.house import ATTACK, DAMAGE, DEFENCE, INITIATIVE, House
from play.rules.rolling import trait_values
from play.rules.sheets import sheet_of
from play.rules.shelf import DEFAULT, TEMPLATES, rules_for
from play.rules.systems import GameRules


def make_house_rule(store: Store, viewer: Viewer, ref: str, raw: Mapping[str, Any]) -> HouseRule:
    """A universe's rule must mean something in one of its stories' systems or, before it has any, in a template."""
    viewer.must_keep("make a house rule")
    (view,) = present_views(store, [(viewer, ref)])
    given = NewRule.read(raw, "input")
    story, _ = place_of(store, view, given)
    systems = [story.game_system or DEFAULT] if story else systems_known(store, view) or TEMPLATES
    faults = [_fault(rules_for(store, each), given) for each in systems]
    if all(faults) and (fault := next((each for each in faults if each and each[0] == "value"), faults[0])):
        raise refusal(ErrorCode.INVALID, fault[1], "input", fault[0])
    return add_house_rule(store, viewer, ref, given)


def _topics(rules: GameRules, target: RuleTarget) -> list[str]:
    if target is RuleTarget.RESOURCE:
        return [DAMAGE, *(name for each in rules.resources for name in (each.short, each.name))]
    names = [ATTACK, DEFENCE, *([DAMAGE, INITIATIVE] if target is RuleTarget.DICE else [])]
    names += [each.category for each in rules.skills if each.category] + [each.name for each in rules.skills]
    return names + [name for each in rules.attributes for name in (each.short, each.name)]


def _fault(rules: GameRules, given: NewRule) -> tuple[str, str] | None:
    """The field at fault, and why."""
    if given.target is RuleTarget.CUSTOM:
        return None
    topics = list(dict.fromkeys(_topics(rules, given.target)))
    if given.applies_to and key_of(given.applies_to) not in map(key_of, topics):
        return "appliesTo", f"In {rules.name}, it can apply to {listed(topics, 40)}; not to {quoted(given.applies_to)}."
    house, value = House(rules, ()), quoted(given.value)
    values = trait_values(rules, sheet_of(rules, {}), next(iter(rules.attributes), None))
    match given.target:
        case RuleTarget.DICE if house.change_of_dice(values)(given.value) is None:
            return "value", f"{value} is not dice such as 2d6, a bonus such as +2, advantage or disadvantage."
        case RuleTarget.RESOURCE if house.dice(values)(given.value) is None:
            return "value", f"{value} is not dice, such as 2d4 + 2."
        case RuleTarget.THRESHOLD if house.threshold(given.value) is None:
            return "value", f"{value} is not a number, a change such as +2, or a difficulty of {rules.name}."
        case RuleTarget.SKILL if rules.trait(given.value) is None:
            return "value", f"{rules.name} has no skill or attribute called {value}."
    return None
