"""Mutations of retention."""

import strawberry

from api.context import Info
from api.schema.detail_inputs import omissible
from api.schema.payloads import Payload, answer, as_sent
from api.schema.retention import AGES, Pruning, RetentionPolicy
from graph.retention.policy import MOST_DAYS, edit_policy
from graph.retention.pruning import prune


@strawberry.input(description=f"Ages in days, from 0 to {MOST_DAYS:,}. What is left out stays; null is for ever.")
class RetentionPolicyInput:
    discarded_review_days: int | None = omissible(AGES["discarded_review_days"])
    unused_source_days: int | None = omissible(AGES["unused_source_days"])
    archived_story_days: int | None = omissible(AGES["archived_story_days"])
    removed_asset_days: int | None = omissible(AGES["removed_asset_days"])
    derived_data_days: int | None = omissible(AGES["derived_data_days"])


@strawberry.type(description="A retention policy that was edited.")
class RetentionPolicyPayload(Payload):
    policy: RetentionPolicy | None = None


@strawberry.type(description="What a run pruned, or in a dry run would have.")
class RetentionRunPayload(Payload):
    pruned: list[Pruning] = strawberry.field(default_factory=list)


@strawberry.type
class RetentionMutations:
    @strawberry.mutation(description="Prunes nothing by itself, and stops a run that is under way. Keepers only.")
    async def retention_policy_edit(
        self, info: Info, universe: str, input: RetentionPolicyInput
    ) -> RetentionPolicyPayload:
        work = info.context.write(edit_policy, universe, as_sent(input))
        return await answer(
            RetentionPolicyPayload, work, lambda policy: RetentionPolicyPayload(policy=RetentionPolicy.of(policy))
        )

    @strawberry.mutation(description="Deletes for good what the policy lets go and nothing cites. Keepers only.")
    async def retention_run(self, info: Info, universe: str, dry_run: bool = False) -> RetentionRunPayload:
        work = info.context.write(prune, universe, dry_run, info.context.progress)
        return await answer(
            RetentionRunPayload, work, lambda pruned: RetentionRunPayload(pruned=list(map(Pruning.of, pruned)))
        )
