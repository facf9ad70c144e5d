"""Reads reviews and their changes. Keepers see every review; anyone else, their own."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from cypher.statements import statement
from graph.access.viewer import Viewer
from graph.gate.models import Change, Review
from graph.gate.preview import Preview
from graph.gate.staleness import stale_problems
from graph.paging import END, Page, Slice, rows_for
from graph.store.database import Database, Row

_BY_ID = statement("queries/reviews/by_id")
_PAGE = statement("queries/reviews/page")
_COUNT = statement("queries/reviews/count")
_UPDATED = statement("queries/reviews/updated")
_CHANGE_PAGE = statement("queries/reviews/change_page")
_CHANGE_COUNT = statement("queries/reviews/change_count")


def _whose(viewer: Viewer) -> str | None:
    return None if viewer.keeps else viewer.token


@dataclass(frozen=True)
class ReviewList:
    viewer: Viewer
    universe: str
    status: str | None = None
    source: str | None = None
    refused: bool = False

    def ask(self, **more: Any) -> Row:
        return {
            "universe": self.universe,
            "proposer": _whose(self.viewer),
            "status": self.status,
            "source": self.source,
            "refused": self.refused,
        } | more


@dataclass(frozen=True)
class ChangeList:
    """The changes of a review that the viewer was given, judged at a head."""

    viewer: Viewer
    review: Review
    head: int
    status: str | None = None

    def ask(self, **more: Any) -> Row:
        return {"review": self.review.uid, "status": self.status} | more


@dataclass(frozen=True)
class ViewedChange:
    change: Change
    input: Any
    preview: Preview


def find_reviews(database: Database, asks: Sequence[tuple[Viewer, str]]) -> list[Review | None]:
    questions = [{"uid": uid, "universe": viewer.universe, "proposer": _whose(viewer)} for viewer, uid in asks]
    return [Review.from_row(rows[0]["review"]) if rows else None for rows in database.ask(_BY_ID, questions)]


def review_pages(database: Database, asks: Sequence[tuple[ReviewList, Page]]) -> list[Slice[Review]]:
    questions = [wanted.ask(before=(page.after or [END])[0]) for wanted, page in asks]
    answers = database.ask(_PAGE, questions, rows=rows_for(page for _, page in asks))
    return [
        Slice.of(rows, ask[1], lambda row: Review.from_row(row["review"]))
        for ask, rows in zip(asks, answers, strict=True)
    ]


def review_counts(database: Database, asks: Sequence[ReviewList]) -> list[int]:
    return [rows[0]["total"] for rows in database.ask(_COUNT, [wanted.ask() for wanted in asks])]


def reviews_updated(database: Database, viewer: Viewer, universe: str, after: int) -> list[Review]:
    """The reviews opened or changed since the universe had a serial, in that order."""
    rows = database.run(_UPDATED, universe=universe, proposer=_whose(viewer), after=after)
    return [Review.from_row(row["review"]) for row in rows]


def change_pages(database: Database, asks: Sequence[tuple[ChangeList, Page]]) -> list[Slice[ViewedChange]]:
    questions = [wanted.ask(after=(page.after or [-1])[0]) for wanted, page in asks]
    answers = database.ask(_CHANGE_PAGE, questions, rows=rows_for(page for _, page in asks))

    def sliced(wanted: ChangeList, page: Page, rows: list[Row]) -> Slice[ViewedChange]:
        return Slice.of(rows, page, lambda row: viewed(wanted.viewer, Change.from_row(row["change"])))

    slices = [sliced(*ask, rows) for ask, rows in zip(asks, answers, strict=True)]
    # That a change went stale could tell of a secret.
    judged = [
        (wanted, each)
        for (wanted, _), its in zip(asks, slices, strict=True)
        if wanted.viewer.sees_all
        for each in its.items
    ]
    stale = stale_problems(database, [(wanted.review, each.change, wanted.head) for wanted, each in judged])
    for (_, each), problem in zip(judged, stale, strict=True):
        each.preview.problems += [problem] if problem else []
    return slices


def change_counts(database: Database, asks: Sequence[ChangeList]) -> list[int]:
    return [rows[0]["total"] for rows in database.ask(_CHANGE_COUNT, [wanted.ask() for wanted in asks])]


def viewed(viewer: Viewer, change: Change) -> ViewedChange:
    shown = {"input": change.input, "preview": change.preview} if viewer.sees_all else change.as_proposed
    return ViewedChange(change, shown["input"], Preview.from_json(shown["preview"]))
