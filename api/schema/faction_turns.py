"""What factions do off-screen."""

from typing import Annotated

import strawberry

from api.context import Info
from api.schema import links
from api.schema.claims import Claim
from api.schema.entities import Entity
from api.schema.grounds import Ground
from api.schema.vocabulary import Mention
from graph.canon.view import View
from play.copilot.factions import moves as played
from play.copilot.factions.playing import DIFFICULTY

strawberry.enum(played.MoveOutcome, name="FactionMoveOutcome", description="ACHIEVED is the last step of a goal.")

Seed = Annotated[
    str | None, strawberry.argument(description="The same seed and canon give the same turn. By default one is drawn.")
]
Movers = Annotated[
    list[Mention] | None, strawberry.argument(description="By default, all that have goals but the players' own.")
]


@strawberry.type(description="A resource or a circumstance that counts in a faction's roll.")
class FactionEdge:
    text: str
    bonus: int


@strawberry.type(description="Two six-sided dice, and a side's edges.")
class FactionRoll:
    view: strawberry.Private[View]
    uid: strawberry.Private[str]
    edges: list[FactionEdge]
    working: str = strawberry.field(description="Such as `[3, 5] + 2`.")
    total: int

    @classmethod
    def of(cls, view: View, throw: played.Throw) -> "FactionRoll":
        edges = [FactionEdge(text=each.text, bonus=each.bonus) for each in throw.edges]
        return cls(view=view, uid=throw.faction, edges=edges, working=throw.working, total=throw.total)

    @strawberry.field
    async def by(self, info: Info) -> Entity | None:
        return await links.entity(info, self.view, self.uid)


@strawberry.type(description="One faction's move towards one of its goals.")
class FactionMove:
    view: strawberry.Private[View]
    move: strawberry.Private[played.Move]
    text: str = strawberry.field(description="The event that it would add to canon.")
    method: str
    outcome: played.MoveOutcome
    secret: bool = strawberry.field(description="Whether only keepers and the faction's leaders would know of it.")
    roll: FactionRoll
    against: FactionRoll | None = strawberry.field(description="The opponent's roll, which it has to beat.")
    difficulty: int | None = strawberry.field(description="What it has to reach, if nobody opposes it.")
    step: int = strawberry.field(description="How far the goal has got after it.")
    steps: int
    effects: list[str] = strawberry.field(description="What follows from it, besides the event and the step.")
    grounds: list[Ground]

    @classmethod
    def of(cls, view: View, move: played.Move) -> "FactionMove":
        return cls(
            view=view,
            move=move,
            secret=move.is_secret,
            roll=FactionRoll.of(view, move.roll),
            against=FactionRoll.of(view, move.against) if move.against else None,
            difficulty=None if move.against else DIFFICULTY,
            effects=list(move.effects),
            grounds=Ground.each_of(view, move.grounds),
            **{name: getattr(move, name) for name in ("text", "method", "outcome", "step", "steps")},
        )

    @strawberry.field
    async def faction(self, info: Info) -> Entity | None:
        return await links.entity(info, self.view, self.move.faction)

    @strawberry.field
    async def target(self, info: Info) -> Entity | None:
        return await links.entity(info, self.view, self.move.target)

    @strawberry.field
    async def goal(self, info: Info) -> Claim | None:
        return await links.claim(info, self.view, self.move.goal)


@strawberry.type(description="Why a faction does not move, or leaves one of its goals alone.")
class FactionWait:
    view: strawberry.Private[View]
    uid: strawberry.Private[str]
    text: str

    @strawberry.field
    async def faction(self, info: Info) -> Entity | None:
        return await links.entity(info, self.view, self.uid)


@strawberry.type(description="One move for each faction. None is canon until a review of it is committed.")
class FactionTurn:
    seed: str
    head: int = strawberry.field(description="The commit that it was worked out from.")
    moves: list[FactionMove]
    waits: list[FactionWait]
    model: str | None = strawberry.field(description="The model that reworded the events, if any did.")
    problem: str | None = strawberry.field(description="Why a model that was asked did not.")

    @classmethod
    def of(cls, view: View, turn: played.FactionTurn) -> "FactionTurn":
        return cls(
            moves=[FactionMove.of(view, each) for each in turn.moves],
            waits=[FactionWait(view=view, uid=each.faction, text=each.text) for each in turn.waits],
            **{name: getattr(turn, name) for name in ("seed", "head", "model", "problem")},
        )
