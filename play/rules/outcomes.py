"""What came of a roll."""

from enum import StrEnum

from pydantic import BaseModel, ConfigDict, Field

from play.dice.rolling import Roll
from play.rules.formulas import Values, work_out
from play.rules.mechanics import Mechanic


class Outcome(StrEnum):
    CRITICAL_SUCCESS = "CRITICAL_SUCCESS"
    SUCCESS = "SUCCESS"
    PARTIAL = "PARTIAL"
    FAILURE = "FAILURE"
    CRITICAL_FAILURE = "CRITICAL_FAILURE"


FAILURES = (Outcome.FAILURE, Outcome.CRITICAL_FAILURE)
_DEGREES = (Outcome.CRITICAL_FAILURE, Outcome.FAILURE, Outcome.SUCCESS, Outcome.CRITICAL_SUCCESS)
_WORDS = {
    Outcome.CRITICAL_SUCCESS: "a critical success",
    Outcome.SUCCESS: "a success",
    Outcome.PARTIAL: "a partial success",
    Outcome.FAILURE: "a failure",
    Outcome.CRITICAL_FAILURE: "a critical failure",
}


class Check(BaseModel):
    """`difficulty` is the number that the total was held against. Initiative and damage have none, nor an outcome."""

    model_config = ConfigDict(frozen=True)

    what: str
    dice: str
    working: str
    total: int
    difficulty: int | None = None
    outcome: Outcome | None = None
    house_rules: list[str] = Field(default_factory=list)


def readings(mechanic: Mechanic, roll: Roll, target: int, *, is_empty: bool = False) -> dict[str, int]:
    """The names by which a mechanic judges a roll. Of an empty pool's dice, only those kept count."""
    kept = [each for each in roll.dice if each.kept]
    counted = kept if is_empty else roll.dice
    return {
        "total": roll.total,
        "target": target,
        "margin": target - roll.total if mechanic.success_type == "roll_under" else roll.total - target,
        "natural": kept[0].throws[0] if kept else 0,
        "dice": len(counted),
        "highs": sum(each.throws[0] == (1 if each.is_fate else each.sides) for each in counted),
        "lows": sum(each.throws[0] == (-1 if each.is_fate else 1) for each in counted),
    }


def judge(mechanic: Mechanic, values: Values) -> Outcome:
    def holds(formula: str | None) -> bool:
        return bool(formula and work_out(formula, values))

    tests = {
        Outcome.CRITICAL_FAILURE: mechanic.critical_failure,
        Outcome.CRITICAL_SUCCESS: mechanic.critical_success,
        Outcome.PARTIAL: mechanic.partial_success,
        Outcome.SUCCESS: mechanic.success,
    }
    outcome = next((outcome for outcome, formula in tests.items() if holds(formula)), Outcome.FAILURE)
    if not (step := holds(mechanic.step_up) - holds(mechanic.step_down)):
        return outcome
    if outcome is Outcome.PARTIAL:
        return Outcome.SUCCESS if step > 0 else Outcome.FAILURE
    return _DEGREES[max(0, min(_DEGREES.index(outcome) + step, len(_DEGREES) - 1))]


def describe(name: str, check: Check) -> str:
    working = "" if check.working == check.dice == str(check.total) else f" ({check.dice}: {check.working})"
    against = "" if check.difficulty is None else f" against {check.difficulty}"
    ruled = ", under a house rule" if check.house_rules else ""
    outcome = f": {_WORDS[check.outcome]}" if check.outcome else ""
    return f"{name} rolls {check.total} for {check.what}{working}{against}{ruled}{outcome}."
