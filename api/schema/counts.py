"""How much a universe holds."""

import strawberry

from api.context import Info
from graph.canon.claim_reads import ClaimList, claim_counts
from graph.canon.entity_reads import kind_counts
from graph.canon.view import View
from graph.evidence.reads import SourceList, source_pages
from graph.gate.models import ReviewStatus
from graph.gate.review_reads import ReviewList, review_counts
from graph.library.traits import EntityKind
from graph.paging import Page


@strawberry.type(description="How many entities there are of a kind.")
class KindCount:
    kind: EntityKind
    count: int


@strawberry.type(description="How much of a universe the viewer can see today.")
class Counts:
    view: strawberry.Private[View]

    @strawberry.field
    async def entities(self, info: Info) -> int:
        return sum((await info.context.load(kind_counts, self.view)).values())

    @strawberry.field
    async def entities_by_kind(self, info: Info) -> list[KindCount]:
        counts = await info.context.load(kind_counts, self.view)
        return [KindCount(kind=kind, count=counts.get(kind, 0)) for kind in EntityKind]

    @strawberry.field(description="Current ones, names included.")
    async def claims(self, info: Info) -> int:
        return await info.context.load(claim_counts, ClaimList(self.view))

    @strawberry.field
    async def sources(self, info: Info) -> int:
        return (await info.context.load(source_pages, (SourceList(self.view), Page(0))))[1]

    @strawberry.field
    async def open_reviews(self, info: Info) -> int:
        return await info.context.load(
            review_counts, ReviewList(info.context.viewer, self.view.universe, ReviewStatus.OPEN)
        )
