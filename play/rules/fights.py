"""A fight between two moves, and what one move made of it."""

from dataclasses import dataclass, field
from typing import Literal

from pydantic import BaseModel, Field

from play.rules.outcomes import Check
from play.rules.sheets import Sheet

Out = Literal["down", "dead", "fled", "surrendered"]


class Fighter(BaseModel):
    id: str
    name: str
    side: str
    is_played: bool
    initiative: int = 0
    # How much more they can take, whichever way the system counts it.
    health: int
    max_health: int
    # With the turns of theirs that each has left, or None until it is lifted.
    conditions: dict[str, int | None] = Field(default_factory=dict)
    is_defending: bool = False
    out: Out | None = None


class Fight(BaseModel):
    # In the order of their turns.
    fighters: list[Fighter]
    round: int = 1
    turn: int = 0

    @property
    def standing(self) -> list[Fighter]:
        return [each for each in self.fighters if not each.out]

    @property
    def up(self) -> Fighter:
        """Who must move next. If a ruling put them out, it is the next who is played; those between go first."""
        coming = [each for each in self.fighters[self.turn :] + self.fighters[: self.turn] if not each.out]
        return next((each for each in coming if each.is_played), (coming or self.fighters)[0])

    def fighter(self, uid: str) -> Fighter | None:
        return next((each for each in self.fighters if each.id == uid), None)


@dataclass(frozen=True)
class Entrant:
    id: str
    name: str
    side: str
    is_played: bool
    sheet: Sheet


@dataclass(frozen=True)
class Move:
    """`target` is a fighter's id or name. Without one, an attack is on the first enemy standing."""

    kind: Literal["attack", "defend", "flee", "surrender", "pass"]
    target: str | None = None


@dataclass
class Bout:
    """`states` are a fighter's id, a key and a value, each slot once. `result` is given as the fight ends."""

    fight: Fight | None
    lines: list[str] = field(default_factory=list)
    checks: list[Check] = field(default_factory=list)
    states: list[tuple[str, str, str]] = field(default_factory=list)
    result: str | None = None

    def stage(self, who: str, key: str, value: str) -> None:
        self.states = [*(each for each in self.states if each[:2] != (who, key)), (who, key, value)]
