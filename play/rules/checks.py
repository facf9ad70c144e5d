"""Checks of a skill or an attribute."""

from collections.abc import Sequence
from random import Random

from graph.errors import ErrorCode, listed, quoted, refusal
from graph.house_rules.models import HouseRule
from play.rules.calling import called_for
from play.rules.outcomes import Check, Outcome, describe
from play.rules.rolling import Attempt, Roller
from play.rules.sheets import Sheet
from play.rules.systems import GameRules

__all__ = ["Check", "Outcome", "called_for", "describe", "roll_check"]


def roll_check(
    rules: GameRules, house: Sequence[HouseRule], sheet: Sheet, what: str, difficulty: str | None, chance: Random
) -> Check:
    trait, number = rules.require_trait(what), rules.difficulty(difficulty) if difficulty else None
    if difficulty and number is None:
        named = f", or one of {listed(rules.difficulties, 30)}" if rules.difficulties else ", or none"
        message = f"{quoted(difficulty)} is no difficulty in {rules.name}. Give a number{named}."
        raise refusal(ErrorCode.INVALID, message, "difficulty")
    return Roller(rules, house, chance).check(Attempt(sheet, trait, number))
