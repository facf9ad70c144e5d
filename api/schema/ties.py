"""Ties, and the neighbourhoods and paths that they make."""

from collections.abc import Iterable

import strawberry

from api.context import Info
from api.schema import links
from api.schema.claims import Claim, claim_of
from api.schema.detail_inputs import omissible
from api.schema.entities import Entity, entity_of
from api.schema.vocabulary import Mention
from graph.canon.claim_reads import Direction, Viewed
from graph.canon.view import View
from graph.canon.vocabulary import SYMMETRIC
from graph.library.traits import EntityKind
from graph.surroundings import neighbourhoods, paths
from graph.surroundings.paths import MOST_FOLLOWED, Outcome
from graph.surroundings.ties import MOST_TIES, type_of

strawberry.enum(
    Outcome,
    name="PathOutcome",
    description="NONE: nothing connects them. TOO_FAR: nothing does `within` that many steps. "
    f"GAVE_UP: the search stopped at {MOST_FOLLOWED:,} ties. After those two, there may still be a path.",
)


@strawberry.input(description="Which current ties to follow. With nothing given, every relationship, either way.")
class TieFilter:
    types: list[str] | None = omissible("Only relationships of these types. LOCATED_IN stands for placements.")
    placements: bool | None = omissible("Placements too, from an entity to what it is inside.")
    kinds: list[EntityKind] | None = omissible("Only to entities of these kinds, and to those that were asked about.")
    direction: Direction | None = omissible("OUT goes from a tie's subject to its object, and IN the other way.")
    avoid: list[Mention] | None = omissible("Never to these entities.")


@strawberry.type(description="A relationship or a placement, as a line between two entities.")
class Tie:
    view: strawberry.Private[View]
    viewed: strawberry.Private[Viewed]
    type: str = strawberry.field(description="The relationship's type, or LOCATED_IN for a placement.")
    is_symmetric: bool = strawberry.field(description="Whether it says the same of both ends.")

    @strawberry.field
    def claim(self) -> Claim:
        return claim_of(self.view, self.viewed)

    @strawberry.field
    async def subject(self, info: Info) -> Entity:
        return (await links.entities(info, self.view, [self.viewed.claim.subject]))[0]

    @strawberry.field
    async def object(self, info: Info) -> Entity:
        return (await links.entities(info, self.view, [self.viewed.claim.object]))[0]


def ties_of(view: View, ties: Iterable[Viewed]) -> list[Tie]:
    return [Tie(view=view, viewed=tie, type=type_of(tie), is_symmetric=type_of(tie) in SYMMETRIC) for tie in ties]


@strawberry.type(description="An entity in a neighbourhood.")
class Neighbour:
    entity: Entity
    distance: int = strawberry.field(description="The fewest steps to it from the centre.")
    via: Entity = strawberry.field(description="The entity, one step nearer, that it was reached from.")
    ties: list[Tie] = strawberry.field(description="Those between it and `via`.")


@strawberry.type(description="What lies within some steps of an entity.")
class Neighbourhood:
    centre: Entity
    neighbours: list[Neighbour] = strawberry.field(description="Nearest first, then by name.")
    ties: list[Tie] = strawberry.field(
        description="All of the wanted types among the centre and its neighbours, either way. Oldest first."
    )
    is_cut: bool = strawberry.field(
        description=f"Whether there are more neighbours than `first`, or more than {MOST_TIES:,} ties. "
        "Only the furthest distance listed lacks any neighbour."
    )

    @classmethod
    def of(cls, view: View, found: neighbourhoods.Neighbourhood) -> "Neighbourhood":
        neighbours = [
            Neighbour(
                entity=entity_of(view, each.entity),
                distance=each.distance,
                via=entity_of(view, each.via),
                ties=ties_of(view, each.ties),
            )
            for each in found.neighbours
        ]
        centre = entity_of(view, found.centre)
        return cls(centre=centre, neighbours=neighbours, ties=ties_of(view, found.ties), is_cut=found.is_cut)


@strawberry.type(description="From one entity of a path to the next.")
class PathStep:
    start: Entity = strawberry.field(name="from")
    end: Entity = strawberry.field(name="to")
    ties: list[Tie] = strawberry.field(description="Each that leads from the one to the other, oldest first.")


@strawberry.type(description="The shortest connection between two entities, or why none is given.")
class Path:
    outcome: Outcome
    steps: list[PathStep] = strawberry.field(description="Empty unless it is FOUND, and from an entity to itself.")

    @classmethod
    def of(cls, view: View, found: paths.Path) -> "Path":
        steps = [
            PathStep(start=entity_of(view, start), end=entity_of(view, end), ties=ties_of(view, ties))
            for start, end, ties in found.steps
        ]
        return cls(outcome=found.outcome, steps=steps)
