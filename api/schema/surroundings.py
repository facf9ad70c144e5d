"""What lies around entities in a view, and who knows it."""

from typing import Annotated

import strawberry
from strawberry import UNSET

from api.context import Info
from api.schema import links
from api.schema.comparisons import Comparison
from api.schema.connections import After, Connection, First, counted_list, page_of
from api.schema.knowledge import KNOWERS, ClaimKnowledge, Knower, KnowledgeDifference, knowers_of
from api.schema.payloads import as_sent
from api.schema.ties import Neighbourhood, Path, TieFilter
from api.schema.vocabulary import Mention
from graph.canon.claims import ClaimKind
from graph.canon.view import View
from graph.surroundings.comparisons import MOST_COMPARED, comparison
from graph.surroundings.gaps import gap_of, gap_pages
from graph.surroundings.knowers import entity_knowers
from graph.surroundings.neighbourhoods import DEEPEST, neighbourhood
from graph.surroundings.paths import LONGEST, shortest_path


@strawberry.type
class SurroundingsCanon:
    view: strawberry.Private[View]

    @strawberry.field(description="The entities within some steps of one, and the ties among them.")
    async def neighbourhood(
        self,
        info: Info,
        entity: Mention,
        depth: Annotated[int, strawberry.argument(description=f"How many steps, up to {DEEPEST}.")] = 1,
        along: TieFilter | None = UNSET,
        first: Annotated[int, strawberry.argument(description="How many neighbours, up to 500.")] = 100,
    ) -> Neighbourhood:
        found = await info.context.read(neighbourhood, self.view, entity, depth, as_sent(along), first)
        return Neighbourhood.of(self.view, found)

    @strawberry.field(
        description="The connection with the fewest steps. Among equals, it takes the oldest tie at each step."
    )
    async def path(
        self,
        info: Info,
        start: Annotated[Mention, strawberry.argument(name="from")],
        end: Annotated[Mention, strawberry.argument(name="to")],
        along: TieFilter | None = UNSET,
        within: Annotated[int, strawberry.argument(description=f"The most steps, up to {LONGEST}.")] = 20,
    ) -> Path:
        return Path.of(self.view, await info.context.read(shortest_path, self.view, start, end, as_sent(along), within))

    @strawberry.field(description=f"From 2 to {MOST_COMPARED} entities, side by side.")
    async def comparison(self, info: Info, entities: list[Mention]) -> Comparison:
        return Comparison(view=self.view, compared=await info.context.read(comparison, self.view, entities))

    @strawberry.field(description="Who knows a claim. Null if the view has no such claim.")
    async def who_knows(self, info: Info, claim: strawberry.ID) -> ClaimKnowledge | None:
        found = await links.claim(info, self.view, claim)
        return ClaimKnowledge(view=self.view, claim=found) if found else None

    @strawberry.field(description=f"Who has heard one of an entity's names. {KNOWERS}")
    async def who_knows_of(self, info: Info, entity: Mention) -> list[Knower]:
        return knowers_of(self.view, await info.context.read(entity_knowers, self.view, entity))

    @strawberry.field(
        description="What one character knows or believes that another does not, newest first. "
        "In a character's view, both must be the viewer's own."
    )
    async def knowledge_gap(
        self,
        info: Info,
        knower: Mention,
        other: Annotated[Mention | None, strawberry.argument(description="With none, the public.")] = UNSET,
        entity: Annotated[Mention | None, strawberry.argument(description="Only claims that refer to it.")] = UNSET,
        kinds: list[ClaimKind] | None = UNSET,
        first: First = 50,
        after: After = UNSET,
    ) -> Connection[KnowledgeDifference]:
        page = page_of(first, after, int)
        gap = await info.context.read(gap_of, self.view, knower, *map(as_sent, (other, entity, kinds)))
        return await counted_list(info, gap_pages, (gap,), page, lambda each: KnowledgeDifference.of(gap, each))
