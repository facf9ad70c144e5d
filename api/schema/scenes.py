"""Scenes, and what was proposed from them."""

from collections.abc import Iterable
from datetime import datetime
from typing import TYPE_CHECKING, Annotated

import strawberry
from strawberry import UNSET

from api.context import Info
from api.schema import links
from api.schema.claims import Claim, claim_of
from api.schema.connections import After, Connection, First, FromPosition, counted_list, page_from, page_of, ready
from api.schema.entities import Entity
from api.schema.ranges import SceneTimeline, SealedRange
from api.schema.reviews import Change, Review
from api.schema.story_vocabulary import SceneStatus
from api.schema.turns import Turn
from api.schema.vocabulary import StoryTime, story_time
from graph.canon.view import View
from graph.gate.details import Visibility
from graph.gate.models import ChangeStatus
from graph.paging import Page, check_size
from graph.ranges.reads import last_ranges
from graph.stage.sittings import sitting_at
from graph.stories import models
from graph.stories.proposals import Proposals, citing_changes, citing_claims
from graph.stories.scene_reads import ViewedScene, find_scenes, the_scene, turn_pages
from graph.stories.timelines import timelines_of
from graph.time.times import time_of

if TYPE_CHECKING:
    from api.schema.stories import Story


async def characters(info: Info, view: View, uids: Iterable[str]) -> list[Entity]:
    """Those that the view has, by name. Two that were merged since are one."""
    found = {each.id: each for each in await links.entities(info, view, uids)}
    return sorted(found.values(), key=lambda each: each.name.casefold())


@strawberry.type(description="A change that quotes a turn, and the review that it is in.")
class Proposal:
    review: Review
    change: Change


@strawberry.type(description="A stretch of a story, and its transcript. It is evidence, not canon.")
class Scene:
    view: strawberry.Private[View]
    scene: strawberry.Private[models.Scene]
    id: strawberry.ID
    number: int = strawberry.field(description="From 1, among the scenes of its story that the viewer knows.")
    title: str
    purpose: str | None
    summary: str | None
    status: SceneStatus
    visibility: Visibility = strawberry.field(
        description="PUBLIC is for whoever knows the story; SECRET for its participants."
    )
    turn_count: int
    last_played_at: datetime | None = strawberry.field(description="When its last turn was added.")
    created_at: datetime
    archived_at: datetime | None

    @classmethod
    def of(cls, view: View, viewed: ViewedScene) -> "Scene":
        scene = viewed.scene
        return cls(
            view=view,
            scene=scene,
            id=strawberry.ID(scene.uid),
            number=viewed.number,
            status=SceneStatus(scene.status),
            visibility=Visibility.SECRET if scene.secret else Visibility.PUBLIC,
            turn_count=viewed.turn_count,
            last_played_at=viewed.last_played,
            **{name: getattr(scene, name) for name in ("title", "purpose", "summary", "created_at", "archived_at")},
        )

    @strawberry.field(description="Null only if it was hidden from the viewer while this was being read.")
    async def story(self, info: Info) -> Annotated["Story", strawberry.lazy("api.schema.stories")] | None:
        from api.schema.stories import story_called

        return await story_called(info, self.view, self.scene.story)

    @strawberry.field(description="When in the story it is set.")
    def at(self) -> StoryTime | None:
        return story_time(self.view, time_of(self.scene.moment, self.scene.precision))

    @strawberry.field(description="Null if it has none, or none that the viewer knows of.")
    async def location(self, info: Info) -> Entity | None:
        return await links.entity(info, self.view, self.scene.location)

    @strawberry.field(description="The characters present that the viewer knows of, by name.")
    async def participants(self, info: Info) -> list[Entity]:
        return await characters(info, self.view, self.scene.participants)

    @strawberry.field(description="In the order they were added.")
    def turns(
        self, info: Info, first: First = 50, after: After = UNSET, from_position: FromPosition = 0
    ) -> Connection[Turn]:
        page = page_from(from_position, first, after)
        return Connection(
            page=page,
            fetch=lambda: info.context.load(turn_pages, (self.view, self.scene.uid, page)),
            count=lambda: ready(self.turn_count),
            show=lambda turn: Turn.of(self.view, turn),
        )

    @strawberry.field(description="The turn at a position, from 0.")
    async def turn(self, info: Info, position: int) -> Turn | None:
        found = await info.context.load(turn_pages, (self.view, self.scene.uid, Page(1, (position - 1,))))
        return next((Turn.of(self.view, turn) for turn in found.items if turn.position == position), None)

    @strawberry.field(description="Its last sealed ranges, oldest first. Only a story that is played has any.")
    async def ranges(self, info: Info, last: int = 50) -> list[SealedRange]:
        check_size(last)
        return list(
            map(SealedRange.of, await info.context.read(last_ranges, self.view, self.scene.story, last, self.scene.uid))
        )

    @strawberry.field(description="In the order they were forked. A scene that never was has one.")
    async def timelines(self, info: Info) -> list[SceneTimeline]:
        sitting = await info.context.read(sitting_at, self.scene.universe, self.scene.uid)
        return [SceneTimeline.of(self.view, sitting, each) for each in timelines_of(sitting)]

    @strawberry.field(description="The claims that cite its turns, in any status, newest first. Keepers only.")
    async def claims(self, info: Info, first: First = 50, after: After = UNSET) -> Connection[Claim]:
        wanted, page = Proposals(info.context.viewer, self.view, self.scene.uid), page_of(first, after, int)
        return await counted_list(info, citing_claims, (wanted,), page, lambda viewed: claim_of(self.view, viewed))

    @strawberry.field(description="The changes that quote its turns, in the order they were proposed. Keepers only.")
    async def proposals(
        self, info: Info, status: ChangeStatus | None = UNSET, first: First = 50, after: After = UNSET
    ) -> Connection[Proposal]:
        return await counted_list(
            info,
            citing_changes,
            (Proposals(info.context.viewer, self.view, self.scene.uid, status or None),),
            page_of(first, after, int, int),
            lambda each: Proposal(review=Review.of(each.review), change=Change.of(self.view, each.viewed)),
        )


async def scene_called(info: Info, view: View, ref: str, story: str | None = None) -> Scene | None:
    viewed = the_scene(await info.context.load(find_scenes, (view, ref, story)), ref)
    return Scene.of(view, viewed) if viewed else None
