"""What a faction's turn is made of."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Any

from play.copilot.grounds import Ground

ChangeInput = dict[str, Any]


class MoveOutcome(StrEnum):
    SETBACK = "SETBACK"
    PROGRESS = "PROGRESS"
    ACHIEVED = "ACHIEVED"


@dataclass(frozen=True)
class Edge:
    """Something that a side adds to its roll."""

    text: str
    bonus: int


@dataclass(frozen=True)
class Throw:
    faction: str
    edges: tuple[Edge, ...]
    working: str
    total: int


@dataclass(frozen=True)
class Move:
    faction: str
    # The claim of the goal that it serves.
    goal: str
    target: str
    method: str
    outcome: MoveOutcome
    # The event.
    text: str
    is_secret: bool
    roll: Throw
    # With none, the roll had to reach the difficulty.
    against: Throw | None
    step: int
    steps: int
    # What follows, in words.
    effects: tuple[str, ...]
    grounds: tuple[Ground, ...]
    # The first is the event.
    changes: tuple[ChangeInput, ...]


@dataclass(frozen=True)
class Wait:
    """Why a faction does not move, or leaves one of its goals alone."""

    faction: str
    text: str


@dataclass(frozen=True)
class FactionTurn:
    seed: str
    # The commit that it was worked out from.
    head: int
    moves: list[Move]
    waits: list[Wait]
    model: str | None = None
    problem: str | None = None
