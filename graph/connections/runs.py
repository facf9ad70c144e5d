"""The log of a universe's calls to models, for its keepers."""

from collections.abc import Sequence
from typing import NewType

from cypher.statements import statement
from graph.access.viewer import Viewer
from graph.connections.models import ModelRun
from graph.paging import END, Page, Slice, rows_for
from graph.store.database import Database

_PAGE = statement("queries/connections/runs")
_COUNT = statement("queries/connections/run_count")

# The id of a universe whose log may be read.
RunLog = NewType("RunLog", str)


def run_log(viewer: Viewer, universe: str) -> RunLog:
    viewer.must_keep("see what models were asked for")
    return RunLog(universe)


def model_run_pages(database: Database, asks: Sequence[tuple[RunLog, Page]]) -> list[Slice[ModelRun]]:
    questions = [{"universe": log, "after": page.after or (END, "")} for log, page in asks]
    answers = database.ask(_PAGE, questions, rows=rows_for(page for _, page in asks))
    return [
        Slice.of(rows, page, lambda row: ModelRun.from_row(row["run"]))
        for (_, page), rows in zip(asks, answers, strict=True)
    ]


def model_run_counts(database: Database, logs: Sequence[RunLog]) -> list[int]:
    return [row["total"] for (row,) in database.ask(_COUNT, [{"universe": log} for log in logs])]
