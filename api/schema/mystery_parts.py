"""The parts of a mystery."""

from collections.abc import Mapping

import strawberry

from api.schema.grounds import Ground
from api.schema.outline_parts import PlannedEntity, copied
from graph.canon.view import View
from graph.mysteries.cases import ClueKind
from play.copilot.mysteries.checking import Weighed
from play.copilot.mysteries.clues import ClueStatus, Traced

strawberry.enum(
    ClueKind,
    description="A FLOATING clue turns up wherever it is needed, and needs no holder. A RED_HERRING is true but "
    "misleads, and is no way to a conclusion.",
)
strawberry.enum(
    ClueStatus,
    description="One that is WAITING is in an open review. One that is FOUND is known to an investigator. One that "
    "is LOST was not, and its holders are gone.",
)


@strawberry.type(description="Something to be found. Once it is placed, it is a secret claim.")
class Clue:
    name: str
    text: str = strawberry.field(description="As canon has it, once it does.")
    kind: ClueKind
    status: ClueStatus
    reason: str | None = strawberry.field(description="Why it cannot be found.")
    grounds: list[Ground]
    points_to: list[str] = strawberry.field(description="The names of conclusions.")
    holders: list[PlannedEntity] = strawberry.field(description="It can be had from any one of them.")
    how: str | None = strawberry.field(description="How it is found.")
    in_remains: bool = strawberry.field(description="Whether it is on a body or in ruins, and outlasts its holder.")
    about: list[PlannedEntity] = strawberry.field(description="Whom and what its claim involves.")
    found_by: list[PlannedEntity] = strawberry.field(description="The investigators who know it, however they learnt.")
    secret: strawberry.ID | None = strawberry.field(description="The id that its claim has, or will have.")
    claim_id: strawberry.ID | None = strawberry.field(description="Of its secret, once that is in canon.")
    review_id: strawberry.ID | None = strawberry.field(description="Of the review in which it waits.")

    @classmethod
    def of(cls, view: View, found: Traced) -> "Clue":
        return cls(
            **copied(found.clue, "name kind points_to how in_remains secret"),
            **copied(found, "text status reason"),
            grounds=Ground.each_of(view, found.grounds),
            holders=PlannedEntity.each_of(view, found.holders),
            about=PlannedEntity.each_of(view, found.about),
            found_by=PlannedEntity.each_of(view, found.found_by),
            claim_id=strawberry.ID(found.claim.uid) if found.claim else None,
            review_id=strawberry.ID(found.review.uid) if found.review else None,
        )


@strawberry.type(description="A way to a conclusion, which shares its clue and its holder with no other.")
class ClueWay:
    clue: Clue
    holder: PlannedEntity | None = strawberry.field(description="Null for a floating clue.")


@strawberry.type(description="How a conclusion could get another way.")
class ClueSuggestion:
    text: str
    holder: PlannedEntity | None
    grounds: list[Ground]


@strawberry.type(description="Something that the players may work out.")
class MysteryConclusion:
    name: str
    text: str | None
    is_core: bool = strawberry.field(description="Whether the mystery cannot be solved without it.")
    about: list[PlannedEntity]
    ways: list[ClueWay] = strawberry.field(description="As many independent ones as there are, found or to be found.")
    short: int = strawberry.field(description="How many more it needs to have three. Always 0 unless it is core.")
    suggestions: list[ClueSuggestion]

    @classmethod
    def of(cls, view: View, weighed: Weighed, clues: Mapping[str, Clue]) -> "MysteryConclusion":
        return cls(
            **copied(weighed.conclusion, "name text is_core"),
            about=PlannedEntity.each_of(view, weighed.about),
            ways=[
                ClueWay(clue=clues[it.clue.clue.name], holder=PlannedEntity.of(view, it.source) if it.source else None)
                for it in weighed.ways
            ],
            short=weighed.short,
            suggestions=[
                ClueSuggestion(
                    text=it.text,
                    holder=PlannedEntity.of(view, it.holder) if it.holder else None,
                    grounds=Ground.each_of(view, it.grounds),
                )
                for it in weighed.suggestions
            ],
        )


@strawberry.type(description="Something that tells for or against a suspect.")
class SuspectEvidence:
    text: str = strawberry.field(description="As it was written.")
    clue: Clue | None = strawberry.field(description="The clue, if the text is its name.")


@strawberry.type(description="Someone who may have done it, or another theory.")
class MysterySuspect:
    name: str
    entity: PlannedEntity | None
    theory: str | None
    is_culprit: bool
    evidence_for: list[SuspectEvidence] = strawberry.field(description="What makes the theory likelier.")
    evidence_against: list[SuspectEvidence]


@strawberry.type(description="What one character has of a mystery.")
class Investigator:
    character: PlannedEntity
    found: list[Clue]


@strawberry.type(description="Why a mystery may not be solved. It is advice, and blocks nothing.")
class MysteryProblem:
    message: str
    grounds: list[Ground]
