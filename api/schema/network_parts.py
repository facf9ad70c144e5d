"""What a network is made of: nodes, ties, groups and triangles."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache
from itertools import islice
from typing import Annotated, Any, TypeVar

import strawberry
from strawberry import UNSET

from api.context import Info
from api.schema import links
from api.schema.claims import Claim, Relationship
from api.schema.connections import Connection, page_of
from api.schema.entities import Entity
from graph.errors import ErrorCode, refusal
from graph.gate.details import Visibility
from graph.library.traits import EntityKind
from graph.network.analysis import Analysis, blocs_of, communities_of, scores_of
from graph.network.balance import Triangle, TriangleKind
from graph.network.groups import Grouping
from graph.network.measures import Centrality, Measure
from graph.network.ties import Stance, Tie, weight_of
from graph.paging import Slice

T = TypeVar("T")

Weighted = Annotated[bool, strawberry.argument(description="Count each tie by its weight, and not as 1.")]
AtMost = Annotated[int | None, strawberry.argument(description="How many. By default, all.")]

strawberry.enum(
    Centrality,
    description="DEGREE: ties, as a share of the other nodes. PAGERANK: ties to those who have ties, summing to 1. "
    "BETWEENNESS: the share of shortest ways between others that pass through it, which marks a broker.",
)
strawberry.enum(
    Stance,
    name="TieStance",
    description="FRIENDLY is an alliance and HOSTILE an enmity. MIXED is both with equal weight, and NEUTRAL neither.",
)
strawberry.enum(TriangleKind, description="TORN: one is the ally of two enemies. ALL_ENEMIES: each against each.")


def cut(items: Sequence[T], first: int | None) -> Sequence[T]:
    if not isinstance(first, int):
        return items
    if first < 0:
        raise refusal(ErrorCode.INVALID, f"first must be 0 or more, not {first}.", "first")
    return items[:first]


@strawberry.type(description="An entity that has a tie in a network.")
class NetworkNode:
    analysis: strawberry.Private[Analysis]
    place: strawberry.Private[int]
    entity_id: strawberry.ID
    name: str
    kind: EntityKind
    visibility: Visibility
    tie_count: int

    @classmethod
    def of(cls, analysis: Analysis, place: int) -> "NetworkNode":
        node = analysis.network.nodes[place]
        return cls(
            analysis=analysis,
            place=place,
            entity_id=strawberry.ID(node.uid),
            name=node.name,
            kind=EntityKind(node.kind),
            visibility=Visibility.SECRET if node.secret else Visibility.PUBLIC,
            tie_count=analysis.network.tie_counts[place],
        )

    @strawberry.field
    async def entity(self, info: Info) -> Entity:
        return (await links.entities(info, self.analysis.network.scope.view, [self.entity_id]))[0]

    @strawberry.field(description="Its score, as `Network.influence` has it.")
    async def influence(self, info: Info, measure: Centrality, weighted: Weighted = False) -> float:
        return (await info.context.load(scores_of, (self.analysis, Measure(measure, weighted))))[self.place]

    @strawberry.field(description="The number of its community.")
    async def community(self, info: Info, weighted: Weighted = False) -> int:
        return (await info.context.load(communities_of, (self.analysis, weighted))).numbers[self.place]

    @strawberry.field(description="The number of its bloc. Null if it has no alliance and no enmity.")
    async def bloc(self, info: Info, weighted: Weighted = False) -> int | None:
        return (await info.context.load(blocs_of, (self.analysis, weighted))).numbers.get(self.place)


def nodes_at(analysis: Analysis, places: Iterable[int]) -> list[NetworkNode]:
    return [NetworkNode.of(analysis, place) for place in places]


@strawberry.type(description="All the relationships between two nodes, as one. It has no direction.")
class NetworkTie:
    analysis: strawberry.Private[Analysis]
    tie: strawberry.Private[Tie]
    stance: Stance
    weight: float = strawberry.field(description="The sum over its types. A relationship with no weight counts 1.")
    types: list[str]

    @classmethod
    def of(cls, analysis: Analysis, tie: Tie) -> "NetworkTie":
        return cls(analysis=analysis, tie=tie, stance=tie.stance, weight=tie.weight, types=tie.types)

    @strawberry.field(description="The end that comes first by name.")
    def source(self) -> NetworkNode:
        return NetworkNode.of(self.analysis, self.tie.ends[0])

    @strawberry.field
    def target(self) -> NetworkNode:
        return NetworkNode.of(self.analysis, self.tie.ends[1])

    @strawberry.field(description="The part of its weight that is friendly.")
    def alliance(self) -> float:
        return weight_of(each for each in self.tie.strands if each.said.type in self.analysis.network.scope.friendly)

    @strawberry.field(description="The part of its weight that is hostile.")
    def enmity(self) -> float:
        return weight_of(each for each in self.tie.strands if each.said.type in self.analysis.network.scope.hostile)

    @strawberry.field(description="SECRET if each of its relationships is secret, or rests on something that is.")
    def visibility(self) -> Visibility:
        return Visibility.SECRET if all(map(self.analysis.network.is_secret, self.tie.strands)) else Visibility.PUBLIC

    @strawberry.field(description="Whether any of its relationships is a member's, and not the faction's own.")
    def is_rolled_up(self) -> bool:
        return any(each.is_rolled_up for each in self.tie.strands)

    @strawberry.field(description="The relationships that it rests on, oldest first.")
    async def claims(self, info: Info, first: AtMost = UNSET) -> list[Relationship]:
        uids = (each.said.uid for each in cut(self.tie.strands, first))
        found = await links.claims(info, self.analysis.network.scope.view, uids)
        return [each for each in found if isinstance(each, Relationship)]

    @strawberry.field(description="The claims by which members' relationships became this tie, oldest first.")
    async def memberships(self, info: Info, first: AtMost = UNSET) -> list[Claim]:
        network = self.analysis.network
        uids = (each.uid for each in cut(network.roster.memberships(self.tie.strands), first))
        return await links.claims(info, network.scope.view, uids)


@strawberry.type(description="Nodes that have more ties among themselves than with the rest, friendly or not.")
class Community:
    analysis: strawberry.Private[Analysis]
    grouping: strawberry.Private[Grouping]
    number: int = strawberry.field(description="From 1, for the largest. It holds only for this network.")

    @strawberry.field
    def size(self) -> int:
        return len(self.grouping.groups[self.number - 1])

    @strawberry.field(description="Those with the most ties first.")
    def members(self, first: AtMost = UNSET) -> list[NetworkNode]:
        return nodes_at(self.analysis, cut(self.grouping.groups[self.number - 1], first))


@strawberry.type(description="A side: nodes that alliances hold together, or one that stands alone.")
class Bloc(Community):
    @strawberry.field(description="The numbers of the other blocs with which it has an enmity.")
    def opposes(self) -> list[int]:
        return sorted(self.grouping.opposed.get(self.number, ()))


@strawberry.type(description="Three nodes whose alliances and enmities are unlikely to last: one enmity, or three.")
class UnstableTriangle:
    kind: TriangleKind
    corners: list[NetworkNode] = strawberry.field(description="Of one that is TORN, the first is the common ally.")
    ties: list[NetworkTie] = strawberry.field(description="The first corner's two, then that between the others.")


def triangle_list(
    info: Info,
    analysis: Analysis,
    triangles: Callable[[], Iterator[Triangle]],
    count: Callable[[], int],
    first: int | None,
    after: str | None,
) -> Connection[UnstableTriangle]:
    page = page_of(first, after, int)
    start = max(page.after[0], 0) if page.after else 0

    @cache
    def fetch() -> Slice[Triangle]:
        found = enumerate(islice(islice(triangles(), start, None), page.first + 1), start + 1)
        return Slice.of([{"place": [at], "item": each} for at, each in found], page, lambda row: row["item"])

    def show(triangle: Triangle) -> UnstableTriangle:
        ties = [NetworkTie.of(analysis, tie) for tie in triangle.ties]
        return UnstableTriangle(kind=triangle.kind, corners=nodes_at(analysis, triangle.nodes), ties=ties)

    def in_a_thread(work: Callable[[], T]) -> Any:
        return lambda: info.context.read(lambda _: work())

    return Connection(page=page, fetch=in_a_thread(fetch), count=in_a_thread(count), show=show)
