"""The co-pilot's outlines."""

from datetime import datetime

import strawberry

from api.context import Info
from api.schema.grounds import Ground
from api.schema.outline_parts import (
    OutlineEnding,
    OutlineMilestone,
    OutlineProblem,
    OutlineTemplate,
    PlannedEntity,
    copied,
)
from graph.canon.view import View
from graph.outlines.arcs import ArcTemplate
from graph.outlines.models import Written
from graph.outlines.shelves import OUTLINES, called
from graph.stories import models
from play.copilot.outlines.checking import Checked, checked_outlines
from play.copilot.outlines.drafting import templates


@strawberry.type(description="The plan of an arc, held against canon as it is read. It is no canon itself.")
class Outline:
    view: strawberry.Private[View]
    node: strawberry.Private[Written]
    id: strawberry.ID
    title: str
    revision: int = strawberry.field(description="How often it was saved.")
    created_at: datetime
    template: ArcTemplate
    theme: str | None
    tone: str | None
    conflict: str | None
    games: int | None = strawberry.field(description="How many games it should take.")
    incident: str | None = strawberry.field(description="What sets it off.")
    complications: list[str] = strawberry.field(description="In no fixed order.")
    crises: list[str] = strawberry.field(description="The hard choices that it may put to the players.")
    protagonists: list[PlannedEntity]
    antagonists: list[PlannedEntity]
    supporting: list[PlannedEntity]
    places: list[PlannedEntity]
    milestones: list[OutlineMilestone]
    endings: list[OutlineEnding]
    problems: list[OutlineProblem]
    grounds: list[Ground] = strawberry.field(description="The claims that it rests on.")

    @classmethod
    def of(cls, view: View, checked: Checked) -> "Outline":
        return cls(
            view=view,
            node=checked.node,
            id=strawberry.ID(checked.node.uid),
            **copied(checked.node, "title revision created_at"),
            **copied(checked.arc, "template theme tone conflict games incident complications crises"),
            **{role: PlannedEntity.each_of(view, each) for role, each in checked.roles.items()},  # type: ignore[arg-type]
            milestones=[OutlineMilestone.of(view, each) for each in checked.milestones],
            endings=[OutlineEnding.of(view, each) for each in checked.endings],
            problems=[
                OutlineProblem(kind=each.kind, message=each.message, grounds=Ground.each_of(view, each.grounds))
                for each in checked.problems
            ],
            grounds=Ground.each_of(view, checked.grounds),
        )

    @strawberry.field(description="All of it, as `outlineEdit` takes it.")
    async def yaml(self, info: Info) -> str:
        info.context.viewer.must_keep("see outlines")
        return await info.context.read(OUTLINES.as_yaml, self.view, self.node)


@strawberry.type
class OutlineFields:
    view: strawberry.Private[View]
    story: strawberry.Private[models.Story]

    @strawberry.field(description="Its arcs, oldest first. Keepers only.")
    async def outlines(self, info: Info) -> list[Outline]:
        found = await info.context.read(checked_outlines, info.context.viewer, self.view, self.story)
        return [Outline.of(self.view, each) for each in found]

    @strawberry.field(description="By id or title. Keepers only.")
    async def outline(self, info: Info, ref: str) -> Outline | None:
        viewer = info.context.viewer
        if node := called(await info.context.read(OUTLINES.of_story, viewer, self.view, self.story.uid), ref):
            (found,) = await info.context.read(checked_outlines, viewer, self.view, self.story, [node])
            return Outline.of(self.view, found)
        return None

    @strawberry.field(description="The shapes that `outlineDraft` can fill. Keepers only.")
    def outline_templates(self, info: Info) -> list[OutlineTemplate]:
        info.context.viewer.must_keep("see outlines")
        return [OutlineTemplate(template=key, name=it["name"], about=it["about"]) for key, it in templates().items()]
