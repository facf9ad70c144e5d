"""Reads commits: a universe's, and those that changed one entity or claim."""

from collections.abc import Sequence

from cypher.statements import statement
from graph.access.viewer import Viewer
from graph.canon.view import View
from graph.errors import ForbiddenError
from graph.gate.models import Commit
from graph.paging import END, Page, Slice, counted_pages, rows_for
from graph.store.database import Database

_BY_NUMBER = statement("queries/history/commit")
_PAGE = statement("queries/history/commit_page")
_OF_CLAIM = statement("queries/history/of_claim")
_OF_ENTITY = statement("queries/history/of_entity")


def must_see_history(viewer: Viewer, view: View) -> None:
    """Messages, and which commit changed what, would tell of secrets."""
    viewer.must_keep("read history")
    if not view.sees_all:
        raise ForbiddenError("History is not part of a character's view. Leave out knownTo and publicOnly.")


def commits_by_number(database: Database, asks: Sequence[tuple[str, int]]) -> list[Commit | None]:
    answers = database.ask(_BY_NUMBER, [{"universe": universe, "number": number} for universe, number in asks])
    return [Commit.from_row(rows[0]["commit"]) if rows else None for rows in answers]


def visible_commits(database: Database, asks: Sequence[tuple[Viewer, View, int]]) -> list[Commit | None]:
    for viewer, view, _ in asks:
        must_see_history(viewer, view)
    return commits_by_number(
        database, [(view.universe, number if number <= view.head else 0) for _, view, number in asks]
    )


def commit_pages(database: Database, asks: Sequence[tuple[Viewer, View, Page]]) -> list[tuple[Slice[Commit], int]]:
    """Newest first. Numbers have no gaps, so the head is also the count."""
    for viewer, view, _ in asks:
        must_see_history(viewer, view)
    questions = [view.ask(before=(page.after or [END])[0]) for _, view, page in asks]
    answers = database.ask(_PAGE, questions, rows=rows_for(ask[2] for ask in asks))
    return [
        (Slice.of(rows, page, lambda row: Commit.from_row(row["commit"])), view.head)
        for (_, view, page), rows in zip(asks, answers, strict=True)
    ]


def history_pages(
    database: Database, asks: Sequence[tuple[Viewer, View, str, Page]]
) -> list[tuple[Slice[Commit], int]]:
    """The commits that changed an entity or a claim about it, newest first."""
    for viewer, view, _, _ in asks:
        must_see_history(viewer, view)
    questions = [(view.ask(entity=entity), page) for _, view, entity, page in asks]
    return counted_pages(database, _OF_ENTITY, questions, Commit.from_row)


def claim_history_pages(
    database: Database, asks: Sequence[tuple[Viewer, View, str, Page]]
) -> list[tuple[Slice[Commit], int]]:
    for viewer, view, _, _ in asks:
        must_see_history(viewer, view)
    questions = [(view.ask(claim=claim), page) for _, view, claim, page in asks]
    return counted_pages(database, _OF_CLAIM, questions, Commit.from_row)
