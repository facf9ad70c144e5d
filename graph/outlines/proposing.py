"""Takes parts of an outline or a mystery to the gate, and notes in each what it will be in canon."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, TypeVar

from graph.access.viewer import Viewer
from graph.access.views import open_view
from graph.canon.claims import Claim, Worded
from graph.canon.records import Record
from graph.canon.view import View
from graph.errors import ErrorCode, RefusedError, quoted, refusal
from graph.gate.docket import Docket, docket_of
from graph.gate.draft import Draft
from graph.gate.lookups import By
from graph.gate.models import Change, Review, ReviewStatus
from graph.gate.preview import Preview
from graph.gate.review_reads import find_reviews
from graph.gate.staging import stage_review
from graph.outlines.documents import Part, Raw, patched
from graph.outlines.shelves import Saved, Shelf
from graph.store.database import Database, Store, Transaction
from graph.stories.lifecycle import must_not_be_archived
from graph.stories.reads import require_story
from graph.universes.lock import under_lock
from graph.universes.models import Universe
from graph.universes.universes import require_universe
from nlp.names import fold

P = TypeVar("P", bound=Part)


@dataclass(frozen=True)
class Link:
    """That a change comes of a part. If it makes the part's claim, `field` is where the part keeps that id."""

    parts: str
    name: str
    change: Raw
    field: str | None = None


def taken_down(store: Store, viewer: Viewer, shelf: Shelf[Any], universe: str, story: str, ref: str) -> Saved:
    viewer.must_keep(f"propose from {shelf.plural}")
    view = open_view(store, viewer, require_universe(store, viewer, universe))
    its = require_story(store, view, story)
    must_not_be_archived("story", its)
    return Saved(view, its, shelf.require(shelf.of_story(store, viewer, view, its.uid), ref))


def part_called(parts: Iterable[P], name: str, what: str, field: str) -> P:
    key = fold(" ".join(name[:1_000].split()))
    if (found := next((each for each in parts if fold(each.name) == key), None)) is None:
        raise refusal(ErrorCode.NOT_FOUND, f"It has no {what} called {quoted(name)}.", field)
    return found


def propose(
    store: Store, viewer: Viewer, shelf: Shelf[Any], saved: Saved, title: str, links: Sequence[Link]
) -> Review | None:
    """The review and the notes are saved together. There is no review if canon already says it all."""
    view, node = saved.view, saved.node
    docket = stage_review(store, viewer, view.universe, title, [each.change for each in links])
    previews, raw = [Preview.from_json(each.preview) for each in docket.changes], node.document
    is_news = any(each.effect_count or each.problems for each in previews)
    for link, change, preview in zip(links, docket.changes, previews, strict=True):
        notes = {"name": link.name, "review": docket.review.uid if is_news else None}
        if link.field and preview.problems:
            raise RefusedError(preview.problems)
        if link.field:
            notes[link.field] = next(iter(_opened(change)), None) or _already_said(store, view, docket, link.change)
        raw = patched(raw, {link.parts: [notes]}, (), shelf.document.PARTS)

    def save(transaction: Transaction, universe: Universe) -> None:
        shelf.must_be_at(shelf.require(shelf.of_story(transaction, viewer, view, node.story), node.uid), node.revision)
        if is_news:
            docket.save(transaction, universe)
        shelf.put(transaction, node, raw)

    under_lock(store, view.universe, save)
    return docket.review if is_news else None


def _opened(change: Change) -> dict[str, str]:
    """The gists of the claims that it would open or amend, by their ids."""
    effects = Preview.from_json(change.preview).effects
    return {after.uid: after.gist for _, after in effects if isinstance(after, Claim)}


def _already_said(database: Database, view: View, docket: Docket, change: Mapping[str, Any]) -> str | None:
    given = change["addClaim"]
    said = Record.CLASSES[given["kind"]](text=given["text"], involves=given["involves"])
    assert isinstance(said, Worded)
    said.derive()
    staged = (uid for each in docket.changes for uid, gist in _opened(each).items() if gist == said.gist)
    stored = sorted(Draft(database, view).find(Claim, By.GIST, said.gist), key=lambda each: -each.order)
    return next(staged, None) or next((each.uid for each in stored if not each.retconned), None)


def waiting(database: Database, viewer: Viewer, view: View, reviews: Iterable[str]) -> dict[tuple[str, str], Review]:
    """Of those reviews, the open ones, by their own id and that of each claim which is still to be decided."""
    found = find_reviews(database, [(viewer, uid) for uid in set(reviews)])
    own = (each for each in found if each and each.universe == view.universe and each.status == ReviewStatus.OPEN)
    return {(each.uid, uid): each for each in own for it in docket_of(database, each).open for uid in _opened(it)}
