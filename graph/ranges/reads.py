"""Reads sealed ranges. Whoever knows a scene knows its ranges and their summaries."""

from dataclasses import dataclass

from cypher.statements import statement
from graph.canon.view import View
from graph.errors import ErrorCode, quoted, refusal
from graph.ranges.models import SealedRange, Summary
from graph.store.database import Database, Row

_OF_STORY = statement("queries/ranges/of_story")
_BY_ID = statement("queries/ranges/by_id")
_WAITING = statement("queries/ranges/waiting")

EVERY_RANGE = 1_000_000


@dataclass(frozen=True)
class ViewedRange:
    sealed: SealedRange
    # Newest first, each superseding the next.
    summaries: list[Summary]

    @classmethod
    def of(cls, row: Row) -> "ViewedRange":
        return cls(SealedRange.from_row(row["sealed"]), [Summary.from_row(each) for each in row["summaries"]])

    @property
    def summary(self) -> Summary | None:
        return self.summaries[0] if self.summaries else None


def last_ranges(
    database: Database, view: View, story: str, most: int, scene: str | None = None, *, waiting: bool = False
) -> list[ViewedRange]:
    """Of a story that the view was given, oldest first."""
    rows = database.run(_OF_STORY, ask=view.ask(story=story, scene=scene, waiting=waiting), rows=most)
    return [ViewedRange.of(row) for row in reversed(rows)]


def require_range(database: Database, universe: str, uid: str) -> ViewedRange:
    """For a keeper."""
    for row in database.run(_BY_ID, universe=universe, uid=uid[:200]):
        return ViewedRange.of(row)
    raise refusal(ErrorCode.NOT_FOUND, f"No sealed range in this universe has the id {quoted(uid)}.", "range")


def stories_waiting(database: Database) -> list[tuple[str, str]]:
    """Each as its universe's id and its own."""
    return [(row["universe"], row["story"]) for row in database.run(_WAITING)]
