"""The mutation that opens a way out of a contradiction."""

import strawberry
from strawberry import ID, UNSET

from api.context import Info
from api.schema.mutations.gate import ReviewPayload
from api.schema.payloads import answer, as_sent
from api.schema.reviews import Review
from graph.contradictions.ways_out import WayOut, prepare_way_out


@strawberry.type
class ContradictionMutations:
    @strawberry.mutation(
        description="Opens a review that takes one way out of a contradiction. `text` is the explanation, which "
        "EXPLAIN needs, or a mystery's wording, or a retcon's reason. A mystery or an explanation is known to those "
        "who know both claims, or if `secret` to keepers alone. Keepers only."
    )
    async def contradiction_prepare(
        self, info: Info, universe: str, contradiction: ID, way: WayOut, text: str | None = UNSET, secret: bool = False
    ) -> ReviewPayload:
        choice = {"contradiction": contradiction, "way": way.value, "text": as_sent(text), "secret": secret}
        work = info.context.write(prepare_way_out, universe, choice)
        return await answer(ReviewPayload, work, lambda review: ReviewPayload(review=Review.of(review)))
