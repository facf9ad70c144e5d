"""The fields of a view that tell of the story's time, plans and declared state."""

from typing import Annotated

import strawberry
from strawberry import UNSET

from api.context import Info
from api.schema.clock import Clock
from api.schema.connections import After, Connection, First
from api.schema.payloads import as_sent
from api.schema.plans import Contract, Deadline, ScheduledEvent, plan_list, plans_in
from api.schema.story_state import StoryEnding, StoryValue, values_in
from api.schema.timeline import TimelineEntry, timeline_list
from api.schema.vocabulary import Mention, StoryTime
from graph.canon.view import View
from graph.state.endings import prospects
from graph.time import plans
from graph.time.plans import ContractStage, DeadlineStatus
from graph.time.timeline import timeline_of


@strawberry.type
class StoryCanon:
    view: strawberry.Private[View]

    @strawberry.field(description="The story's present at this view's commit, whatever `at` is.")
    def clock(self) -> Clock:
        return Clock.of(self.view)

    @strawberry.field(
        description="In the order of the story. A schedule that repeats gives its times from the view's own time on, "
        "and with no `through` only the next."
    )
    async def timeline(
        self,
        info: Info,
        entity: Mention | None = UNSET,
        story: Annotated[str | None, strawberry.argument(description="Its scenes, and what cites its turns.")] = UNSET,
        start: Annotated[StoryTime | None, strawberry.argument(name="from")] = UNSET,
        through: StoryTime | None = UNSET,
        first: First = 50,
        after: After = UNSET,
    ) -> Connection[TimelineEntry]:
        wanted = await info.context.read(timeline_of, self.view, *map(as_sent, (entity, story, start, through)))
        return await timeline_list(info, wanted, first, after)

    @strawberry.field(description="By their first time.")
    async def schedule(self, info: Info, first: First = 50, after: After = UNSET) -> Connection[ScheduledEvent]:
        return plan_list(self.view, await plans_in(info, self.view, plans.ScheduledEvent), first, after)

    @strawberry.field(description="Soonest due first.")
    async def deadlines(
        self, info: Info, status: DeadlineStatus | None = UNSET, first: First = 50, after: After = UNSET
    ) -> Connection[Deadline]:
        found = await plans_in(info, self.view, plans.Deadline)
        wanted = [each for each in found if not status or each.status(self.view.at) is status]
        return plan_list(self.view, wanted, first, after)

    @strawberry.field(description="Soonest to expire first.")
    async def contracts(
        self, info: Info, stage: ContractStage | None = UNSET, first: First = 50, after: After = UNSET
    ) -> Connection[Contract]:
        found = await plans_in(info, self.view, plans.Contract)
        wanted = [each for each in found if not stage or each.steps_by(self.view.at)[-1].stage is stage]
        return plan_list(self.view, wanted, first, after)

    @strawberry.field(description="The world's meters, clocks and tracks, by key; or just the one with a `key`.")
    async def values(self, info: Info, key: str | None = UNSET) -> list[StoryValue]:
        return await values_in(info, self.view, None, None, key)

    @strawberry.field(description="For a keeper, the eligible first and then the best score. Otherwise by key.")
    async def endings(self, info: Info) -> list[StoryEnding]:
        return [StoryEnding.of(each) for each in await info.context.load(prospects, self.view)]
