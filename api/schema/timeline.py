"""Timelines."""

from typing import TYPE_CHECKING, Annotated

import strawberry
from strawberry.utils.await_maybe import await_maybe

from api.context import Info
from api.schema import links
from api.schema.claims import Claim
from api.schema.connections import Connection, counted_list, page_of
from api.schema.links import AnEntity
from api.schema.plans import Plan, plan_of
from api.schema.vocabulary import StoryTime, story_time
from graph.canon.view import View
from graph.time.timeline import Entry, EntryKind, Timeline, timeline_pages

if TYPE_CHECKING:
    from api.schema.scenes import Scene


@strawberry.type(description="Something that happens at a story time. It has a claim, a plan or a scene.")
class TimelineEntry:
    view: strawberry.Private[View]
    entry: strawberry.Private[Entry]
    kind: EntryKind
    at: StoryTime | None = strawberry.field(description="Null for an event that was given no date.")

    @classmethod
    def of(cls, view: View, entry: Entry) -> "TimelineEntry":
        return cls(view=view, entry=entry, kind=entry.kind, at=story_time(view, entry.time))

    @strawberry.field(description="The claim's sentence, or the title.")
    async def text(self, info: Info) -> str:
        claim = await links.claim(info, self.view, self.entry.claim)
        return await await_maybe(claim.sentence(info)) if claim else self.entry.title

    @strawberry.field
    async def claim(self, info: Info) -> Claim | None:
        return await links.claim(info, self.view, self.entry.claim)

    @strawberry.field(description="Of a revelation: who was told, or null for everyone.")
    async def told(self, info: Info) -> AnEntity | None:
        return await links.entity(info, self.view, self.entry.hearer)

    @strawberry.field
    def plan(self) -> Plan | None:
        return plan_of(self.view, self.entry.plan) if self.entry.plan else None

    @strawberry.field
    async def scene(self, info: Info) -> Annotated["Scene", strawberry.lazy("api.schema.scenes")] | None:
        from api.schema.scenes import scene_called

        return await scene_called(info, self.view, self.entry.scene) if self.entry.scene else None


async def timeline_list(
    info: Info, wanted: Timeline, first: int | None, after: str | None
) -> Connection[TimelineEntry]:
    page = page_of(first, after, int, int, str)
    return await counted_list(info, timeline_pages, (wanted,), page, lambda entry: TimelineEntry.of(wanted.view, entry))
