"""What an analysis of goals finds, and how much each reason counts."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from enum import StrEnum
from math import prod

from graph.canon.claims import Claim


class GoalReasonKind(StrEnum):
    CLASHING_AIMS = "CLASHING_AIMS"
    RIVAL_AIMS = "RIVAL_AIMS"
    THREAT = "THREAT"
    SHARED_AIM = "SHARED_AIM"
    SUPPORT = "SUPPORT"
    COMMON_ENEMY = "COMMON_ENEMY"
    ALLIANCE = "ALLIANCE"
    ENMITY = "ENMITY"
    KINSHIP = "KINSHIP"
    REFUSED_METHOD = "REFUSED_METHOD"
    STRAINED_TIE = "STRAINED_TIE"
    DIVIDED_LOYALTY = "DIVIDED_LOYALTY"
    FOES_UNITING = "FOES_UNITING"
    DEADLINE = "DEADLINE"


@dataclass(frozen=True, eq=False)
class Reason:
    kind: GoalReasonKind
    text: str
    # From 0 to 1.
    weight: float
    claims: tuple[Claim, ...]
    # The entity at stake.
    over: str | None = None
    # In a conflict, the parties who stand to lose by it.
    losers: tuple[str, ...] = ()


@dataclass(frozen=True, eq=False)
class Finding:
    """Two parties that are at odds or might join, or one that is under pressure."""

    parties: tuple[str, ...]
    reasons: tuple[Reason, ...]
    restraints: tuple[Reason, ...]
    strength: float

    @classmethod
    def of(cls, parties: Iterable[str], reasons: Iterable[Reason], restraints: Iterable[Reason] = ()) -> "Finding":
        """Reasons add up as independent chances do, and each restraint takes its share of the sum away."""
        toward, against = _weightiest_first(reasons), _weightiest_first(restraints)
        strength = (1 - _left_by(toward)) * _left_by(against)
        return cls(tuple(parties), toward, against, round(strength, 3))


def claims_of(reasons: Iterable[Reason]) -> tuple[Claim, ...]:
    return tuple({claim.uid: claim for each in reasons for claim in each.claims}.values())


def _weightiest_first(reasons: Iterable[Reason]) -> tuple[Reason, ...]:
    """Two goals that come to the same sentence are one reason, which rests on both."""
    alike: dict[tuple[str, str | None], list[Reason]] = {}
    for each in sorted(reasons, key=lambda each: (-each.weight, each.text, [claim.order for claim in each.claims])):
        alike.setdefault((each.text, each.over), []).append(each)
    return tuple(replace(same[0], claims=claims_of(same)) for same in alike.values())


def _left_by(reasons: Iterable[Reason]) -> float:
    return prod(1 - each.weight for each in reasons)
