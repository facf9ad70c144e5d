"""How a network has changed."""

import asyncio
from functools import partial
from typing import TYPE_CHECKING, Annotated

import strawberry
from strawberry import UNSET

from api.context import Info
from api.schema.connections import After, Connection, First
from api.schema.network_parts import (
    AtMost,
    Bloc,
    NetworkNode,
    NetworkTie,
    UnstableTriangle,
    Weighted,
    cut,
    triangle_list,
)
from graph.network.analysis import Analysis, blocs_of, scores_of, triangles_of
from graph.network.changes import Comparison, Pair, TieChangeKind
from graph.network.measures import Centrality, Measure
from graph.paging import check_size

if TYPE_CHECKING:
    from api.schema.network import Network

strawberry.enum(
    TieChangeKind,
    description="TURNED has another stance. ALTERED has the same stance, with other types or another weight.",
)


@strawberry.type(description="A tie that was made, broken or changed.")
class TieChange:
    kind: TieChangeKind
    before: NetworkTie | None
    after: NetworkTie | None


@strawberry.type(description="A rise or a fall in influence. Where an entity has no tie, it scores 0.")
class InfluenceShift:
    node: NetworkNode = strawberry.field(description="As it is now, or as it was if it has left the network.")
    before: float
    after: float
    by: float = strawberry.field(description="Negative for a fall.")


@strawberry.type(description="Nodes that went from one bloc to another. A bloc is null for those alone or absent.")
class BlocMove:
    movers: list[NetworkNode] = strawberry.field(description="As they are now, or were if they have left the network.")
    before: Bloc | None = strawberry.field(description="In the earlier network.")
    after: Bloc | None


@strawberry.type(description="What differs between a network and its earlier self.")
class NetworkChange:
    earlier: strawberry.Private[Analysis]
    later: strawberry.Private[Analysis]
    comparison: strawberry.Private[Comparison]

    def _node(self, pair: Pair) -> NetworkNode:
        if pair.after is not None:
            return NetworkNode.of(self.later, pair.after)
        assert pair.before is not None
        return NetworkNode.of(self.earlier, pair.before)

    async def _shifts(self, info: Info, measure: Measure, direction: int, first: int | None) -> list[InfluenceShift]:
        check_size(first := 10 if first is None else first)
        before, after = await asyncio.gather(
            *(info.context.load(scores_of, (each, measure)) for each in (self.earlier, self.later))
        )
        return [
            InfluenceShift(node=self._node(each.node), before=each.before, after=each.after, by=each.by)
            for each in self.comparison.shifts(before, after, direction)[:first]
        ]

    @strawberry.field(description="The network as it was, with its own balance, blocs and the rest.")
    def before(self) -> Annotated["Network", strawberry.lazy("api.schema.network")]:
        from api.schema.network import Network

        return Network(analysis=self.earlier)

    @strawberry.field(description="In the order of `TieChangeKind`, then by name.")
    async def ties(self, info: Info, first: AtMost = UNSET) -> list[TieChange]:
        return [
            TieChange(
                kind=kind,
                before=NetworkTie.of(self.earlier, before) if before else None,
                after=NetworkTie.of(self.later, after) if after else None,
            )
            for kind, before, after in cut(await info.context.read(lambda _: self.comparison.ties), first)
        ]

    @strawberry.field(description="How many ties differ.")
    async def tie_count(self, info: Info) -> int:
        return len(await info.context.read(lambda _: self.comparison.ties))

    @strawberry.field(description="Who gained influence, most first.")
    async def rises(
        self, info: Info, measure: Centrality, weighted: Weighted = False, first: First = 10
    ) -> list[InfluenceShift]:
        return await self._shifts(info, Measure(measure, weighted), 1, first)

    @strawberry.field(description="Who lost influence, most first.")
    async def falls(
        self, info: Info, measure: Centrality, weighted: Weighted = False, first: First = 10
    ) -> list[InfluenceShift]:
        return await self._shifts(info, Measure(measure, weighted), -1, first)

    @strawberry.field(description="Who changed bloc. A bloc goes on as the one that has most of its members.")
    async def bloc_moves(self, info: Info, weighted: Weighted = False, first: AtMost = UNSET) -> list[BlocMove]:
        old, new = await asyncio.gather(
            *(info.context.load(blocs_of, (each, weighted)) for each in (self.earlier, self.later))
        )
        return [
            BlocMove(
                movers=list(map(self._node, nodes)),
                before=Bloc(analysis=self.earlier, grouping=old, number=before) if before else None,
                after=Bloc(analysis=self.later, grouping=new, number=after) if after else None,
            )
            for nodes, before, after in cut(self.comparison.moves(old, new), first)
        ]

    @strawberry.field(description="The balance now, less what it was. Null if either is.")
    async def balance_shift(self, info: Info) -> float | None:
        old, new = await asyncio.gather(*(info.context.load(triangles_of, each) for each in (self.earlier, self.later)))
        return None if old.balance is None or new.balance is None else new.balance - old.balance

    @strawberry.field(description="The unstable triangles that were stable before, or were no triangles.")
    async def newly_unstable(self, info: Info, first: First = 50, after: After = UNSET) -> Connection[UnstableTriangle]:
        triangles = partial(self.comparison.newly_unstable, await info.context.load(triangles_of, self.later))
        return triangle_list(info, self.later, triangles, lambda: sum(1 for _ in triangles()), first, after)
