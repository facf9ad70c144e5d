"""Reviews and their changes."""

from datetime import datetime
from typing import TYPE_CHECKING, Annotated

import strawberry
from strawberry import UNSET
from strawberry.scalars import JSON

from api.context import Info
from api.schema import links
from api.schema.claims import Claim
from api.schema.connections import After, Connection, First, long_list, page_of
from api.schema.contradictions import Contradiction, contradiction_list, contradiction_page
from api.schema.evidence import Evidence, Source, evidence_in
from api.schema.payloads import UserError
from api.schema.receipts import ValueReceipt
from api.schema.retellings import Retelling, outdated_by
from api.schema.review_queues import QueuedReview
from api.schema.values import Effect, EntityRef
from graph.access.views import present_views
from graph.canon.records import Authority, Ending, Record
from graph.canon.view import View
from graph.contradictions.reviews import check_review
from graph.evidence.reads import sources_by_id
from graph.gate import models
from graph.gate.models import ChangeStatus, ReviewStatus
from graph.gate.preview import MOST_SHOWN, Preview
from graph.gate.review_reads import ChangeList, ViewedChange, change_counts, change_pages
from graph.history.diffs import Value
from graph.universes.universes import find_universes

if TYPE_CHECKING:
    from api.schema.universes import Universe


@strawberry.type(description="One change in a review, as it was last staged or as it was committed.")
class Change:
    view: strawberry.Private[View]
    preview: strawberry.Private[Preview]
    id: strawberry.ID
    position: int = strawberry.field(description="In its review, from 0.")
    status: ChangeStatus
    summary: str
    confidence: float
    effect_count: int = strawberry.field(description="0 if it has a problem, or canon already says it.")
    grounds: str | None = strawberry.field(description="Why a reconciliation proposes it.")
    rejection_reason: str | None
    commit: int | None = strawberry.field(description="The number of the commit that took it.")
    input: JSON | None = strawberry.field(description="Its `ChangeInput`, to edit. Null in a revert or a rollback.")

    @classmethod
    def of(cls, view: View, viewed: ViewedChange) -> "Change":
        change, preview = viewed.change, viewed.preview
        return cls(
            view=view,
            preview=preview,
            id=strawberry.ID(change.uid),
            position=change.position,
            status=ChangeStatus(change.status),
            summary=preview.summary,
            confidence=preview.confidence,
            effect_count=preview.effect_count,
            grounds=change.grounds,
            rejection_reason=change.reason,
            commit=change.commit,
            input=viewed.input,
        )

    @strawberry.field(description="Why it cannot be committed as it stands.")
    def problems(self) -> list[UserError]:
        return [UserError.of(problem) for problem in self.preview.problems]

    @strawberry.field(description=f"Typed values before and after, for the first {MOST_SHOWN} records that it changes.")
    def effects(self) -> list[Effect]:
        return [Effect.of(self._value(before), self._value(after)) for before, after in self.preview.effects]

    @strawberry.field(description="Of a change to a declared value.")
    def receipt(self) -> ValueReceipt | None:
        return ValueReceipt.of(self.preview.receipt) if self.preview.receipt else None

    def _value(self, record: Record | None) -> Value | None:
        ended = self.preview.ended.get(record.claim) if isinstance(record, Ending) else None
        return Value(record, self.preview.names, ended, self.preview.times) if record else None

    @strawberry.field
    async def evidence(self, info: Info) -> list[Evidence]:
        return await evidence_in(info, self.view, self.preview.evidence)

    @strawberry.field(
        description="What it would supersede or end, and the claims and memories that rest on what it retcons."
    )
    async def affects(self, info: Info) -> list[Claim]:
        return await links.claims(info, self.view, self.preview.affects)

    @strawberry.field(description="The kept recaps and sealed summaries that rest on what it retcons.")
    async def outdates(self, info: Info) -> list[Retelling]:
        return await outdated_by(info, self.view, self.preview.effects)

    @strawberry.field(description="The characters who had been told the secret that it retcons.")
    def told(self) -> list[EntityRef]:
        told = (EntityRef(id=strawberry.ID(uid), name=self.preview.names[uid]) for uid in self.preview.told)
        return sorted(told, key=lambda each: each.name)


@strawberry.type(description="Proposed changes, staged and waiting for a keeper. Canon is untouched until they commit.")
class Review(QueuedReview):
    review: strawberry.Private[models.Review]
    id: strawberry.ID
    title: str
    status: ReviewStatus
    author: str
    authority: Authority
    created_at: datetime
    commits: list[int] = strawberry.field(description="The numbers of the commits made from it.")
    is_undo: bool = strawberry.field(description="Whether it is a revert or a rollback, which commits only whole.")

    @classmethod
    def of(cls, review: models.Review) -> "Review":
        shown = {name: getattr(review, name) for name in ("title", "author", "authority", "created_at", "commits")}
        status = ReviewStatus(review.status)
        return cls(
            review=review,
            id=strawberry.ID(review.uid),
            status=status,
            is_undo=review.undo_end is not None,
            **shown,
        )

    async def _view(self, info: Info) -> View:
        return await info.context.load(present_views, (info.context.viewer, self.review.universe))

    @strawberry.field
    async def universe(self, info: Info) -> Annotated["Universe", strawberry.lazy("api.schema.universes")] | None:
        from api.schema.universes import Universe

        found = await info.context.load(find_universes, (info.context.viewer, self.review.universe))
        return Universe.of(found) if found else None

    @strawberry.field(description="In the order they were proposed.")
    async def changes(
        self, info: Info, first: First = 50, after: After = UNSET, status: ChangeStatus | None = UNSET
    ) -> Connection[Change]:
        view = await self._view(info)
        wanted = ChangeList(info.context.viewer, self.review, view.head, status or None)
        page = page_of(first, after, int)
        return long_list(info, wanted, page, change_pages, change_counts, lambda viewed: Change.of(view, viewed))

    @strawberry.field(
        description="Those that committing its open changes would add to canon as the viewer knows it, newest first. "
        "They stop automatic acceptance of their `changes`, but not a keeper's commit. Once it is committed, those "
        "that still stand and have a claim that it wrote."
    )
    async def contradictions(self, info: Info, first: First = 50, after: After = UNSET) -> Connection[Contradiction]:
        page = contradiction_page(first, after)
        return contradiction_list(*await info.context.read(check_review, info.context.viewer, self.review), page)

    @strawberry.field(description="What an import proposed it from: of several files, the first.")
    async def source(self, info: Info) -> Source | None:
        if self.review.source is None:
            return None
        view = await self._view(info)
        viewed = await info.context.load(sources_by_id, (view, self.review.source))
        return Source.of(view, viewed) if viewed else None
