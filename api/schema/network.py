"""The graph of a view's relationships."""

from typing import Annotated

import strawberry
from strawberry import UNSET

from api.context import Info
from api.schema import links
from api.schema.connections import After, Connection, First
from api.schema.entities import Entity
from api.schema.network_changes import NetworkChange
from api.schema.network_foresight import foresee
from api.schema.network_parts import (
    AtMost,
    Bloc,
    Community,
    NetworkNode,
    NetworkTie,
    UnstableTriangle,
    Weighted,
    cut,
    nodes_at,
    triangle_list,
)
from api.schema.payloads import as_sent
from api.schema.vocabulary import Mention, StoryTime
from graph.canon.view import View
from graph.errors import listed
from graph.library.traits import EntityKind
from graph.network.analysis import Analysis, analyses, blocs_of, communities_of, highest, scores_of, triangles_of
from graph.network.changes import compare
from graph.network.exporting import NetworkFormat, export
from graph.network.measures import Centrality, Measure
from graph.network.networks import ties_of
from graph.network.scope import FRIENDLY, HOSTILE, RollUp, Scope, scope_then
from graph.paging import check_size

Of = Annotated[Mention | None, strawberry.argument(description="Only this entity's.")]

strawberry.enum(
    RollUp,
    description="Whose a member's ties are: its own, those of the FACTIONS that it belongs to, or those of the "
    "TOP_FACTIONS that these in turn belong to.",
)
strawberry.enum(
    NetworkFormat,
    description="GRAPHML has nodes and ties. CSV has relationships, as an import reads them. NODES_CSV has nodes.",
)


def _also(side: str, usual: frozenset[str]) -> object:
    return strawberry.argument(description=f"Types that count as {side}, besides {listed(sorted(usual))}.")


@strawberry.type(description="An entity and its score.")
class Ranked:
    entity: Entity
    score: float


@strawberry.type(description="As much of a network as fits a drawing. Scores and groups are still those of the whole.")
class NetworkMap:
    nodes: list[NetworkNode] = strawberry.field(description="By name.")
    ties: list[NetworkTie] = strawberry.field(description="All that have both ends among these nodes.")


