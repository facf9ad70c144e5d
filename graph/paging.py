"""Pages of a list, and the opaque cursors between them."""

import base64
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from pydantic_core import from_json, to_json

from cypher.statements import Statement
from graph.errors import ErrorCode, refusal
from graph.limits import in_force
from graph.store.database import Database, Row

# For reads of our own. What a client may ask for is a setting, and is never less.
LARGEST_PAGE = 500
END = 2**63 - 1

T = TypeVar("T")
Place = tuple[Any, ...]


@dataclass(frozen=True)
class Page:
    """What is asked for: `first` items after a place in the list's order."""

    first: int = 50
    after: Place | None = None

    @classmethod
    def read(cls, first: int, after: str | None, shape: tuple[type, ...]) -> "Page":
        check_size(first)
        return cls(first, None if after is None else _place(after, shape))


@dataclass(frozen=True)
class Slice(Generic[T]):
    items: list[T]
    places: list[Place]
    has_next: bool

    @classmethod
    def of(cls, rows: Sequence[dict[str, Any]], page: Page, item: Callable[[dict[str, Any]], T]) -> "Slice[T]":
        """From rows that each have a `place`, and of which there is one too many if the list goes on."""
        kept = rows[: page.first]
        return cls([item(row) for row in kept], [tuple(row["place"]) for row in kept], len(rows) > page.first)


def check_size(first: int) -> None:
    most = in_force().max_page_size
    if not 0 <= first <= most:
        code, setting = (ErrorCode.INVALID, "") if first < 0 else (ErrorCode.TOO_LARGE, " (CANONRY_MAX_PAGE_SIZE)")
        raise refusal(code, f"first must be between 0 and {most}{setting}, not {first}.", "first")


def rows_for(pages: Iterable[Page]) -> int:
    """How many rows to fetch for each of these pages, so that each knows whether there is a next."""
    return max((page.first for page in pages), default=0) + 1


def cursor(place: Place) -> str:
    return base64.urlsafe_b64encode(to_json(place)).decode()


def _place(after: str, shape: tuple[type, ...]) -> Place:
    try:
        place = tuple(from_json(base64.urlsafe_b64decode(after)))
    except (ValueError, TypeError):
        place = ()
    if tuple(map(type, place)) != shape or any(isinstance(part, int) and abs(part) > END for part in place):
        raise refusal(ErrorCode.INVALID, "after is not a cursor of this list.", "after")
    return place


def counted_pages(
    database: Database, query: Statement, asks: Sequence[tuple[Row, Page]], item: Callable[[Row], T]
) -> list[tuple[Slice[T], int]]:
    """Each page with the length of its list, from a statement that ends in the `counted_page` fragment."""
    questions = [question | {"after": page.after} for question, page in asks]
    answers = database.ask(query, questions, rows=rows_for(page for _, page in asks))
    return [
        (Slice.of(row["rows"], page, lambda each: item(each["node"])), row["total"])
        for (_, page), (row,) in zip(asks, answers, strict=True)
    ]
