"""What a reconciliation finds, as the changes that the gate takes."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Any

from graph.canon.audience import Audience
from graph.canon.claims import Claim
from graph.gate.details import Visibility

_MOST_CITED = 2


class Concern(StrEnum):
    """In the order of the review."""

    CONTRADICTION = "CONTRADICTION"
    REPEAT = "REPEAT"
    MOVE = "MOVE"
    RENAME = "RENAME"
    MERGE = "MERGE"


@dataclass(frozen=True)
class Finding:
    concern: Concern
    # The ids, or other words without spaces, that make it the same finding when it is found again.
    about: tuple[str, ...]
    # As the API's ChangeInput spells it. Players may come to read what is in it.
    change: dict[str, Any]
    # For keepers only, so it may name secrets.
    grounds: str

    @property
    def key(self) -> str:
        return key_of(self.concern, *self.about)


def key_of(concern: str, *about: str) -> str:
    return " ".join([concern, *sorted(about)])


def evidence_of(*claims: Claim) -> list[dict[str, str]]:
    cited = (pair for claim in claims for pair in list(zip(claim.passages, claim.quotes, strict=True))[:_MOST_CITED])
    return [{"id": passage, "quote": quote} for passage, quote in dict.fromkeys(cited)]


def following(claim: Claim, audience: Audience) -> dict[str, Any]:
    """The details of a change that only draws out what a claim says."""
    visibility = Visibility.SECRET if audience.secret else Visibility.PUBLIC
    return {
        "visibility": visibility.value,
        "knownTo": sorted(audience.characters),
        "confidence": claim.confidence,
        "evidence": evidence_of(claim),
    }
