"""Sealed ranges, their summaries, and a scene's timelines."""

from datetime import datetime

import strawberry

from api.context import Info
from api.schema.reviews import Review
from api.schema.turns import Turn
from graph.canon.view import View
from graph.gate.review_reads import find_reviews
from graph.paging import check_size
from graph.ranges import models
from graph.ranges.reads import ViewedRange
from graph.stage.sittings import Sitting
from graph.stories import models as stories
from graph.stories.timelines import turns_along

strawberry.enum(
    models.Cause,
    name="SealCause",
    description="The scene ended, a turn had `[Next Day]`, it became 4:00 in real time, or enough turns had gone by.",
)


@strawberry.type(description="What a sealed range comes to. It never changes; a newer one supersedes it.")
class RangeSummary:
    id: strawberry.ID
    text: str
    revision: int = strawberry.field(description="From 1.")
    supersedes: strawberry.ID | None
    model: str | None = strawberry.field(description="Null if a keeper wrote it, or it is the turns' own sentences.")
    author: str | None = strawberry.field(description="The keeper who wrote it.")
    created_at: datetime

    @classmethod
    def of(cls, summary: models.Summary) -> "RangeSummary":
        plain = ("text", "revision", "supersedes", "model", "author", "created_at")
        return cls(id=strawberry.ID(summary.uid), **{name: getattr(summary, name) for name in plain})


@strawberry.type(description="Turns of a scene that can no longer change.")
class SealedRange:
    sealed: strawberry.Private[models.SealedRange]
    id: strawberry.ID
    scene_id: strawberry.ID
    first: int = strawberry.field(description="The position of its first turn, from 0.")
    last: int = strawberry.field(description="The position of its last turn.")
    cause: models.Cause
    sealed_at: datetime
    is_wrapped_up: bool = strawberry.field(description="It has its summary, and its review if anything was proposed.")
    summary: RangeSummary | None = strawberry.field(description="The newest.")
    summaries: list[RangeSummary] = strawberry.field(description="Newest first.")

    @classmethod
    def of(cls, viewed: ViewedRange) -> "SealedRange":
        sealed, summaries = viewed.sealed, list(map(RangeSummary.of, viewed.summaries))
        return cls(
            sealed=sealed,
            id=strawberry.ID(sealed.uid),
            scene_id=strawberry.ID(sealed.scene),
            first=sealed.start,
            last=sealed.stop - 1,
            cause=models.Cause(sealed.cause),
            sealed_at=sealed.created_at,
            is_wrapped_up=not sealed.waiting,
            summary=next(iter(summaries), None),
            summaries=summaries,
        )

    @strawberry.field(description="Empty but for a keeper.")
    async def reviews(self, info: Info) -> list[Review]:
        found = [await info.context.load(find_reviews, (info.context.viewer, uid)) for uid in self.sealed.reviews]
        return [Review.of(each) for each in found if each and each.universe == self.sealed.universe]

    @strawberry.field(description="What a model failed to do for it. Empty but for a keeper.")
    def problems(self, info: Info) -> list[str]:
        return self.sealed.problems if info.context.viewer.keeps else []


@strawberry.type(
    description="One way that a scene went. Only the selected one's turns are searched, cited and added to."
)
class SceneTimeline:
    view: strawberry.Private[View]
    sitting: strawberry.Private[Sitting]
    id: strawberry.ID
    number: int = strawberry.field(description="From 1, in its scene.")
    title: str
    parent: strawberry.ID | None
    inherits: int = strawberry.field(description="How many of its parent's turns it begins with.")
    is_selected: bool

    @classmethod
    def of(cls, view: View, sitting: Sitting, timeline: stories.SceneTimeline) -> "SceneTimeline":
        plain = {name: getattr(timeline, name) for name in ("title", "parent", "inherits", "is_selected")}
        return cls(view=view, sitting=sitting, id=strawberry.ID(timeline.uid), number=timeline.ordinal, **plain)

    @strawberry.field(description="In order, with those that it inherits.")
    async def turns(self, info: Info, first: int = 50, from_position: int = 0) -> list[Turn]:
        check_size(first)
        start = max(from_position, 0)
        turns = await info.context.read(turns_along, self.sitting, str(self.id), start, start + first)
        return [Turn.of(self.view, each) for each in turns]
