"""Mutations of reviews, and the commits that come of them."""

from collections.abc import Awaitable

import strawberry
from strawberry import ID, UNSET

from api.context import Info
from api.schema.change_inputs import ChangeInput, SceneInput
from api.schema.history import Commit
from api.schema.payloads import Payload, answer, as_sent
from api.schema.receipts import Due, ValueReceipt
from api.schema.reviews import Review
from graph.gate import committing, models, queues, staging, undoing


@strawberry.input(description="A change to reject. It stays in its review, with the reason.")
class RejectInput:
    change: ID
    reason: str | None = UNSET


@strawberry.type(description="A review as it now stands.")
class ReviewPayload(Payload):
    review: Review | None = None


@strawberry.type(description="A write that changes nothing has no commit and no error.")
class CommitPayload(Payload):
    commit: Commit | None = None
    review: Review | None = None
    receipts: list[ValueReceipt] = strawberry.field(
        default_factory=list, description="One for each write to a declared value."
    )
    due: list[Due] = strawberry.field(
        default_factory=list, description="What fell due as it moved the clock or changed a value."
    )
    consequences: Review | None = strawberry.field(
        default=None, description="The open review of what that would change."
    )


async def _review(work: Awaitable[models.Review]) -> ReviewPayload:
    return await answer(ReviewPayload, work, lambda review: ReviewPayload(review=Review.of(review)))


async def _commit(work: Awaitable[committing.Receipt]) -> CommitPayload:
    def show(receipt: committing.Receipt) -> CommitPayload:
        return CommitPayload(
            commit=Commit.of(receipt.commit) if receipt.commit else None,
            review=Review.of(receipt.review) if receipt.review else None,
            receipts=[ValueReceipt.of(each) for each in receipt.values],
            due=[Due.of(each) for each in receipt.due],
            consequences=Review.of(receipt.consequences) if receipt.consequences else None,
        )

    return await answer(CommitPayload, work, show)


@strawberry.type
class GateMutations:
    @strawberry.mutation(
        description="Stages changes, which anyone may. Those with problems stay in the review, marked."
    )
    async def review_open(
        self,
        info: Info,
        universe: str,
        title: str,
        changes: list[ChangeInput],
        scene: SceneInput | None = UNSET,
    ) -> ReviewPayload:
        return await _review(
            info.context.write(staging.open_review, universe, title, as_sent(changes), scene=as_sent(scene))
        )

    @strawberry.mutation(
        description="Puts another change in one's place, and opens it again if it was rejected. Keepers only."
    )
    async def review_edit(self, info: Info, review: ID, change: ID, input: ChangeInput) -> ReviewPayload:
        return await _review(info.context.write(staging.edit_change, review, change, as_sent(input)))

    @strawberry.mutation(description="Rejects changes and commits nothing. Keepers only.")
    async def review_reject(self, info: Info, review: ID, reject: list[RejectInput]) -> ReviewPayload:
        return await _review(info.context.write(staging.reject_changes, review, as_sent(reject)))

    @strawberry.mutation(
        description="Notes what a keeper means to do with open changes, or with no `mark` forgets it. ACCEPT also "
        "marks those that they need; commit them by `only`. The review's next commit rejects those marked REJECT, "
        "unless its `only` names them. Keepers only."
    )
    async def review_mark(
        self, info: Info, review: ID, changes: list[ID], mark: models.Mark | None = UNSET, reason: str | None = UNSET
    ) -> ReviewPayload:
        return await _review(info.context.write(queues.mark_changes, review, changes, as_sent(mark), as_sent(reason)))

    @strawberry.mutation(
        description="Stages the open changes against today's canon, so that none is stale. Keepers only."
    )
    async def review_refresh(self, info: Info, review: ID) -> ReviewPayload:
        return await _review(info.context.write(staging.refresh_review, review))

    @strawberry.mutation(
        description="Commits `only` some changes and leaves the rest open, or else all that are not rejected. "
        "It is whole or absent, and a retry returns the same commit. Keepers only."
    )
    async def review_commit(
        self,
        info: Info,
        review: ID,
        only: list[ID] | None = UNSET,
        reject: list[RejectInput] | None = UNSET,
        expected_head: int | None = UNSET,
    ) -> CommitPayload:
        work = info.context.write(
            committing.commit_review, review, as_sent(only), as_sent(reject or []), as_sent(expected_head)
        )
        return await _commit(work)

    @strawberry.mutation(
        description="Automatic acceptance. Leaves open whatever has a problem, alters or contradicts canon, or has "
        "confidence times authority under 0.5, and commits the rest. Keepers only."
    )
    async def review_accept(self, info: Info, review: ID) -> CommitPayload:
        return await _commit(info.context.write(committing.accept_review, review))

    @strawberry.mutation(
        description="Closes a review without committing what is open in it. For keepers and its proposer."
    )
    async def review_discard(self, info: Info, review: ID) -> ReviewPayload:
        return await _review(info.context.write(staging.discard_review, review))

    @strawberry.mutation(
        description="A review opened and committed in one call. A retry with the same `idempotencyKey` and changes "
        "returns the same commit. Keepers only."
    )
    async def canon_write(
        self,
        info: Info,
        universe: str,
        message: str,
        changes: list[ChangeInput],
        expected_head: int | None = UNSET,
        idempotency_key: str | None = UNSET,
        scene: SceneInput | None = UNSET,
    ) -> CommitPayload:
        work = info.context.write(
            committing.write_canon,
            universe,
            message,
            as_sent(changes),
            expected_head=as_sent(expected_head),
            idempotency_key=as_sent(idempotency_key),
            scene=as_sent(scene),
        )
        return await _commit(work)

    @strawberry.mutation(
        description="Opens a review that undoes one commit, unless a later one is in the way. Keepers only."
    )
    async def revert_prepare(self, info: Info, universe: str, commit: int) -> ReviewPayload:
        return await _review(info.context.write(undoing.prepare_revert, universe, commit))

    @strawberry.mutation(description="Opens a review that undoes everything after a commit. Keepers only.")
    async def rollback_prepare(self, info: Info, universe: str, to_commit: int) -> ReviewPayload:
        return await _review(info.context.write(undoing.prepare_rollback, universe, to_commit))
