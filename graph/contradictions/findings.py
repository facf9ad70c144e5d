"""A pair of claims that cannot both hold."""

from dataclasses import dataclass
from enum import StrEnum

import regex

from graph.canon.claims import Claim

_ID = regex.compile(r"(clm_[0-9a-z]+)-(clm_[0-9a-z]+)")


class ContradictionRule(StrEnum):
    DEAD_ACTING = "DEAD_ACTING"
    TWO_PLACES = "TWO_PLACES"
    ALLY_AND_ENEMY = "ALLY_AND_ENEMY"
    TWO_OWNERS = "TWO_OWNERS"
    EFFECT_BEFORE_CAUSE = "EFFECT_BEFORE_CAUSE"
    BROKEN_AXIOM = "BROKEN_AXIOM"
    PROSE = "PROSE"


@dataclass(frozen=True, eq=False)
class Finding:
    rule: ContradictionRule
    one: Claim
    other: Claim
    message: str
    # The instant from which the story has both.
    since: int
    # Other claims that it takes for the two to clash.
    grounds: tuple[Claim, ...] = ()
    # The ids of claims that say what `one` does. To settle any of them with `other` settles this.
    echoes: tuple[str, ...] = ()

    @property
    def older(self) -> Claim:
        return min(self.one, self.other, key=lambda claim: claim.order)

    @property
    def newer(self) -> Claim:
        return self.other if self.older is self.one else self.one

    @property
    def uid(self) -> str:
        """It spells out the two claims' ids, so it lasts as they do and needs no record."""
        return f"{self.older.uid}-{self.newer.uid}"

    @property
    def claims(self) -> tuple[Claim, ...]:
        return self.older, self.newer, *self.grounds

    @property
    def entities(self) -> list[str]:
        return list(dict.fromkeys(uid for claim in self.claims for uid in claim.entities))

    @property
    def place(self) -> tuple[int, int]:
        """In a list, which has the newest first."""
        return -self.newer.order, -self.older.order


def claims_in(uid: str) -> list[str]:
    """The ids of a finding's claims. Empty if this is no finding's id."""
    found = _ID.fullmatch(uid)
    return list(dict.fromkeys(found.groups())) if found else []
