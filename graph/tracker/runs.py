"""Reads runs, each with the status that it has now. All are for keepers only."""

from collections.abc import Sequence
from dataclasses import dataclass

from cypher.statements import statement
from graph.access.viewer import ADMIN, Viewer
from graph.errors import ErrorCode, quoted, refusal
from graph.gate.models import Review, ReviewStatus
from graph.gate.review_reads import find_reviews
from graph.paging import Page, Slice, counted_pages
from graph.store.database import Database, Store
from graph.tracker.models import RunStatus, TrackerRun, TrackerWindow

_RUN = statement("queries/tracker/run")
_OF_SOURCE = statement("queries/tracker/runs_of_source")
_PAGE = statement("queries/tracker/run_page")
_WINDOWS = statement("queries/tracker/windows")
_JOBS = statement("queries/universes/jobs")


@dataclass(frozen=True)
class ViewedRun:
    run: TrackerRun
    status: RunStatus
    reviews: list[Review]


@dataclass(frozen=True)
class RunList:
    viewer: Viewer
    universe: str
    source: str | None = None
    is_replay: bool | None = None


def viewed_runs(store: Store, runs: Sequence[TrackerRun]) -> list[ViewedRun]:
    uids = [uid for run in runs for uid in run.reviews]
    reviews = dict(zip(uids, find_reviews(store, [(ADMIN, uid) for uid in uids]), strict=True))
    is_any_running = any(run.status == RunStatus.RUNNING for run in runs)
    # Only a cluster's writer knows the jobs.
    alive = {row["job"] for row in store.write(lambda each: each.run(_JOBS))} if is_any_running else set()

    def viewed(run: TrackerRun) -> ViewedRun:
        its = [each for uid in run.reviews if (each := reviews[uid]) and each.universe == run.universe]
        status = RunStatus(run.status)
        if status is RunStatus.RUNNING and run.worker not in alive:
            status = RunStatus.INTERRUPTED
        elif status is RunStatus.IN_REVIEW and all(each.status != ReviewStatus.OPEN for each in its):
            # A review that is gone was discarded, and then pruned.
            is_committed = any(each.commits or each.status == ReviewStatus.COMMITTED for each in its)
            status = RunStatus.COMMITTED if is_committed else RunStatus.DISCARDED
        return ViewedRun(run, status, its)

    return list(map(viewed, runs))


def find_run(store: Store, viewer: Viewer, universe: str, uid: str) -> ViewedRun | None:
    viewer.must_keep("see the Tracker's runs")
    rows = store.run(_RUN, universe=universe, uid=uid[:1_000])
    return next(iter(viewed_runs(store, [TrackerRun.from_row(row["run"]) for row in rows])), None)


def require_run(store: Store, viewer: Viewer, universe: str, uid: str) -> ViewedRun:
    if found := find_run(store, viewer, universe, uid):
        return found
    raise refusal(ErrorCode.NOT_FOUND, f"No Tracker run in this universe has the id {quoted(uid)}.", "run")


def runs_of(database: Database, universe: str, source: str) -> list[TrackerRun]:
    return [TrackerRun.from_row(row["run"]) for row in database.run(_OF_SOURCE, universe=universe, source=source)]


def run_pages(store: Store, asks: Sequence[tuple[RunList, Page]]) -> list[tuple[Slice[ViewedRun], int]]:
    for wanted, _ in asks:
        wanted.viewer.must_keep("see the Tracker's runs")
    questions = [
        ({"universe": each.universe, "source": each.source, "is_replay": each.is_replay}, page) for each, page in asks
    ]
    pages = counted_pages(store, _PAGE, questions, TrackerRun.from_row)
    viewed = iter(viewed_runs(store, [run for page, _ in pages for run in page.items]))
    return [(Slice([next(viewed) for _ in page.items], page.places, page.has_next), total) for page, total in pages]


def windows_of_runs(database: Database, asks: Sequence[tuple[str, str]]) -> list[list[TrackerWindow]]:
    """Each ask is a universe and a run that the viewer was given."""
    answers = database.ask(_WINDOWS, [{"universe": universe, "run": run} for universe, run in asks])
    return [[TrackerWindow.from_row(row["window"]) for row in rows] for rows in answers]
