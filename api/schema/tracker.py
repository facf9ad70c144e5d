"""Where connections, estimates and the Tracker's runs are reached."""

from typing import TYPE_CHECKING, Annotated, cast

import strawberry
from strawberry import ID, UNSET

from api.context import Info
from api.schema.connections import After, Connection, First, counted_list, page_of
from api.schema.detail_inputs import omissible
from api.schema.model_connections import ModelConnection
from api.schema.payloads import as_sent
from api.schema.tracker_runs import TrackerEstimate, TrackerRun
from graph.connections.connections import list_connections
from graph.tracker.estimates import estimate, estimate_retry
from graph.tracker.orders import RANGE_SIZE, Work
from graph.tracker.runs import RunList, find_run, run_pages

if TYPE_CHECKING:
    from api.schema.universes import Universe

strawberry.enum(Work, name="TrackerWork", description="`trackerRun`, `trackerReplay` or `trackerReplayContinue`.")

OtherConnection = Annotated[str | None, strawberry.argument(description="If not the one that the run last used.")]


@strawberry.input(description="What a model is to read: a source or a scene.")
class TrackerInput:
    source: ID | None = UNSET
    scene: str | None = omissible("Its id or title.")
    first: int | None = omissible("The first passage or turn to read, counting from 1.")
    last: int | None = omissible("The last.")
    connection: str | None = omissible("Its name. Otherwise the one that the replay last used, or the default.")
    range_size: int | None = omissible(f"For a replay of messages with no times: how many a range ({RANGE_SIZE}).")
    time_zone: str | None = omissible("For a replay of messages with times: where its days are counted (UTC).")


@strawberry.type
class TrackerQueries:
    @strawberry.field(description="The default one, if it is set, and then the saved ones by name. Keepers only.")
    async def model_connections(self, info: Info) -> list[ModelConnection]:
        return list(map(ModelConnection.of, await info.context.read(list_connections, info.context.viewer)))


@strawberry.type
class TrackerFields:
    @strawberry.field(description="Of a replay, it counts all the ranges that are left. Calls no model. Keepers only.")
    async def tracker_estimate(self, info: Info, input: TrackerInput, work: Work = Work.RUN) -> TrackerEstimate:
        asked = (info.context.viewer, cast("Universe", self).id, as_sent(input))
        return TrackerEstimate.of(await info.context.read(estimate, *asked, work))

    @strawberry.field(description="Of `trackerRunRetry`. Calls no model. Keepers only.")
    async def tracker_retry_estimate(self, info: Info, run: ID, connection: OtherConnection = UNSET) -> TrackerEstimate:
        asked = (info.context.viewer, cast("Universe", self).id, run, as_sent(connection))
        return TrackerEstimate.of(await info.context.read(estimate_retry, *asked))

    @strawberry.field(description="Keepers only.")
    async def tracker_run(self, info: Info, id: ID) -> TrackerRun | None:
        found = await info.context.read(find_run, info.context.viewer, cast("Universe", self).id, id)
        return TrackerRun.of(found) if found else None

    @strawberry.field(description="Newest first, and so a replay's last range first. Keepers only.")
    async def tracker_runs(
        self,
        info: Info,
        source: Annotated[ID | None, strawberry.argument(description="The id of a source or a scene.")] = UNSET,
        is_replay: bool | None = UNSET,
        first: First = 50,
        after: After = UNSET,
    ) -> Connection[TrackerRun]:
        wanted = RunList(info.context.viewer, str(cast("Universe", self).id), as_sent(source), as_sent(is_replay))
        return await counted_list(info, run_pages, (wanted,), page_of(first, after, int, int), TrackerRun.of)
