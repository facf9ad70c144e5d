"""Reads sources and passages. One that the view may not read answers as an absent one."""

from collections.abc import Sequence
from dataclasses import dataclass

from cypher.statements import statement
from graph.canon.audience import Audience
from graph.canon.claims import Claim
from graph.canon.view import View
from graph.evidence.models import Passage, Source
from graph.paging import Page, Slice, rows_for
from graph.store.database import Database, Row
from graph.stories.models import TURN, Turn

_SOURCE = statement("queries/sources/by_id")
_SOURCE_PAGE = statement("queries/sources/page")
_PASSAGE = statement("queries/sources/passage")
_PASSAGE_PAGE = statement("queries/sources/passage_page")
_TURN = statement("queries/stories/turn")


@dataclass(frozen=True)
class ViewedSource:
    source: Source
    audience: Audience

    @classmethod
    def of(cls, view: View, row: Row) -> "ViewedSource":
        readers = (uid for uid in row["audience"]["known_to"] if view.sees_all or uid in view.knowers)
        return cls(Source.from_row(row["source"]), Audience(row["audience"]["secret"], frozenset(readers)))


def sources_by_id(database: Database, asks: Sequence[tuple[View, str]]) -> list[ViewedSource | None]:
    answers = database.ask(_SOURCE, [view.ask(uid=uid) for view, uid in asks])
    return [ViewedSource.of(view, rows[0]) if rows else None for (view, _), rows in zip(asks, answers, strict=True)]


@dataclass(frozen=True)
class SourceList:
    view: View
    removed: bool = False
    title_contains: str = ""


def source_pages(database: Database, asks: Sequence[tuple[SourceList, Page]]) -> list[tuple[Slice[ViewedSource], int]]:
    questions = [
        each.view.ask(removed=each.removed, words=each.title_contains, after=page.after) for each, page in asks
    ]
    answers = database.ask(_SOURCE_PAGE, questions, rows=rows_for(page for _, page in asks))

    def sliced(wanted: SourceList, page: Page, rows: list[Row]) -> Slice[ViewedSource]:
        return Slice.of(rows, page, lambda each: ViewedSource.of(wanted.view, each["node"]))

    return [(sliced(*ask, row["rows"]), row["total"]) for ask, (row,) in zip(asks, answers, strict=True)]


def passages_by_id(database: Database, asks: Sequence[tuple[View, str]]) -> list[Passage | None]:
    """The id of a turn gives that `Turn`, if the view knows its scene."""
    found = zip(asks, _passages(database, asks), strict=True)
    return [None if each and each.withdrawn and not view.sees_all else each for (view, _), each in found]


def citations(database: Database, asks: Sequence[tuple[View, str, str]]) -> list[tuple[Passage, str] | None]:
    """Where each passage's quotation stands today, and in what words: an edit of its file may have carried it on."""
    cited = zip(asks, _passages(database, [ask[:2] for ask in asks]), strict=True)
    places = [(view, each, ((each and each.carried) or {}).get(quote), quote) for (view, _, quote), each in cited]
    onward = iter(passages_by_id(database, [(view, carried[0]) for view, _, carried, _ in places if carried]))
    found = []
    for view, passage, carried, quote in places:
        if carried:
            passage, quote = next(onward), carried[1]
        found.append((passage, quote) if passage and (view.sees_all or not passage.withdrawn) else None)
    return found


def still_said(database: Database, view: View, source: str, claims: Sequence[Claim]) -> list[Claim]:
    """Those of the claims that a source bears out today. An edit may have cut their words, or made them GM-only."""
    asks = [(view, *cited) for claim in claims for cited in zip(claim.passages, claim.quotes, strict=True)]
    places = zip(asks, citations(database, asks), strict=True)
    borne = {ask[1:] for ask, place in places if place and place[0].source == source and not place[0].withdrawn}
    return [claim for claim in claims if not borne.isdisjoint(zip(claim.passages, claim.quotes, strict=True))]


def _passages(database: Database, asks: Sequence[tuple[View, str]]) -> list[Passage | None]:
    questions = [(_TURN if uid.startswith(TURN) else _PASSAGE, view.ask(uid=uid)) for view, uid in asks]
    return [
        (Turn if query is _TURN else Passage).from_row(rows[0]["passage"]) if rows else None
        for (query, _), rows in zip(questions, database.ask_each(questions), strict=True)
    ]


def passage_pages(database: Database, asks: Sequence[tuple[View, str, Page]]) -> list[Slice[Passage]]:
    questions = [view.ask(source=source, after=(page.after or [-1])[0]) for view, source, page in asks]
    answers = database.ask(_PASSAGE_PAGE, questions, rows=rows_for(ask[2] for ask in asks))
    return [
        Slice.of(rows, ask[2], lambda row: Passage.from_row(row["passage"]))
        for ask, rows in zip(asks, answers, strict=True)
    ]
