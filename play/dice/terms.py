"""What a dice expression is made of. Names have been replaced by their values, and all without dice is a number."""

import operator
from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

MOST_THROWS = 100

COMPARISONS: dict[str, Callable[[int, int], bool]] = {
    ">=": operator.ge,
    "<=": operator.le,
    ">": operator.gt,
    "<": operator.lt,
    "=": operator.eq,
}
OPERATIONS: dict[str, Callable[[int, int], int]] = {
    "+": operator.add,
    "-": operator.sub,
    "×": operator.mul,
    "/": operator.floordiv,
    "max": max,
    "min": min,
}


@dataclass(frozen=True)
class Condition:
    sign: str
    number: int

    def __call__(self, face: int) -> bool:
        return COMPARISONS[self.sign](face, self.number)


class Worth(NamedTuple):
    """Of one die with its explosions. Dice are kept in this order."""

    shown: int
    score: int


@dataclass(frozen=True)
class Dice:
    count: int
    faces: range
    keep: int | None = None
    keeps_lowest: bool = False
    rerolls: Condition | None = None
    rerolls_once: bool = False
    explodes: Condition | None = None
    compounds: bool = False
    succeeds: Condition | None = None
    fails: Condition | None = None

    @property
    def is_fate(self) -> bool:
        return self.faces.start < 0

    @property
    def second_faces(self) -> list[int]:
        """What a reroll can give. Choosing among these is the same as throwing until one comes up."""
        return [each for each in self.faces if self.rerolls_once or not (self.rerolls and self.rerolls(each))]

    def score(self, face: int) -> int:
        if self.succeeds is None:
            return face
        return self.succeeds(face) - bool(self.fails and self.fails(face))

    def with_throw(self, before: Worth, face: int) -> Worth:
        shown = before.shown + face
        return Worth(shown, self.score(shown) if self.compounds else before.score + self.score(face))


@dataclass(frozen=True)
class Operation:
    sign: str
    left: "Term"
    right: "Term"


@dataclass(frozen=True)
class Number:
    value: int
    # How a result shows it, if it is the value of a name.
    written: str | None = None


Term = Dice | Operation | Number
