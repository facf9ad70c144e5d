"""Reads claims, each with the status that it has in the view."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import partial
from typing import Any

from cypher.statements import Statement, statement
from graph.canon.claims import Claim
from graph.canon.records import Ending
from graph.canon.view import View
from graph.canon.vocabulary import SYMMETRIC
from graph.paging import END, Page, Slice, rows_for
from graph.store.database import Database, Row
from graph.time.times import Time, time_of

_BY_ID = statement("queries/claims/by_id")
_PAGE_NEWEST = statement("queries/claims/page_newest")
_PAGE_ABOUT = statement("queries/claims/page_about")
_PAGE_SORTED = statement("queries/claims/page_sorted")
_COUNT = statement("queries/claims/count")
_LAST_IN_SLOT = statement("queries/claims/last_in_slot")
_LAST_HEARD_IN_SLOT = statement("queries/claims/last_heard_in_slot")
_BEFORE_IN_SLOT = statement("queries/claims/before_in_slot")
_PAGE_OF_SLOT = statement("queries/claims/page_of_slot")
_COUNT_IN_SLOT = statement("queries/claims/count_in_slot")
_ENDING = statement("queries/claims/ending")
_SUCCESSOR = statement("queries/claims/successor")


class ClaimStatus(StrEnum):
    CURRENT = "CURRENT"
    PAST = "PAST"
    FUTURE = "FUTURE"
    RETCONNED = "RETCONNED"


class Direction(StrEnum):
    OUT = "OUT"
    IN = "IN"
    BOTH = "BOTH"


class ClaimOrder(StrEnum):
    NEWEST = "NEWEST"
    OLDEST = "OLDEST"
    IMPORTANCE = "IMPORTANCE"
    CONFIDENCE = "CONFIDENCE"
    WEIGHT = "WEIGHT"

    @property
    def measure(self) -> str | None:
        return None if self in (ClaimOrder.NEWEST, ClaimOrder.OLDEST) else self.lower()

    @property
    def place(self) -> tuple[type, ...]:
        return (float, int) if self.measure else (int,)


@dataclass(frozen=True)
class Viewed:
    claim: Claim
    status: ClaimStatus

    @classmethod
    def of(cls, view: View, row: Row) -> "Viewed":
        return cls(view.record(Claim, row["claim"]), ClaimStatus(row["status"]))


@dataclass(frozen=True)
class ClaimList:
    """Which of a view's claims, in what order."""

    view: View
    entity: str | None = None
    kinds: tuple[str, ...] | None = None
    statuses: tuple[str, ...] = (ClaimStatus.CURRENT,)
    order: ClaimOrder = ClaimOrder.NEWEST
    authority: str | None = None
    secret: bool | None = None
    domain: str | None = None
    type: str | None = None
    direction: Direction = Direction.BOTH
    own: bool | None = None

    def ask(self, **more: Any) -> Row:
        return self.view.ask(
            entity=self.entity,
            kinds=self.kinds,
            statuses=self.statuses,
            authority=self.authority,
            secret=self.secret,
            domain=self.domain,
            own=self.own,
            type=self.type,
            end={Direction.OUT: "subject", Direction.IN: "object"}.get(self.direction),
            symmetric=sorted(SYMMETRIC),
            measure=self.order.measure,
            **more,
        )

    @property
    def statement(self) -> Statement:
        if self.order is not ClaimOrder.NEWEST:
            return _PAGE_SORTED
        return _PAGE_ABOUT if self.entity else _PAGE_NEWEST


def claims_by_id(database: Database, asks: Sequence[tuple[View, str]]) -> list[Viewed | None]:
    answers = database.ask(_BY_ID, [view.ask(uid=uid) for view, uid in asks])
    return [Viewed.of(view, rows[0]) if rows else None for (view, _), rows in zip(asks, answers, strict=True)]


def claim_pages(database: Database, asks: Sequence[tuple[ClaimList, Page]]) -> list[Slice[Viewed]]:
    questions = [
        (wanted.statement, wanted.ask(after=page.after, before=(page.after or [END])[0])) for wanted, page in asks
    ]
    answers = database.ask_each(questions, rows=rows_for(page for _, page in asks))

    def sliced(wanted: ClaimList, page: Page, rows: list[Row]) -> Slice[Viewed]:
        return Slice.of(rows, page, lambda row: Viewed.of(wanted.view, row))

    return [sliced(*ask, rows) for ask, rows in zip(asks, answers, strict=True)]


def claim_counts(database: Database, asks: Sequence[ClaimList]) -> list[int]:
    return [rows[0]["total"] for rows in database.ask(_COUNT, [wanted.ask() for wanted in asks])]


def last_in_slots(database: Database, asks: Sequence[tuple[View, str]]) -> list[Viewed | None]:
    """The claim that holds each slot at the view's time, or that last held it and has ended."""
    questions = [(_LAST_IN_SLOT if view.sees_all else _LAST_HEARD_IN_SLOT, view.ask(slot=slot)) for view, slot in asks]
    answers = database.ask_each(questions)
    return [Viewed.of(ask[0], rows[0]) if rows else None for ask, rows in zip(asks, answers, strict=True)]


def claims_before(database: Database, asks: Sequence[tuple[View, str, str]]) -> list[Viewed | None]:
    """In each slot, the claim before the one with a sequence."""
    answers = database.ask(_BEFORE_IN_SLOT, [view.ask(slot=slot, below=below) for view, slot, below in asks])
    return [Viewed.of(ask[0], rows[0]) if rows else None for ask, rows in zip(asks, answers, strict=True)]


def slot_pages(database: Database, asks: Sequence[tuple[tuple[View, str], Page]]) -> list[Slice[Viewed]]:
    """All that has held each slot, last first."""
    questions = [view.ask(slot=slot, below=(page.after or ["2"])[0]) for (view, slot), page in asks]
    answers = database.ask(_PAGE_OF_SLOT, questions, rows=rows_for(page for _, page in asks))
    return [
        Slice.of(rows, page, partial(Viewed.of, view)) for ((view, _), page), rows in zip(asks, answers, strict=True)
    ]


def slot_counts(database: Database, asks: Sequence[tuple[View, str]]) -> list[int]:
    return [rows[0]["total"] for rows in database.ask(_COUNT_IN_SLOT, [view.ask(slot=slot) for view, slot in asks])]


def end_dates(database: Database, asks: Sequence[tuple[View, str]]) -> list[Time | None]:
    """When each claim stops holding, as far as the view knows. None too if what stops it has no date."""
    answers = database.ask(_SUCCESSOR, [view.ask(uid=uid) for view, uid in asks])
    return [time_of(rows[0]["moment"], rows[0]["precision"]) if rows else None for rows in answers]


def endings_of(database: Database, asks: Sequence[tuple[View, str]]) -> list[Ending | None]:
    answers = database.ask(_ENDING, [view.ask(uid=uid) for view, uid in asks])
    return [
        view.record(Ending, rows[0]["ending"]) if rows else None for (view, _), rows in zip(asks, answers, strict=True)
    ]
