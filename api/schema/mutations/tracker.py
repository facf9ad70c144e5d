"""Mutations that have a model read."""

from typing import Annotated

import strawberry
from strawberry import ID, UNSET

from api.context import Info
from api.schema.history import Commit
from api.schema.mutations.model_connections import ModelConnectionMutations
from api.schema.payloads import Payload, answer, as_sent
from api.schema.receipts import Due
from api.schema.reviews import Review
from api.schema.tracker import OtherConnection, TrackerInput
from api.schema.tracker_runs import TrackerRun
from graph.tracker.orders import Work
from graph.tracker.tracking import Tracked, give_up, replay, retry, track

_Accept = Annotated[bool, strawberry.argument(description="Commit what is sure and only adds to canon.")]


@strawberry.type(description="What the Tracker did. A run that fails is kept, and is no user error.")
class TrackerPayload(Payload):
    run: TrackerRun | None = strawberry.field(default=None, description="The last of `runs`.")
    runs: list[TrackerRun] = strawberry.field(
        default_factory=list, description="Those it worked on, up to the one at which a replay now stands."
    )
    ranges_left: int = strawberry.field(default=0, description="Of a replay: how many are still to be read.")
    commits: list[Commit] = strawberry.field(default_factory=list)
    due: list[Due] = strawberry.field(default_factory=list, description="What its commits set off.")
    consequences: list[Review] = strawberry.field(default_factory=list, description="The open reviews of that.")

    @classmethod
    def of(cls, tracked: Tracked) -> "TrackerPayload":
        runs, receipts = list(map(TrackerRun.of, tracked.runs)), tracked.receipts
        return cls(
            run=runs[-1] if runs else None,
            runs=runs,
            ranges_left=tracked.ranges_left,
            commits=[Commit.of(each.commit) for each in receipts if each.commit],
            due=[Due.of(due) for each in receipts for due in each.due],
            consequences=[Review.of(each.consequences) for each in receipts if each.consequences],
        )


async def _replayed(info: Info, universe: str, order: TrackerInput, work: Work, accept: bool) -> TrackerPayload:
    done = info.context.write(replay, universe, as_sent(order), work, accept=accept, progress=info.context.progress)
    return await answer(TrackerPayload, done, TrackerPayload.of)


@strawberry.type
class TrackerMutations(ModelConnectionMutations):
    @strawberry.mutation(description="Has a model read, and opens a review of what it finds. Keepers only.")
    async def tracker_run(
        self, info: Info, universe: str, input: TrackerInput, accept: _Accept = False
    ) -> TrackerPayload:
        work = info.context.write(track, universe, as_sent(input), accept=accept, progress=info.context.progress)
        return await answer(TrackerPayload, work, TrackerPayload.of)

    @strawberry.mutation(description="Reads the windows that a failed or interrupted run did not. Keepers only.")
    async def tracker_run_retry(
        self, info: Info, universe: str, run: ID, connection: OtherConnection = UNSET, accept: _Accept = False
    ) -> TrackerPayload:
        context = info.context
        work = context.write(retry, universe, run, as_sent(connection), accept=accept, progress=context.progress)
        return await answer(TrackerPayload, work, TrackerPayload.of)

    @strawberry.mutation(
        description="Gives up on what a run has not read, and opens a review of what it has. Keepers only."
    )
    async def tracker_run_skip(self, info: Info, universe: str, run: ID) -> TrackerPayload:
        work = info.context.write(give_up, universe, run, info.context.progress)
        return await answer(TrackerPayload, work, TrackerPayload.of)

    @strawberry.mutation(
        description="Stages ranges for the messages of a history that no replay has had, and reads ranges in order "
        "until one fails or leaves a review open. Keepers only."
    )
    async def tracker_replay(
        self, info: Info, universe: str, input: TrackerInput, accept: _Accept = False
    ) -> TrackerPayload:
        return await _replayed(info, universe, input, Work.REPLAY, accept)

    @strawberry.mutation(description="As `trackerReplay`, with only the ranges that are staged already. Keepers only.")
    async def tracker_replay_continue(
        self, info: Info, universe: str, input: TrackerInput, accept: _Accept = False
    ) -> TrackerPayload:
        return await _replayed(info, universe, input, Work.CONTINUE, accept)
