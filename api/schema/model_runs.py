"""What language models were asked for, beside the Tracker's runs."""

from datetime import datetime
from typing import TYPE_CHECKING, cast

import strawberry
from strawberry import UNSET

from api.context import Info
from api.schema.connections import After, Connection, First, long_list, page_of
from api.schema.tracker_runs import ModelUsage
from graph.connections import models
from graph.connections.runs import model_run_counts, model_run_pages, run_log

if TYPE_CHECKING:
    from api.schema.universes import Universe

strawberry.enum(models.Purpose, name="ModelPurpose", description="What a language model was asked for.")


@strawberry.type(description="The calls to a language model that one request made. No prompt or reply is kept.")
class ModelRun:
    id: strawberry.ID
    purpose: models.Purpose
    author: str
    created_at: datetime
    connection: str = strawberry.field(description="Its name at the time.")
    model: str
    usage: ModelUsage
    seconds: float | None = strawberry.field(description="Null while it runs, and if its process ended first.")
    error: str | None

    @classmethod
    def of(cls, run: models.ModelRun) -> "ModelRun":
        copied = ("author", "created_at", "connection", "model", "seconds", "error")
        return cls(
            id=strawberry.ID(run.uid),
            purpose=models.Purpose(run.purpose),
            usage=ModelUsage.of(run, run.cost),
            **{name: getattr(run, name) for name in copied},
        )


@strawberry.type
class ModelRunFields:
    @strawberry.field(description="Newest first. The Tracker's are in `trackerRuns`. Keepers only.")
    def model_runs(self, info: Info, first: First = 50, after: After = UNSET) -> Connection[ModelRun]:
        log = run_log(info.context.viewer, str(cast("Universe", self).id))
        return long_list(info, log, page_of(first, after, int, str), model_run_pages, model_run_counts, ModelRun.of)
