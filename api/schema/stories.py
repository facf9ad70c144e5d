"""Stories, and the ways to them and their scenes and turns from a universe."""

from datetime import datetime
from typing import TYPE_CHECKING, Annotated, cast

import strawberry
from anyio import to_thread
from strawberry import UNSET

from api.context import Info
from api.schema.connections import After, Connection, First, counted_list, page_of
from api.schema.entities import Entity, entity_of
from api.schema.games import GameFields
from api.schema.hooks import HookFields
from api.schema.mysteries import MysteryFields
from api.schema.outlines import OutlineFields
from api.schema.payloads import as_sent
from api.schema.play_setup import PlaySetup
from api.schema.prep import PrepFields
from api.schema.ranges import SealedRange
from api.schema.recaps import RecapFields
from api.schema.scenes import Scene, characters, scene_called
from api.schema.story_vocabulary import SceneStatus, StoryStatus, StoryType
from api.schema.tables import AsCharacter, QuarantinedNarration, Table
from api.schema.threads import ThreadFields
from api.schema.timeline import TimelineEntry, timeline_list
from api.schema.turns import Turn
from api.schema.vocabulary import Mention
from graph.access.views import Standpoint
from graph.canon.view import View
from graph.evidence.reads import passages_by_id
from graph.gate.details import Visibility
from graph.paging import check_size
from graph.protection.quarantine import quarantine_of
from graph.ranges.reads import last_ranges
from graph.stories import models
from graph.stories.reads import StoryList, current_story, find_stories, participant_pages, story_pages, story_progress
from graph.stories.scene_reads import SceneList, scene_pages
from graph.time.timeline import Timeline
from play.loop.outlooks import Outlook
from play.loop.seats import seat_in

if TYPE_CHECKING:
    from api.schema.universes import Universe


Archived = Annotated[bool, strawberry.argument(description="The archived ones instead.")]
PublicOnly = Annotated[bool, strawberry.argument(description="As known to nobody in particular.")]
KnownTo = Annotated[Mention | None, strawberry.argument(description="As this character knows it.")]


@strawberry.type(description="A campaign, arc, episode or one-shot, played in scenes.")
class Story(GameFields, RecapFields, ThreadFields, HookFields, OutlineFields, MysteryFields, PrepFields):
    view: strawberry.Private[View]
    story: strawberry.Private[models.Story]
    id: strawberry.ID
    title: str
    type: StoryType
    theme: str | None
    premise: str | None
    status: StoryStatus
    visibility: Visibility = strawberry.field(description="SECRET is for its cast and whoever is at one of its scenes.")
    created_at: datetime
    archived_at: datetime | None

    @classmethod
    def of(cls, view: View, story: models.Story) -> "Story":
        return cls(
            view=view,
            story=story,
            id=strawberry.ID(story.uid),
            type=StoryType(story.type),
            status=StoryStatus(story.status),
            visibility=Visibility.SECRET if story.secret else Visibility.PUBLIC,
            **{name: getattr(story, name) for name in ("title", "theme", "premise", "created_at", "archived_at")},
        )

    @strawberry.field(description="Of the scenes that the viewer knows and that are not archived.")
    async def scene_count(self, info: Info) -> int:
        return (await info.context.load(story_progress, (self.view, self.story.uid))).scene_count

    @strawberry.field(description="When a turn was last added to one of the scenes in `sceneCount`.")
    async def last_played_at(self, info: Info) -> datetime | None:
        return (await info.context.load(story_progress, (self.view, self.story.uid))).last_played

    @strawberry.field(description="The characters who were given a part, whether or not they are at any scene.")
    async def cast(self, info: Info) -> list[Entity]:
        return await characters(info, self.view, self.story.cast)

    @strawberry.field(description="Its cast, and those present at the scenes in `sceneCount`, by name.")
    async def participants(self, info: Info, first: First = 50, after: After = UNSET) -> Connection[Entity]:
        ask, page = (self.view, self.story.uid), page_of(first, after, str, str)
        return await counted_list(info, participant_pages, ask, page, lambda entity: entity_of(self.view, entity))

    @strawberry.field(
        description="By id, title or number, archived or not. An INVALID error if several have the title."
    )
    async def scene(self, info: Info, ref: str) -> Scene | None:
        return await scene_called(info, self.view, ref, self.story.uid)

    @strawberry.field(description="Those that the viewer knows, in the order they were made.")
    async def scenes(
        self,
        info: Info,
        status: SceneStatus | None = UNSET,
        archived: Archived = False,
        first: First = 50,
        after: After = UNSET,
    ) -> Connection[Scene]:
        wanted, page = SceneList(self.view, self.story.uid, status or None, archived), page_of(first, after, int)
        return await counted_list(info, scene_pages, (wanted,), page, lambda viewed: Scene.of(self.view, viewed))

    @strawberry.field(description="Its scenes that have a time, and the dated claims that cite its turns.")
    async def timeline(self, info: Info, first: First = 50, after: After = UNSET) -> Connection[TimelineEntry]:
        return await timeline_list(info, Timeline(self.view, story=self.story.uid), first, after)

    @strawberry.field(description="Whether it has been set up for play.")
    def is_played(self) -> bool:
        return bool(self.story.driver)

    @strawberry.field(description="Null until it is set up, and for anyone but a keeper.")
    def setup(self, info: Info) -> PlaySetup | None:
        is_shown = info.context.viewer.keeps and self.view.sees_all and self.story.driver
        return PlaySetup.of(self.view, self.story) if is_shown else None

    @strawberry.field(description="The game as it stands. Null until it is set up for play.")
    async def table(self, info: Info, character: AsCharacter = UNSET, scene: str | None = UNSET) -> Table | None:
        if not self.story.driver:
            return None
        seat = await info.context.read(
            seat_in, info.context.viewer, self.view, self.story, as_sent(character), as_sent(scene)
        )
        return Table(outlook=await to_thread.run_sync(Outlook.of, seat))

    @strawberry.field(description="The last sealed ranges of the scenes that the viewer knows, oldest first.")
    async def ranges(self, info: Info, last: int = 50) -> list[SealedRange]:
        check_size(last)
        return list(map(SealedRange.of, await info.context.read(last_ranges, self.view, self.story.uid, last)))

    @strawberry.field(description="Oldest first. Keepers only.")
    async def quarantine(self, info: Info) -> list[QuarantinedNarration]:
        held = await info.context.read(quarantine_of, info.context.viewer, self.story.universe, self.story.uid)
        return [QuarantinedNarration.of(self.view, each) for each in held if self.view.sees_all]


