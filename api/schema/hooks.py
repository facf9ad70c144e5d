"""The co-pilot's hooks, and its preview of the factions' turn."""

from typing import Annotated

import strawberry
from strawberry import UNSET

from api.context import Info
from api.schema import links
from api.schema.entities import Entity
from api.schema.faction_turns import FactionTurn, Movers, Seed
from api.schema.grounds import Ground, WordedBy
from api.schema.payloads import as_sent
from api.schema.vocabulary import Mention
from graph.canon.view import View
from graph.stories import models
from play.copilot.factions.turns import faction_turn
from play.copilot.hooks import hook
from play.copilot.hooks.reads import MOST_HOOKS, Wanted, suggest_hooks

strawberry.enum(hook.HookKind, description="The tension that a hook is made from.")
strawberry.enum(
    hook.HookHorizon,
    description="IMMEDIATE is at hand where the party is, or about to fall due. NEAR touches the story.",
)


@strawberry.type(description="Something that could happen next, from a tension in canon. It is no canon itself.")
class Hook:
    view: strawberry.Private[View]
    uids: strawberry.Private[tuple[str, ...]]
    key: strawberry.ID = strawberry.field(description="The same for as long as the tension lasts.")
    kind: hook.HookKind
    horizon: hook.HookHorizon
    title: str
    description: str
    why_now: str
    outcomes: list[str] = strawberry.field(description="Some ways that it might end.")
    threads: list[Ground] = strawberry.field(description="The open threads that it touches.")
    grounds: list[Ground]
    score: float = strawberry.field(description="From 0 to 1, by strength and nearness to the story. It only ranks.")

    @classmethod
    def of(cls, view: View, found: hook.Hook) -> "Hook":
        return cls(
            view=view,
            uids=found.entities,
            key=strawberry.ID(found.key),
            outcomes=list(found.outcomes),
            threads=Ground.each_of(view, found.threads),
            grounds=Ground.each_of(view, found.grounds),
            **{name: getattr(found, name) for name in ("kind", "horizon", "title", "description", "why_now", "score")},
        )

    @strawberry.field(description="Who and what is involved.")
    async def entities(self, info: Info) -> list[Entity]:
        return await links.entities(info, self.view, self.uids)


@strawberry.type(description="The best hooks, varied across kinds, with the nearest horizon first.")
class HookList:
    nodes: list[Hook]
    total_count: int = strawberry.field(description="How many pass the filters.")
    model: str | None = strawberry.field(description="The model that reworded the descriptions, if any did.")
    problem: str | None = strawberry.field(description="Why a model that was asked did not.")


@strawberry.type
class HookFields:
    view: strawberry.Private[View]
    story: strawberry.Private[models.Story]

    @strawberry.field(description="Plot hooks that were neither saved nor dismissed. Keepers only.")
    async def hooks(
        self,
        info: Info,
        first: Annotated[int, strawberry.argument(description=f"Up to {MOST_HOOKS}.")] = 10,
        horizon: hook.HookHorizon | None = UNSET,
        kinds: list[hook.HookKind] | None = UNSET,
        entity: Annotated[Mention | None, strawberry.argument(description="Only those that involve it.")] = UNSET,
        connection: WordedBy = UNSET,
    ) -> HookList:
        wanted = Wanted(first, horizon or None, kinds or None, as_sent(entity), as_sent(connection))
        found = await info.context.read(suggest_hooks, info.context.viewer, self.view, self.story, wanted)
        nodes = [Hook.of(self.view, each) for each in found.hooks]
        return HookList(nodes=nodes, total_count=found.total, model=found.model, problem=found.problem)

    @strawberry.field(description="What the factions would do off-screen. It writes nothing. Keepers only.")
    async def faction_turn(
        self, info: Info, seed: Seed = UNSET, factions: Movers = UNSET, connection: WordedBy = UNSET
    ) -> FactionTurn:
        asked = {"seed": as_sent(seed), "factions": as_sent(factions), "connection": as_sent(connection)}
        turn = await info.context.read(faction_turn, info.context.viewer, self.view, self.story, asked)
        return FactionTurn.of(self.view, turn)
