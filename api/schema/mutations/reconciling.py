"""The mutation that looks over a universe for duplicates and contradictions."""

import strawberry
from strawberry import UNSET

from api.context import Info
from api.schema.payloads import Payload, answer, as_sent
from api.schema.reviews import Review
from graph.reconciling.findings import Concern
from graph.reconciling.reconciling import MOST_PROPOSED, Reconciliation, reconcile

strawberry.enum(Concern, description="What a reconciliation looks for.")


@strawberry.type(description="How many changes of a reconciliation's review have one concern.")
class ConcernCount:
    concern: Concern
    count: int


@strawberry.type(description="What a reconciliation proposed. Canon is untouched.")
class ReconcilePayload(Payload):
    review: Review | None = strawberry.field(default=None, description="Null if there is nothing new to propose.")
    proposed: list[ConcernCount] = strawberry.field(default_factory=list)
    waiting: int = strawberry.field(default=0, description="Findings that are still open in an earlier review.")
    left_over: int = strawberry.field(
        default=0, description=f"Findings past the {MOST_PROPOSED:,} that one review takes. Reconcile again for them."
    )

    @classmethod
    def of(cls, made: Reconciliation) -> "ReconcilePayload":
        return cls(
            review=Review.of(made.review) if made.review else None,
            proposed=[ConcernCount(concern=concern, count=count) for concern, count in made.proposed.items()],
            waiting=made.waiting,
            left_over=made.left_over,
        )


@strawberry.type
class ReconcilingMutations:
    @strawberry.mutation(
        description="Looks over a universe, for every concern or `only` some, and opens one review of merges, renames, "
        "moves, repeats and contradictions. It commits nothing, and nor does `reviewAccept` of its review. "
        "What was rejected or is still open is not proposed again. Keepers only."
    )
    async def canon_reconcile(self, info: Info, universe: str, only: list[Concern] | None = UNSET) -> ReconcilePayload:
        work = info.context.write(reconcile, universe, as_sent(only))
        return await answer(ReconcilePayload, work, ReconcilePayload.of)
