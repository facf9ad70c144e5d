"""Dice that fall as a test says, and the other things that a roll needs."""

from itertools import count
from random import Random

from graph.house_rules.models import HouseRule
from play.rules.sheets import sheet_of
from play.rules.shelf import template

# The shape in which other tools export a system.
IMPORTED = {
    "name": "Homebrew",
    "version": "1.0",
    "core_mechanic": {"type": "d20", "formula": "1d20 + {skill} + {modifier}", "success_type": "meet_or_beat"},
    "attributes": [{"name": "Might", "abbreviation": "MGT", "max_value": 10}],
    "skills": [{"name": "Fighting", "attribute": "MGT", "category": "combat"}],
    "resources": [{"name": "Health", "abbreviation": "HP", "max_formula": "might * 5"}],
}
_SERIALS = count()


class Loaded(Random):
    """Gives throws such as "17/20 3/6" in turn, and then goes on by a seed."""

    def __init__(self, throws=""):
        super().__init__(0)
        self.left = [(int(face) - 0.5) / int(sides) for face, sides in (each.split("/") for each in throws.split())]

    def random(self):
        return self.left.pop(0) if self.left else super().random()


def sheet(key, **states):
    return sheet_of(template(key).rules, {name: str(value) for name, value in states.items()})


def rule(scope, target, value, applies_to=None):
    serial = next(_SERIALS)
    return HouseRule(uid=f"r{serial}", serial=serial, scope=scope, target=target, value=value, applies_to=applies_to)
