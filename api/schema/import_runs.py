"""Imports under way."""

from datetime import datetime
from typing import TYPE_CHECKING, Annotated, cast

import strawberry

from api.context import Info
from graph.imports import runs

if TYPE_CHECKING:
    from api.schema.universes import Universe

strawberry.enum(runs.RunStatus, name="ImportRunStatus", description="Whether an import is over, and how it ended.")

RunId = Annotated[strawberry.ID, strawberry.argument(description="The key that the client gave its import.")]
_COPIED = ("stage", "done", "total", "error", "started_at", "updated_at")


@strawberry.type(description="Where an import has got to. It is at most a second behind, and is kept for a day.")
class ImportRun:
    id: strawberry.ID
    status: runs.RunStatus
    stage: str
    done: int = strawberry.field(description="Steps of this stage.")
    total: int | None = strawberry.field(description="Null where it is not known.")
    error: str | None = strawberry.field(description="Why it failed.")
    started_at: datetime
    updated_at: datetime

    @classmethod
    def of(cls, run: runs.ImportRun) -> "ImportRun":
        copied = {name: getattr(run, name) for name in _COPIED}
        return cls(id=strawberry.ID(run.uid), status=runs.RunStatus(run.status), **copied)


@strawberry.type
class ImportRunFields:
    @strawberry.field(description="Null until the import has begun. Keepers only.")
    async def import_run(self, info: Info, id: RunId) -> ImportRun | None:
        run = await info.context.read(runs.find_run, info.context.viewer, cast("Universe", self).id, id)
        return ImportRun.of(run) if run else None