async def story_called(info: Info, view: View, ref: str) -> Story | None:
    story = await info.context.load(find_stories, (view, ref))
    return Story.of(view, story) if story else None


@strawberry.type
class StoryFields:
    async def _view_today(self, info: Info, known_to: str | None, public_only: bool) -> View:
        standpoint = Standpoint(known_to=None if known_to is UNSET else known_to, public_only=public_only)
        return await cast("Universe", self)._view(info, standpoint)

    @strawberry.field(description="By id or title, archived or not. Null if the viewer does not know it.")
    async def story(
        self, info: Info, ref: str, known_to: KnownTo = UNSET, public_only: PublicOnly = False
    ) -> Story | None:
        return await story_called(info, await self._view_today(info, known_to, public_only), ref)

    @strawberry.field(
        description="The one that was played last or else made last, among the active ones if there are any."
    )
    async def current_story(
        self, info: Info, known_to: KnownTo = UNSET, public_only: PublicOnly = False
    ) -> Story | None:
        view = await self._view_today(info, known_to, public_only)
        story = await info.context.read(current_story, view)
        return Story.of(view, story) if story else None

    @strawberry.field(description="Those that the viewer knows, by title.")
    async def stories(
        self,
        info: Info,
        status: StoryStatus | None = UNSET,
        type: StoryType | None = UNSET,
        archived: Archived = False,
        known_to: KnownTo = UNSET,
        public_only: PublicOnly = False,
        first: First = 50,
        after: After = UNSET,
    ) -> Connection[Story]:
        view = await self._view_today(info, known_to, public_only)
        wanted, page = StoryList(view, status or None, type or None, archived), page_of(first, after, str)
        return await counted_list(info, story_pages, (wanted,), page, lambda story: Story.of(view, story))

    @strawberry.field(
        description="By id or title, in any story. Null if the viewer does not know it; an INVALID error if several "
        "have the title."
    )
    async def scene(
        self, info: Info, ref: str, known_to: KnownTo = UNSET, public_only: PublicOnly = False
    ) -> Scene | None:
        return await scene_called(info, await self._view_today(info, known_to, public_only), ref)

    @strawberry.field(description="Null if the viewer does not know its scene.")
    async def turn(
        self, info: Info, id: strawberry.ID, known_to: KnownTo = UNSET, public_only: PublicOnly = False
    ) -> Turn | None:
        view = await self._view_today(info, known_to, public_only)
        turn = await info.context.load(passages_by_id, (view, str(id)))
        return Turn.of(view, turn) if isinstance(turn, models.Turn) else None
