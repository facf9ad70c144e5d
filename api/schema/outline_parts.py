"""The parts of an outline, and what outlines and mysteries have in common."""

from collections.abc import Iterable
from typing import Any

import strawberry
from strawberry.scalars import JSON

from api.context import Info
from api.schema import links
from api.schema.entities import Entity
from api.schema.grounds import Ground
from graph.canon.view import View
from graph.outlines import arcs
from play.copilot.outlines import checking
from play.copilot.outlines.footing import Figure

strawberry.enum(arcs.ArcTemplate, description="The shape from which an outline was drafted.")
strawberry.enum(
    checking.StepStatus,
    name="OutlineStepStatus",
    description="Canon suggests one that is SUGGESTED, and rules out one that is CLOSED. REACHED is a keeper's mark. "
    "One that is WAITING is in an open review, and the event of one that is ADOPTED is in canon.",
)
strawberry.enum(checking.OutlineProblemKind, description="How an outline is at odds with canon.")


@strawberry.type(description="An entity in an outline or a mystery, which canon may no longer have.")
class PlannedEntity:
    view: strawberry.Private[View]
    id: strawberry.ID
    name: str
    fate: str | None = strawberry.field(description="Such as “is dead”. Null while it is alive or still exists.")
    grounds: list[Ground] = strawberry.field(description="For its fate.")

    @classmethod
    def of(cls, view: View, figure: Figure) -> "PlannedEntity":
        grounds = Ground.each_of(view, figure.grounds)
        return cls(view=view, id=strawberry.ID(figure.uid), name=figure.name, fate=figure.fate, grounds=grounds)

    @classmethod
    def each_of(cls, view: View, figures: Iterable[Figure]) -> "list[PlannedEntity]":
        return [cls.of(view, each) for each in figures]

    @strawberry.field(description="Null if it was retired or rolled back.")
    async def entity(self, info: Info) -> Entity | None:
        return await links.entity(info, self.view, self.id)


def copied(source: object, names: str) -> dict[str, Any]:
    return {name: getattr(source, name) for name in names.split()}


@strawberry.type
class _Step:
    name: str
    description: str | None
    status: checking.StepStatus
    reason: str | None = strawberry.field(description="Why it is suggested or closed.")
    grounds: list[Ground]
    when: str | None = strawberry.field(description="A condition on canon, by which it is suggested.")
    needs: list[PlannedEntity] = strawberry.field(description="It is closed if one of these is gone.")
    rests_on: list[strawberry.ID] = strawberry.field(description="It is closed if one of these claims is retconned.")
    event: str | None = strawberry.field(description="What adopting it records. By default, its description.")
    is_secret: bool = strawberry.field(description="Whether that event is for keepers alone.")
    changes: JSON = strawberry.field(description="What else adopting it proposes: a list of `ChangeInput`.")
    claim_id: strawberry.ID | None = strawberry.field(description="Of its event, once that is in canon.")
    review_id: strawberry.ID | None = strawberry.field(description="Of the review in which it waits.")


def _step(view: View, judged: checking.Judged) -> dict[str, Any]:
    return {
        **copied(judged.step, "name description when rests_on event is_secret changes"),
        **copied(judged, "status reason"),
        "grounds": Ground.each_of(view, judged.grounds),
        "needs": PlannedEntity.each_of(view, judged.needs),
        "claim_id": judged.claim and judged.claim.uid,
        "review_id": judged.review and judged.review.uid,
    }


@strawberry.type(description="A mark of an arc's progress. Milestones may be reached in any order, or never.")
class OutlineMilestone(_Step):
    is_reached: bool = strawberry.field(description="Whether it was marked so, or adopted.")

    @classmethod
    def of(cls, view: View, judged: checking.Judged) -> "OutlineMilestone":
        return cls(**_step(view, judged), is_reached=judged.has_happened)


@strawberry.type(description="One of the ways in which an arc may end.")
class OutlineEnding(_Step):
    condition: str | None = strawberry.field(description="What brings it about, in words.")
    after: list[str] = strawberry.field(description="The milestones that must come first.")
    unless: list[str] = strawberry.field(description="The milestones that close it.")
    lost_when: str | None = strawberry.field(description="A condition on canon, by which it is closed.")
    fallout: list[str]

    @classmethod
    def of(cls, view: View, judged: checking.Judged) -> "OutlineEnding":
        return cls(**_step(view, judged), **copied(judged.step, "condition after unless lost_when fallout"))


@strawberry.type(description="Where an outline is at odds with canon. It is advice, and blocks nothing.")
class OutlineProblem:
    kind: checking.OutlineProblemKind
    message: str
    grounds: list[Ground]


@strawberry.type(description="A shape for a new outline.")
class OutlineTemplate:
    template: arcs.ArcTemplate
    name: str
    about: str
