"""Games: the meetings at a table that make up a story."""

import asyncio
from datetime import datetime
from typing import Annotated

import strawberry

from api.context import Info
from api.schema import links
from api.schema.entities import Entity
from api.schema.reviews import Review
from api.schema.scenes import Scene, scene_called
from api.schema.turns import Turn
from graph.canon.view import View
from graph.evidence.reads import passages_by_id
from graph.games import models
from graph.games.reads import ViewedGame, annotations_of, game_meant, games_of, must_see_the_record
from graph.gate.review_reads import find_reviews
from graph.stories import models as stories

strawberry.enum(models.GameStatus, description="Only a game that is RECORDING takes notes.")
strawberry.enum(models.AnnotationKind, description="A NAME, such as `NPC name: Varys`, proposes an entity.")


@strawberry.type(description="A keeper's note on a game, which no player reads.")
class GameAnnotation:
    view: strawberry.Private[View]
    about: strawberry.Private[str | None]
    id: strawberry.ID
    kind: models.AnnotationKind
    text: str
    created_at: datetime

    @classmethod
    def of(cls, view: View, each: models.Annotation) -> "GameAnnotation":
        uid, kind = strawberry.ID(each.uid), models.AnnotationKind(each.kind)
        return cls(view=view, about=each.turn, id=uid, kind=kind, text=each.text, created_at=each.created_at)

    @strawberry.field(description="The one that it is about, or that it came after.")
    async def turn(self, info: Info) -> Turn | None:
        found = await info.context.load(passages_by_id, (self.view, self.about)) if self.about else None
        return Turn.of(self.view, found) if isinstance(found, stories.Turn) else None


@strawberry.type(description="Somebody at the table, and whom they speak for.")
class GameSpeaker:
    speaker: str
    is_gm: bool
    character: Entity | None


@strawberry.type(description="How a game was recorded. Keepers only.")
class GameRecording:
    view: strawberry.Private[View]
    game: strawberry.Private[models.Game]
    status: models.GameStatus
    ended_at: datetime | None
    unmapped: list[str] = strawberry.field(description="Those who spoke and are neither in the map nor in canon.")
    connection: str | None = strawberry.field(description="The model that reads it. With none, it is read by rule.")
    accepts: bool = strawberry.field(description="Whether what is sure and only adds to canon is committed at once.")

    @classmethod
    def of(cls, view: View, game: models.Game) -> "GameRecording":
        plain = {name: getattr(game, name) for name in ("ended_at", "unmapped", "connection")}
        return cls(view=view, game=game, status=models.GameStatus(game.status), accepts=game.auto_accept, **plain)

    @strawberry.field(description="The story's next game begins with these.")
    async def speakers(self, info: Info) -> list[GameSpeaker]:
        return [
            GameSpeaker(speaker=name, is_gm=uid is None, character=await links.entity(info, self.view, uid))
            for name, uid in self.game.speakers.items()
        ]

    @strawberry.field(description="Oldest first.")
    async def annotations(self, info: Info) -> list[GameAnnotation]:
        found = await info.context.read(annotations_of, self.view, self.game.story, self.game.uid)
        return [GameAnnotation.of(self.view, each) for each in found]

    @strawberry.field(description="Of what it proposed, oldest first. The last grows for as long as it is open.")
    async def reviews(self, info: Info) -> list[Review]:
        found = await info.context.read(find_reviews, [(info.context.viewer, uid) for uid in self.game.reviews])
        return [Review.of(each) for each in found if each]


@strawberry.type(description="One meeting at the table. Scenes that were not recorded make one, up to a six-hour gap.")
class Game:
    view: strawberry.Private[View]
    viewed: strawberry.Private[ViewedGame]
    id: strawberry.ID
    number: int = strawberry.field(description="From 1, among the games of its story that the viewer knows.")
    title: str
    turn_count: int = strawberry.field(description="With table talk.")
    started_at: datetime = strawberry.field(description="When the first of its scenes was made.")

    @classmethod
    def of(cls, view: View, viewed: ViewedGame) -> "Game":
        plain = {name: getattr(viewed, name) for name in ("number", "title", "turn_count")}
        return cls(
            view=view, viewed=viewed, id=strawberry.ID(viewed.uid), started_at=viewed.scenes[0].created_at, **plain
        )

    @strawberry.field(description="Those that the viewer knows, in order.")
    async def scenes(self, info: Info) -> list[Scene]:
        found = await asyncio.gather(*(scene_called(info, self.view, each.uid) for each in self.viewed.scenes))
        return list(filter(None, found))

    @strawberry.field(description="Null for a game that was played in Canonry. Keepers only.")
    def recording(self, info: Info) -> GameRecording | None:
        must_see_the_record(info.context.viewer, self.view)
        return GameRecording.of(self.view, self.viewed.recorded) if self.viewed.recorded else None


@strawberry.type
class GameFields:
    view: strawberry.Private[View]
    story: strawberry.Private[stories.Story]

    @strawberry.field(description="Those of which the viewer knows a scene, oldest first.")
    async def games(self, info: Info) -> list[Game]:
        return [Game.of(self.view, each) for each in await info.context.read(games_of, self.view, self.story.uid)]

    @strawberry.field
    async def game(
        self,
        info: Info,
        ref: Annotated[
            str | None,
            strawberry.argument(
                description="An id, a title or a number. By default, the one under way or else the last."
            ),
        ] = None,
    ) -> Game | None:
        found = game_meant(await info.context.read(games_of, self.view, self.story.uid), ref, self.view)
        return Game.of(self.view, found) if found else None
