"""Turns."""

from datetime import datetime
from typing import TYPE_CHECKING, Annotated

import strawberry

from api.context import Info
from api.schema import links
from api.schema.links import AnEntity
from api.schema.story_vocabulary import Speaker
from graph.canon.view import View
from graph.stories import models

if TYPE_CHECKING:
    from api.schema.scenes import Scene


@strawberry.type(description="What one speaker said or did in a scene. Claims can cite it, and it is then fixed.")
class Turn:
    view: strawberry.Private[View]
    turn: strawberry.Private[models.Turn]
    id: strawberry.ID
    position: int = strawberry.field(description="In its scene, from 0.")
    locator: str = strawberry.field(description="As a reader counts: `turn 1` for the first.")
    speaker: Speaker
    text: str
    author: str = strawberry.field(description="The name of the token that added it.")
    created_at: datetime
    edited_at: datetime | None

    @classmethod
    def of(cls, view: View, turn: models.Turn) -> "Turn":
        plain = ("position", "locator", "text", "author", "created_at", "edited_at")
        return cls(
            view=view,
            turn=turn,
            id=strawberry.ID(turn.uid),
            speaker=Speaker(turn.speaker),
            **{name: getattr(turn, name) for name in plain},
        )

    @strawberry.field(description="Who in the world speaks. Null if nobody does, or nobody that the viewer knows of.")
    async def entity(self, info: Info) -> AnEntity | None:
        return await links.entity(info, self.view, self.turn.entity)

    @strawberry.field(description="Null only if it was hidden from the viewer while this was being read.")
    async def scene(self, info: Info) -> Annotated["Scene", strawberry.lazy("api.schema.scenes")] | None:
        from api.schema.scenes import scene_called

        return await scene_called(info, self.view, self.turn.source)
