"""Makes one roll: from a mechanic, a sheet, its conditions and the house rules."""

import math
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from random import Random

from graph.house_rules.models import HouseRule, RuleTarget
from play.dice.notation import read_dice
from play.dice.odds import mean_of
from play.dice.rolling import roll_dice
from play.rules.formulas import Values, key_of, names_in, work_out
from play.rules.house import ANY, DAMAGE, SHIFT, House
from play.rules.mechanics import Mechanic
from play.rules.outcomes import Check, judge, readings
from play.rules.parts import EDGES, Attribute, Skill
from play.rules.sheets import Sheet, sheet_of, worth
from play.rules.systems import GameRules
from play.rules.throws import filled, names_read, with_bonus, with_dice, with_edge

_DIFFICULTY = frozenset({"difficulty", "dc"})


@dataclass(frozen=True)
class Attempt:
    sheet: Sheet
    trait: Attribute | Skill | None
    difficulty: int | None = None
    # In a fight: what it is for, and how the other side helps or hinders it.
    purpose: str | None = None
    mechanic: Mechanic | None = None
    bonus: int = 0
    edges: tuple[int, ...] = ()


def trait_values(rules: GameRules, sheet: Sheet, trait: Attribute | Skill | None) -> dict[str, int]:
    """The sheet's names, and those that stand for what is being checked."""
    attribute, values = rules.attribute_of(trait), sheet.values
    return {
        **values,
        "skill": worth(rules, trait, values) if isinstance(trait, Skill) else 0,
        "rank": sheet.rank(trait) if isinstance(trait, Skill) else 0,
        "attribute": values[attribute.key] if attribute else 0,
        "modifier": values[f"{attribute.key}_modifier"] if attribute else 0,
        "bonus": 0,
    }


def usual_difficulty(rules: GameRules) -> int:
    """Where a system gives none: what someone untrained rolls on average."""
    mechanic = rules.core_mechanic
    if mechanic.default_difficulty is not None:
        return mechanic.default_difficulty
    values = trait_values(rules, sheet_of(rules, {}), next(iter(rules.attributes), None))
    return max(1, math.floor(mean_of(read_dice(mechanic.dice(mechanic.formula, values)[0], values).term) or 0))


class Roller:
    def __init__(self, rules: GameRules, house: Sequence[HouseRule], chance: Random) -> None:
        self.rules, self.chance, self._house = rules, chance, House(rules, house)

    def check(self, attempt: Attempt) -> Check:
        rules, house, used = self.rules, self._house, list[str]()
        mechanic, topics = attempt.mechanic or rules.core_mechanic, self._topics(attempt.trait, attempt.purpose)
        trait = house.take(RuleTarget.SKILL, topics, used, rules.trait) or attempt.trait
        topics |= self._topics(trait, attempt.purpose)
        values = trait_values(rules, attempt.sheet, trait)
        borne = [each for each in map(rules.condition, attempt.sheet.conditions) if each]
        felt = [each for each in borne if topics & set(map(key_of, each.applies_to or [ANY]))]
        values["bonus"] = attempt.bonus + sum(each.bonus for each in felt)

        formula = (mechanic.attribute_formula if isinstance(trait, Attribute) else None) or mechanic.formula
        change = house.take(RuleTarget.DICE, topics, used, house.change_of_dice(values)) or ""
        if SHIFT.fullmatch(change):
            values["bonus"] += int(change)
        elif "{" in change:
            formula = change
        text, is_empty = mechanic.dice(formula, values)
        has_usual_dice = not change or change in EDGES or bool(SHIFT.fullmatch(change))
        if not has_usual_dice and change != formula:
            text = with_dice(text, change)
        edges = [*attempt.edges, EDGES.get(change, 0), *(EDGES[each.edge] for each in felt)]
        text = self._edged(text, mechanic, values, edges, has_usual_dice)
        if "bonus" not in names_read(formula) | names_in(mechanic.success_threshold or "0"):
            text = with_bonus(text, -values["bonus"] if mechanic.success_type == "roll_under" else values["bonus"])

        ruled = house.take(RuleTarget.THRESHOLD, topics, used, house.threshold)
        target = self._target(mechanic, values, attempt.difficulty, ruled)
        roll = roll_dice(text, values, self.chance)
        return Check(
            what=trait.name if trait else attempt.purpose or "luck",
            dice=roll.text,
            working=roll.working,
            total=roll.total,
            difficulty=target,
            outcome=judge(mechanic, values | readings(mechanic, roll, target, is_empty=is_empty)),
            house_rules=used,
        )

    def throw(self, what: str, dice: str, values: Values) -> Check:
        """A roll with no outcome. Only a house rule that names it applies, or for damage any about resources."""
        house, used, text = self._house, list[str](), filled(dice, values)
        if what == DAMAGE and (other := house.take(RuleTarget.RESOURCE, (ANY, DAMAGE), used, house.dice(values))):
            text = with_bonus(text, int(other)) if SHIFT.fullmatch(other) else filled(other, values)
        change = house.take(RuleTarget.DICE, (what,), used, house.change_of_dice(values)) or ""
        if change in EDGES:
            text = with_edge(text, EDGES[change])
        elif SHIFT.fullmatch(change):
            text = with_bonus(text, int(change))
        elif change:
            text = filled(change, values) if "{" in change else with_dice(text, change)
        roll = roll_dice(text, values, self.chance)
        return Check(what=what, dice=roll.text, working=roll.working, total=roll.total, house_rules=used)

    def _topics(self, trait: Attribute | Skill | None, purpose: str | None) -> set[str]:
        attribute = self.rules.attribute_of(trait)
        names = (purpose, trait.name if trait else None, trait.category if isinstance(trait, Skill) else None)
        return {ANY, *(key_of(each) for each in names if each), *(attribute.spellings if attribute else ())}

    def _edged(
        self, text: str, mechanic: Mechanic, values: Values, edges: Collection[int], has_usual_dice: bool
    ) -> str:
        # Any number of advantages are one, and any disadvantage cancels them.
        if not (edge := (1 in edges) - (-1 in edges)):
            return text
        own = self.rules.dice_called("advantage" if edge > 0 else "disadvantage")
        if own and has_usual_dice:
            return with_dice(text, filled(own, values))
        return with_edge(text, -edge if mechanic.success_type == "roll_under" else edge)

    def _target(self, mechanic: Mechanic, values: Values, difficulty: int | None, ruled: str | None) -> int:
        shift = int(ruled) if ruled and SHIFT.fullmatch(ruled) else 0
        if ruled and not SHIFT.fullmatch(ruled):
            difficulty = self.rules.difficulty(ruled)
        threshold = mechanic.success_threshold or "difficulty"
        if not names_in(threshold) & _DIFFICULTY:
            # The system has no difficulties, so one that is given is the number itself.
            target = work_out(threshold, values) if difficulty is None else difficulty
            return target - shift if mechanic.success_type == "roll_under" else target + shift
        difficulty = usual_difficulty(self.rules) if difficulty is None else difficulty
        return work_out(threshold, {**values, **dict.fromkeys(_DIFFICULTY, difficulty + shift)})
