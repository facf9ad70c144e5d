"""A hook, and the tension that it is made from."""

from dataclasses import dataclass
from enum import StrEnum

from graph.ids import derived_id
from play.copilot.grounds import Ground


class HookKind(StrEnum):
    UNSTABLE_ALLIANCE = "UNSTABLE_ALLIANCE"
    DIVIDED_LOYALTY = "DIVIDED_LOYALTY"
    CLASHING_GOALS = "CLASHING_GOALS"
    DEADLINE = "DEADLINE"
    CLOCK = "CLOCK"
    DANGEROUS_SECRET = "DANGEROUS_SECRET"
    LONG_UNSEEN = "LONG_UNSEEN"


class HookHorizon(StrEnum):
    IMMEDIATE = "IMMEDIATE"
    NEAR = "NEAR"
    LONG_TERM = "LONG_TERM"


@dataclass(frozen=True)
class Tension:
    kind: HookKind
    # The ids that make it this tension and no other, however it is worded or weighed.
    identity: tuple[str, ...]
    title: str
    description: str
    why_now: str
    outcomes: tuple[str, ...]
    entities: tuple[str, ...]
    grounds: tuple[Ground, ...]
    # From 0 to 1.
    strength: float
    # Where time decides it, and not nearness to the party.
    horizon: HookHorizon | None = None
    # What to do about it, which follows the description in a hook.
    advice: str | None = None

    @property
    def key(self) -> str:
        return derived_id("hook", self.kind.value, *self.identity)


@dataclass(frozen=True)
class Hook:
    key: str
    kind: HookKind
    horizon: HookHorizon
    title: str
    description: str
    why_now: str
    outcomes: tuple[str, ...]
    entities: tuple[str, ...]
    # The open threads that it touches, as grounds.
    threads: tuple[Ground, ...]
    grounds: tuple[Ground, ...]
    score: float
    # The description, without any advice.
    situation: str
