"""Whether what a staged change touches has changed since it was staged."""

from collections.abc import Sequence

from cypher.statements import statement
from graph.errors import ErrorCode, Problem
from graph.gate.models import Change, ChangeStatus, Review, ReviewStatus
from graph.store.database import Database

_CHANGED_SINCE = statement("queries/reviews/changed_since")

_CAUSES = {
    "slot": (ErrorCode.STALE, "changed the value that this would replace"),
    "record": (ErrorCode.STALE, "changed what this would alter"),
    "name": (ErrorCode.STALE, "gave or took a name that this would give"),
    "about": (ErrorCode.STALE, "changed what is said of an entity that this takes whole"),
    "entity": (ErrorCode.UNKNOWN_ENTITY, "removed an entity that this mentions"),
}


def stale_problems(database: Database, asks: Sequence[tuple[Review, Change, int]]) -> list[Problem | None]:
    """For each change, why it is stale at a head, if it is. A review's own commits do not count."""
    wanted = {
        (review.universe, tuple(review.commits), change.basis, head, touch): None
        for review, change, head in asks
        if _may_be_stale(review, change, head) and not review.is_rollback
        for touch in change.touches
    }
    questions = [
        {"universe": universe, "own": own, "basis": basis, "head": head, **dict([touch.split(":", 1)])}
        for universe, own, basis, head, touch in wanted
    ]
    changed = {
        key: rows[0]["commit"]
        for key, rows in zip(wanted, database.ask(_CHANGED_SINCE, questions), strict=True)
        if rows
    }

    def problem(review: Review, change: Change, head: int) -> Problem | None:
        if not _may_be_stale(review, change, head):
            return None
        if review.is_rollback:
            return moved_on(change.basis, head)
        for touch in change.touches:
            if commit := changed.get((review.universe, tuple(review.commits), change.basis, head, touch)):
                code, cause = _CAUSES[touch.partition(":")[0]]
                if review.undo_end is not None:
                    return Problem(ErrorCode.CONFLICT, f"Commit {commit} {cause}.")
                return Problem(code, f"Commit {commit} {cause}. Refresh the review, or edit or reject the change.")
        return None

    return [problem(*ask) for ask in asks]


def moved_on(expected: int, head: int) -> Problem:
    return Problem(ErrorCode.STALE, f"The newest commit is {head}, not {expected}.")


def _may_be_stale(review: Review, change: Change, head: int) -> bool:
    is_open = (review.status, change.status) == (ReviewStatus.OPEN, ChangeStatus.OPEN)
    return is_open and head - change.basis > sum(change.basis < commit <= head for commit in review.commits)
