"""What the co-pilot's advice rests on."""

from collections.abc import Iterable
from typing import Annotated

import strawberry

from api.context import Info
from api.schema import links
from api.schema.claims import Claim
from api.schema.entities import Entity
from api.schema.turns import Turn
from graph.canon.view import View
from graph.evidence.reads import passages_by_id
from graph.stories import models
from play.copilot import grounds

strawberry.enum(
    grounds.GroundKind, description="What a ground is. A PLAN is a deadline, a scheduled event or a contract."
)

WordedBy = Annotated[
    str | None,
    strawberry.argument(description="A model connection, or `default`, to reword it. With none, no model is asked."),
]


@strawberry.type(description="Something that a piece of advice rests on.")
class Ground:
    view: strawberry.Private[View]
    kind: grounds.GroundKind
    id: strawberry.ID
    text: str = strawberry.field(description="A claim's sentence, a turn's words, or a name or title.")

    @classmethod
    def each_of(cls, view: View, found: Iterable[grounds.Ground]) -> "list[Ground]":
        return [
            cls(view=view, kind=each.kind, id=strawberry.ID(each.uid), text=each.text) for each in dict.fromkeys(found)
        ]

    @strawberry.field
    async def claim(self, info: Info) -> Claim | None:
        return await links.claim(info, self.view, self.id) if self.kind is grounds.GroundKind.CLAIM else None

    @strawberry.field
    async def entity(self, info: Info) -> Entity | None:
        return await links.entity(info, self.view, self.id) if self.kind is grounds.GroundKind.ENTITY else None

    @strawberry.field
    async def turn(self, info: Info) -> Turn | None:
        is_turn = self.kind is grounds.GroundKind.TURN
        found = await info.context.load(passages_by_id, (self.view, str(self.id))) if is_turn else None
        return Turn.of(self.view, found) if isinstance(found, models.Turn) else None
