"""What was proposed from a scene: the changes and the claims that cite its turns. Keepers only."""

from collections.abc import Sequence
from dataclasses import dataclass

from cypher.statements import statement
from graph.access.viewer import Viewer
from graph.canon.claim_reads import Viewed, claims_by_id
from graph.canon.view import View
from graph.errors import ForbiddenError
from graph.gate.models import Change, Review
from graph.gate.preview import Preview
from graph.gate.review_reads import ViewedChange
from graph.gate.staleness import stale_problems
from graph.paging import Page, Slice, counted_pages
from graph.store.database import Database, Row

_CLAIM_PAGE = statement("queries/stories/claim_page")
_CHANGE_PAGE = statement("queries/stories/change_page")


@dataclass(frozen=True)
class Proposals:
    viewer: Viewer
    view: View
    scene: str
    status: str | None = None

    def __post_init__(self) -> None:
        self.viewer.must_keep("see what was proposed from a scene")
        if not self.view.sees_all:
            raise ForbiddenError("No character knows what was proposed from a scene. Ask without knownTo.")

    def ask(self) -> Row:
        return self.view.ask(scene=self.scene, status=self.status)


@dataclass(frozen=True)
class Proposed:
    review: Review
    viewed: ViewedChange

    @classmethod
    def of(cls, row: Row) -> "Proposed":
        change = Change.from_row(row["change"])
        return cls(
            Review.from_row(row["review"]), ViewedChange(change, change.input, Preview.from_json(change.preview))
        )


def citing_claims(database: Database, asks: Sequence[tuple[Proposals, Page]]) -> list[tuple[Slice[Viewed], int]]:
    questions = [(wanted.ask(), page) for wanted, page in asks]
    pages = counted_pages(database, _CLAIM_PAGE, questions, lambda row: str(row["uid"]))
    ids = [[(wanted.view, uid) for uid in page.items] for (wanted, _), (page, _) in zip(asks, pages, strict=True)]
    every = [each for some in ids for each in some]
    claims = {ask: claim for ask, claim in zip(every, claims_by_id(database, every), strict=True) if claim}
    return [
        (Slice([claims[each] for each in some], page.places, page.has_next), total)
        for some, (page, total) in zip(ids, pages, strict=True)
    ]


def citing_changes(database: Database, asks: Sequence[tuple[Proposals, Page]]) -> list[tuple[Slice[Proposed], int]]:
    pages = counted_pages(database, _CHANGE_PAGE, [(wanted.ask(), page) for wanted, page in asks], Proposed.of)
    shown = [(each, ask[0].view.head) for ask, (page, _) in zip(asks, pages, strict=True) for each in page.items]
    stale = stale_problems(database, [(each.review, each.viewed.change, head) for each, head in shown])
    for (each, _), problem in zip(shown, stale, strict=True):
        each.viewed.preview.problems += [problem] if problem else []
    return pages
