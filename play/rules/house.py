"""Which house rule governs a roll."""

import re
from collections.abc import Callable, Collection, Sequence
from typing import TypeVar

from graph.errors import RefusedError
from graph.house_rules.models import HouseRule, RuleScope, RuleTarget
from play.dice.notation import read_dice
from play.rules.formulas import Values, key_of
from play.rules.parts import EDGES
from play.rules.systems import GameRules
from play.rules.throws import filled

T = TypeVar("T")

# Among a roll's topics if rules that are limited to nothing apply to it.
ANY = ""
ATTACK, DEFENCE, DAMAGE, INITIATIVE = "attack", "defence", "damage", "initiative"
SHIFT = re.compile(r"[-+]\d{1,5}")

_NARROWNESS: dict[str, int] = {scope: at for at, scope in enumerate(RuleScope)}


def narrowest_first(rules: Sequence[HouseRule]) -> list[HouseRule]:
    return sorted(rules, key=lambda each: (_NARROWNESS[each.scope], each.serial), reverse=True)


class House:
    """The house rules in force, less those for one roll that it has already given out."""

    def __init__(self, rules: GameRules, house: Sequence[HouseRule]) -> None:
        self._rules, self._left = rules, narrowest_first(house)

    def take(
        self, target: RuleTarget, topics: Collection[str], used: list[str], read: Callable[[str], T | None]
    ) -> T | None:
        """What the winning rule says. One that means nothing in this system, as a universe's may, is passed over."""
        for rule in self._left:
            if rule.target != target or key_of(rule.applies_to or ANY) not in topics:
                continue
            if (meant := read(rule.value)) is not None:
                used.append(rule.uid)
                if rule.scope == RuleScope.ROLL:
                    self._left = [each for each in self._left if each is not rule]
                return meant
        return None

    def dice(self, values: Values) -> Callable[[str], str | None]:
        def read(text: str) -> str | None:
            dice = self._rules.dice_called(text) or text
            try:
                read_dice(filled(dice, values), values)
            except RefusedError:
                return None
            return dice

        return read

    def change_of_dice(self, values: Values) -> Callable[[str], str | None]:
        return lambda text: text.lower() if text.lower() in EDGES else self.dice(values)(text)

    def threshold(self, text: str) -> str | None:
        return None if self._rules.difficulty(text) is None else text
