"""Turns."""

from datetime import datetime
from typing import TYPE_CHECKING, Annotated

import strawberry

from api.context import Info
from api.schema import links
from api.schema.links import AnEntity
from api.schema.rulings import AgentPlan, Check
from api.schema.story_vocabulary import Speaker, TurnKind
from graph.canon.view import View
from graph.stage.rulings import Ruling, ruling_of
from graph.stories import models

if TYPE_CHECKING:
    from api.schema.scenes import Scene


@strawberry.type(description="A piece of narration as one participant was told it.")
class TurnView:
    character: AnEntity | None
    text: str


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
    kind: TurnKind | None = strawberry.field(description="Null for one that was added with `turnAppend`.")
    said_by: str | None = strawberry.field(
        description="In a recorded game: who said it, as the table calls them. Null but for a keeper or the narrator."
    )
    swipes: list[str] = strawberry.field(description="Every text that it was given. Only the selected one is evidence.")
    swipe: int = strawberry.field(description="Which of `swipes` is selected, from 0.")
    rulings: list[str] = strawberry.field(description="What the engine decided in it. A RULING's text is just these.")
    checks: list[Check] = strawberry.field(description="The rolls behind its rulings.")

    @classmethod
    def of(cls, view: View, turn: models.Turn) -> "Turn":
        plain = ("position", "locator", "text", "author", "created_at", "edited_at")
        ruling = ruling_of(turn) or Ruling()
        return cls(
            view=view,
            turn=turn,
            id=strawberry.ID(turn.uid),
            speaker=Speaker(turn.speaker),
            kind=TurnKind(turn.kind) if turn.kind else None,
            swipes=[each["text"] for each in turn.swipes] if turn.swipes else [turn.text],
            swipe=turn.swipe or 0,
            said_by=turn.said_by if view.sees_all else None,
            rulings=list(ruling.lines),
            checks=list(map(Check.of, ruling.checks)),
            **{name: getattr(turn, name) for name in plain},
        )

    @strawberry.field(description="Who in the world speaks. Null if nobody does, or nobody that the viewer knows of.")
    async def entity(self, info: Info) -> AnEntity | None:
        return await links.entity(info, self.view, self.turn.entity)

    @strawberry.field(description="The name of `entity`, or of a speaker whom canon has no record of yet.")
    async def speaker_name(self, info: Info) -> str | None:
        entity, ruling = await links.entity(info, self.view, self.turn.entity), ruling_of(self.turn)
        return entity.name if entity else ruling.speaker.name if ruling and ruling.speaker else None

    @strawberry.field(description="As the view's own character was told it, or else `text`. A view is never evidence.")
    def told(self) -> str:
        views = self.turn.views or {}
        return str(next((views[uid] for uid in self.view.knowers if uid in views), self.turn.text))

    @strawberry.field(description="How it was told to each character. Only a keeper or the narrator gets the others'.")
    async def views(self, info: Info) -> list[TurnView]:
        own = {
            uid: text for uid, text in (self.turn.views or {}).items() if self.view.sees_all or uid in self.view.knowers
        }
        return [TurnView(character=await links.entity(info, self.view, uid), text=text) for uid, text in own.items()]

    @strawberry.field(
        description="What the story's agents planned in answer to it. Empty but for a keeper or the narrator."
    )
    def plans(self) -> list[AgentPlan]:
        ruling = ruling_of(self.turn) if self.view.sees_all else None
        return list(map(AgentPlan.of, ruling.plans if ruling else ()))

    @strawberry.field(description="Null only if it was hidden from the viewer while this was being read.")
    async def scene(self, info: Info) -> Annotated["Scene", strawberry.lazy("api.schema.scenes")] | None:
        from api.schema.scenes import scene_called

        return await scene_called(info, self.view, self.turn.source)
