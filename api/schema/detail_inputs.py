"""The inputs that changes of every kind share."""

from typing import Any

import strawberry
from strawberry import ID, UNSET

from api.schema.vocabulary import Mention, StoryTime
from graph.gate.details import Visibility


def omissible(description: str) -> Any:
    return strawberry.field(default=UNSET, description=description)


@strawberry.input(
    description="A passage or a turn, and words that occur in it. Line breaks and runs of spaces may differ."
)
class EvidenceInput:
    id: ID
    quote: str


@strawberry.input(description="What any new claim may carry.")
class ClaimDetails:
    visibility: Visibility | None = omissible(
        "By default a replacement or an ending has its claim's audience, a memory or a claim with `knownTo` "
        "is secret, and anything else is public."
    )
    known_to: list[Mention] | None = omissible("The characters who know a secret.")
    valid_from: StoryTime | None = omissible("Without it, the claim is ordered at the clock and shown with no date.")
    valid_until: StoryTime | None = omissible("The first time at which it no longer holds.")
    evidence: list[EvidenceInput] | None = omissible("Agents must give some.")
    confidence: float | None = omissible("From 0 to 1; 1 by default.")
    rationale: str | None = UNSET
    depends_on: list[ID] | None = omissible("The claims that this rests on, or that a memory is of.")
