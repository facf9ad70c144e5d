"""The Tracker's runs, and what they cost."""

from dataclasses import fields
from datetime import datetime

import strawberry

from api.context import Info
from api.schema.model_connections import ModelConnection
from api.schema.reviews import Review
from graph.connections.models import Metered
from graph.tracker import models
from graph.tracker.estimates import Estimate
from graph.tracker.runs import ViewedRun, windows_of_runs
from nlp.llm.usage import Usage

strawberry.enum(
    models.RunStatus,
    name="TrackerRunStatus",
    description="STAGED: not begun. INTERRUPTED: its process ended. That and FAILED can be retried. NO_CHANGE: it "
    "found nothing new. IN_REVIEW, COMMITTED and DISCARDED follow its review; one given up unread is DISCARDED too.",
)


@strawberry.type(description="What some calls to a model take.")
class ModelUsage:
    calls: int
    backoffs: int = strawberry.field(description="Requests that a busy endpoint turned away, and that were sent again.")
    input_tokens: int
    output_tokens: int
    cost: float | None = strawberry.field(description="Null if the connection has no prices.")

    @classmethod
    def of(cls, counted: Usage | Metered, cost: float | None) -> "ModelUsage":
        return cls(cost=cost, **{each.name: getattr(counted, each.name) for each in fields(Usage)})


@strawberry.type(description="What reading would take. Tokens are estimated from the length of the text.")
class TrackerEstimate:
    connection: ModelConnection
    ranges: int = strawberry.field(description="Of a replay, those that are left. Otherwise 1.")
    passages: int = strawberry.field(description="Passages or turns.")
    windows: int
    likely: ModelUsage = strawberry.field(description="With no repair, and replies half as long as their text.")
    most: ModelUsage = strawberry.field(description="With both repairs for every window, and every limit reached.")

    @classmethod
    def of(cls, estimate: Estimate) -> "TrackerEstimate":
        connection, likely, most = estimate.connection, estimate.forecast.likely, estimate.forecast.most
        return cls(
            connection=ModelConnection.of(connection),
            likely=ModelUsage.of(likely, connection.cost(likely)),
            most=ModelUsage.of(most, connection.cost(most)),
            **{name: getattr(estimate, name) for name in ("ranges", "passages", "windows")},
        )


@strawberry.type(description="A stretch of text that was sent to a model.")
class TrackerWindow:
    locator: str
    connection: str | None
    model: str | None
    usage: ModelUsage
    finding_count: int = strawberry.field(description="The items of the answer that passed.")
    dropped: list[str] = strawberry.field(description="Those that did not, even after a repair, with the reasons.")
    error: str | None = strawberry.field(description="Why it is unread, if it is.")

    @classmethod
    def of(cls, window: models.TrackerWindow) -> "TrackerWindow":
        copied = ("locator", "connection", "model", "finding_count", "dropped", "error")
        return cls(usage=ModelUsage.of(window, window.cost), **{name: getattr(window, name) for name in copied})


_COPIED = (
    *("title", "is_replay", "connection", "model", "author", "created_at", "attempts", "errors"),
    *("passage_count", "window_count", "windows_read", "dropped_count"),
)


@strawberry.type(description="A model's reading of a source or a scene, or of one range of a replay.")
class TrackerRun:
    universe: strawberry.Private[str]
    id: strawberry.ID
    title: str
    source: strawberry.ID = strawberry.field(description="The id of the source or the scene.")
    is_replay: bool
    status: models.RunStatus
    connection: str | None = strawberry.field(description="The name of the one that it last used.")
    model: str | None
    author: str
    created_at: datetime
    attempts: int
    passage_count: int
    window_count: int = strawberry.field(description="0 until it is begun.")
    windows_read: int
    dropped_count: int = strawberry.field(description="Items that the model gave and that were not proposed.")
    usage: ModelUsage = strawberry.field(description="Of all attempts.")
    errors: list[str] = strawberry.field(description="The last 20 of any attempt, oldest first.")
    reviews: list[Review]

    @classmethod
    def of(cls, viewed: ViewedRun) -> "TrackerRun":
        run = viewed.run
        return cls(
            universe=run.universe,
            id=strawberry.ID(run.uid),
            source=strawberry.ID(run.source),
            status=viewed.status,
            usage=ModelUsage.of(run, run.cost),
            reviews=list(map(Review.of, viewed.reviews)),
            **{name: getattr(run, name) for name in _COPIED},
        )

    @strawberry.field(description="Those that were read, and those that failed in the last attempt, in order.")
    async def windows(self, info: Info) -> list[TrackerWindow]:
        return list(map(TrackerWindow.of, await info.context.load(windows_of_runs, (self.universe, str(self.id)))))