@strawberry.type(description="Entities and the ties between them. One that has no tie is not in it.")
class Network:
    analysis: strawberry.Private[Analysis]

    @strawberry.field
    def node_count(self) -> int:
        return len(self.analysis.network.nodes)

    @strawberry.field
    async def tie_count(self, info: Info, of: Of = UNSET) -> int:
        return len(await info.context.read(ties_of, self.analysis.network, as_sent(of)))

    @strawberry.field(description="By name.")
    def nodes(self, first: AtMost = UNSET) -> list[NetworkNode]:
        return nodes_at(self.analysis, cut(range(len(self.analysis.network.nodes)), first))

    @strawberry.field(description="By the names of their ends.")
    async def ties(self, info: Info, of: Of = UNSET, first: AtMost = UNSET) -> list[NetworkTie]:
        found = await info.context.read(ties_of, self.analysis.network, as_sent(of))
        return [NetworkTie.of(self.analysis, tie) for tie in cut(found, first)]

    @strawberry.field(description="The nodes with the most ties, and the ties among them.")
    async def map(self, info: Info, first: First = 150) -> NetworkMap:
        check_size(most := 150 if first is None else first)
        places, ties = await info.context.read(lambda _: self.analysis.network.best_connected(most))
        return NetworkMap(
            nodes=nodes_at(self.analysis, places), ties=[NetworkTie.of(self.analysis, tie) for tie in ties]
        )

    @strawberry.field(description="Highest first, taking ties as undirected. Needs Graph Data Science.")
    async def influence(
        self, info: Info, measure: Centrality, weighted: bool | None = False, first: First = 10
    ) -> list[Ranked]:
        check_size(first := 10 if first is None else first)
        scores = await info.context.load(scores_of, (self.analysis, Measure(measure, bool(weighted))))
        network, places = self.analysis.network, highest(scores, first)
        entities = await links.entities(info, network.scope.view, (network.nodes[place].uid for place in places))
        return [Ranked(entity=entity, score=scores[place]) for entity, place in zip(entities, places, strict=True)]

    @strawberry.field(description="By Leiden or Louvain, largest first. Needs Graph Data Science.")
    async def communities(self, info: Info, weighted: Weighted = False, first: AtMost = UNSET) -> list[Community]:
        found = await info.context.load(communities_of, (self.analysis, weighted))
        numbers = cut(range(1, len(found.groups) + 1), first)
        return [Community(analysis=self.analysis, grouping=found, number=number) for number in numbers]

    @strawberry.field(description="The sides that strain the fewest ties, largest first.")
    async def blocs(self, info: Info, weighted: Weighted = False, first: AtMost = UNSET) -> list[Bloc]:
        found = await info.context.load(blocs_of, (self.analysis, weighted))
        numbers = cut(range(1, len(found.groups) + 1), first)
        return [Bloc(analysis=self.analysis, grouping=found, number=number) for number in numbers]

    @strawberry.field(description="Those that go against the blocs: enmities within one, and alliances across two.")
    async def strained_ties(self, info: Info, weighted: Weighted = False, first: AtMost = UNSET) -> list[NetworkTie]:
        found = await info.context.load(blocs_of, (self.analysis, weighted))
        return [NetworkTie.of(self.analysis, tie) for tie in cut(found.strained, first)]

    @strawberry.field(
        description="The share of alliance and enmity triangles that are balanced, with no enmity or two; "
        "null if there are none."
    )
    async def balance(self, info: Info) -> float | None:
        return (await info.context.load(triangles_of, self.analysis)).balance

    @strawberry.field(description="How many alliance and enmity triangles there are.")
    async def triangle_count(self, info: Info) -> int:
        triangles = await info.context.load(triangles_of, self.analysis)
        return triangles.stable + triangles.unstable

    @strawberry.field(description="Those that are TORN first, and of each kind those with the heaviest enmity.")
    async def unstable_triangles(
        self, info: Info, first: First = 50, after: After = UNSET
    ) -> Connection[UnstableTriangle]:
        triangles = await info.context.load(triangles_of, self.analysis)
        return triangle_list(info, self.analysis, triangles.each_unstable, lambda: triangles.unstable, first, after)

    @strawberry.field(description="Compares it with what it was for the same audience. Give either argument, or both.")
    async def change_since(
        self,
        info: Info,
        as_of: Annotated[int | None, strawberry.argument(description="By default, this view's commit.")] = UNSET,
        at: Annotated[StoryTime | None, strawberry.argument(description="By default, that commit's present.")] = UNSET,
    ) -> NetworkChange:
        context, network = info.context, self.analysis.network
        scope = await context.read(scope_then, context.viewer, network.scope, as_sent(as_of), as_sent(at))
        earlier = await _analysis(info, scope)
        comparison = await context.read(compare, earlier.network, network)
        return NetworkChange(earlier=earlier, later=self.analysis, comparison=comparison)

    @strawberry.field(description="The text of a file.")
    async def export(
        self,
        info: Info,
        format: NetworkFormat,
        with_scores: Annotated[
            bool, strawberry.argument(description="Give nodes their centralities and community too, unweighted.")
        ] = False,
    ) -> str:
        return await info.context.read(export, self.analysis, format, with_scores)


async def _analysis(info: Info, scope: Scope) -> Analysis:
    analysis = await info.context.load(analyses, scope)
    analysis.foreseen |= foresee(info)
    return analysis


@strawberry.type
class NetworkCanon:
    view: strawberry.Private[View]

    @strawberry.field(description="The graph of this view's current relationships, for analytics.")
    async def network(
        self,
        info: Info,
        kinds: Annotated[
            list[EntityKind] | None, strawberry.argument(description="Only ties between these, after any roll-up.")
        ] = UNSET,
        types: Annotated[list[str] | None, strawberry.argument(description="Only these relationships.")] = UNSET,
        roll_up: RollUp = RollUp.NONE,
        friendly: Annotated[list[str] | None, _also("alliances", FRIENDLY)] = UNSET,
        hostile: Annotated[list[str] | None, _also("enmities", HOSTILE)] = UNSET,
        neutral: Annotated[list[str] | None, strawberry.argument(description="Types that count as neither.")] = UNSET,
    ) -> Network:
        sides = {"friendly": friendly or [], "hostile": hostile or [], "neutral": neutral or []}
        scope = Scope.read(self.view, as_sent(kinds), as_sent(types), roll_up, **sides)
        return Network(analysis=await _analysis(info, scope))
