"""What a game system says of how rolls and fights are resolved."""

import re
from typing import Annotated, Literal

from pydantic import AfterValidator, Field

from graph.inputs import Description, Label
from play.rules.formulas import Values
from play.rules.parts import Condition, Formula, Name, Part, Throw, Whole
from play.rules.throws import filled

_PHRASES = {
    r"natural (\d+)": r"natural == \1",
    r"natural (\d+) ?- ?(\d+)": r"\1 <= natural <= \2",
    r"double (?:the )?(?:threshold|dc)": "total >= 2 * target",
    r"within (\d+) of (?:the )?(?:threshold|dc)": r"-\1 <= margin < 0",
}


def _as_formula(text: str) -> str:
    for phrase, formula in _PHRASES.items():
        if found := re.fullmatch(phrase, text, re.IGNORECASE):
            return found.expand(formula)
    return text


When = Annotated[Formula, AfterValidator(_as_formula)]


class Mechanic(Part):
    type: Label = "custom"
    summary: Description = ""
    formula: Throw
    # In its place for a check of an attribute alone, and when it comes to no dice.
    attribute_formula: Throw | None = None
    empty_pool: Throw | None = None
    success_type: Literal["meet_or_beat", "count_successes", "highest_wins", "roll_under"] = "meet_or_beat"
    # The number to reach, from the difficulty.
    success_threshold: Formula | None = None
    # The first of these that holds is the outcome, and failing all it is a failure.
    critical_failure: When | None = None
    critical_success: When | None = None
    partial_success: When | None = None
    success: When = "margin >= 0"
    # Then it may be made one degree better or worse.
    step_up: When | None = None
    step_down: When | None = None

    def dice(self, formula: str, values: Values) -> tuple[str, bool]:
        """Those to roll for one of its formulas, and whether they stand in for an empty pool."""
        text = filled(formula, values)
        return (filled(self.empty_pool, values), True) if self.empty_pool and text.startswith("0d") else (text, False)


class CoreMechanic(Mechanic):
    # What a skill's rank is worth.
    skill_formula: Formula = "rank - 1 + max(1, trained_bonus) if rank else 0"
    default_difficulty: Whole | None = None


class Combat(Part):
    """Formulas read the sheet of whoever rolls, but `defence` and `harm` read that of whoever is attacked."""

    health: Name | None = None
    # With none, those who are played go first.
    initiative: Throw | None = None
    initiative_each_round: bool = False
    initiative_by_side: bool = False
    attack_with: Name | None = None
    attack: Mechanic | None = None
    # The difficulty of attacking someone.
    defence: Throw | None = None
    # With this, only players roll: an attack on one of them is their check, against the attacker's `defence`.
    defend_with: Name | None = None
    flee_with: Name | None = None
    confirms_criticals: bool = False
    damage: Throw = "1d6"
    critical_damage: Throw | None = None
    partial_damage: Throw | None = None
    # What a partial success costs the attacker.
    backlash: Throw | None = None
    # How much health some damage takes, and the conditions that it gives if their formulas hold.
    harm: Formula = "damage"
    inflicts: Annotated[dict[Name, Formula], Field(max_length=20)] = Field(default_factory=dict)
    guard: Condition = Condition(name="defending", defence=2)
    # Who is dead, and not only down, with no health left.
    dies: Literal["nobody", "unplayed", "anyone"] = "nobody"
