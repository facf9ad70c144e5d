"""Entities side by side."""

import strawberry
from strawberry import UNSET

from api.context import Info
from api.schema import links
from api.schema.claims import Claim, claim_of
from api.schema.connections import After, Connection, First, counted_list, page_of
from api.schema.entities import Entity, entity_of
from api.schema.ties import Tie, ties_of
from graph.canon.view import View
from graph.surroundings import comparisons


@strawberry.type(description="One line of a comparison. Its lists have a place for each entity, in their order.")
class ComparisonRow:
    key: str
    values: list[str | None] = strawberry.field(description="Null for an entity that has none.")
    claims: list[Claim | None] = strawberry.field(description="Those that give the values, where a claim does.")
    is_same: bool = strawberry.field(description="Whether all the entities agree, letter case aside.")

    @classmethod
    def of(cls, view: View, row: comparisons.Row) -> "ComparisonRow":
        claims = [claim_of(view, cell.claim) if cell.claim else None for cell in row.cells]
        return cls(key=row.key, values=[cell.text for cell in row.cells], claims=claims, is_same=row.is_same)


@strawberry.type(description="Another entity that two or more of those compared have a relationship with.")
class CommonTie:
    entity: Entity
    ties: list[Tie] = strawberry.field(description="Its relationships with those compared, oldest first.")


@strawberry.type(description="Entities side by side, as they stand at the view's time.")
class Comparison:
    view: strawberry.Private[View]
    compared: strawberry.Private[comparisons.Comparison]

    @strawberry.field(description="In the order given, each once.")
    def entities(self) -> list[Entity]:
        return [entity_of(self.view, each) for each in self.compared.entities]

    @strawberry.field(description="Their `kind`, and each typed field that one of them has a value in.")
    def fields(self) -> list[ComparisonRow]:
        return [ComparisonRow.of(self.view, row) for row in comparisons.field_rows(self.compared)]

    @strawberry.field(description="What each is inside.")
    async def placement(self, info: Info) -> ComparisonRow:
        return ComparisonRow.of(self.view, await info.context.read(comparisons.placement_row, self.compared))

    @strawberry.field(description="The nearest entity that they are all inside, however deeply.")
    async def common_place(self, info: Info) -> Entity | None:
        return await links.entity(info, self.view, await info.context.read(comparisons.common_place, self.compared))

    @strawberry.field(description="By key. A declared value has its default, or if it is veiled its band.")
    async def states(self, info: Info) -> list[ComparisonRow]:
        rows = await info.context.read(comparisons.state_rows, self.compared)
        return [ComparisonRow.of(self.view, row) for row in rows]

    @strawberry.field(description="The relationships and placements between them, oldest first.")
    async def ties(self, info: Info) -> list[Tie]:
        return ties_of(self.view, await info.context.read(comparisons.ties_between, self.compared))

    @strawberry.field(description="Those shared by the most come first, then by name.")
    async def common_ties(self, info: Info, first: First = 50, after: After = UNSET) -> Connection[CommonTie]:
        def show(common: comparisons.CommonTie) -> CommonTie:
            return CommonTie(entity=entity_of(self.view, common.entity), ties=ties_of(self.view, common.ties))

        page = page_of(first, after, int, str, int)
        return await counted_list(info, comparisons.common_ties, (self.compared,), page, show)

    @strawberry.field(
        description="The facts, events, memories, contexts and axioms that refer to two or more of them, newest first."
    )
    async def common_claims(self, info: Info, first: First = 50, after: After = UNSET) -> Connection[Claim]:
        ask, page = (self.compared,), page_of(first, after, int)
        return await counted_list(info, comparisons.common_claims, ask, page, lambda each: claim_of(self.view, each))
