"""The check of a review, as its reader sees canon."""

from collections.abc import Sequence

from cypher.statements import statement
from graph.access.viewer import Viewer
from graph.access.views import open_view
from graph.canon.records import Authority
from graph.canon.view import View
from graph.contradictions.checking import Report, check
from graph.contradictions.dossier import Dossier
from graph.contradictions.raising import faults_of, raised_by
from graph.contradictions.scopes import involving
from graph.errors import RefusedError
from graph.gate.docket import Docket
from graph.gate.draft import Draft
from graph.gate.models import Change, ChangeStatus, Review, ReviewStatus
from graph.gate.planning import plan
from graph.gate.preview import Preview
from graph.gate.proposal import Author, Proposal
from graph.gate.step import Desk
from graph.gate.undoing import draft_undo
from graph.store.database import Store
from graph.universes.models import Universe
from graph.universes.universes import require_universe

_ALL_CHANGES = statement("queries/reviews/all_changes")


def check_review(store: Store, viewer: Viewer, review: Review) -> tuple[View, Report]:
    """It is worked out on reading, so it follows canon and costs a commit nothing."""
    universe = require_universe(store, viewer, review.universe)
    view = open_view(store, viewer, universe)
    if review.status == ReviewStatus.DISCARDED:
        return view, Report.of(Dossier(Draft(store, view)), [])
    docket = Docket(review, [Change.from_row(row["change"]) for row in store.run(_ALL_CHANGES, review=review.uid)])
    if review.status == ReviewStatus.COMMITTED:
        return view, _committed(Draft(store, view), docket.changes)
    if review.undo_end is not None:
        return view, _undoing(store, universe, view, docket)
    changes = docket.open
    if view.sees_all:
        desk, stale = docket.desk(store, view.head), docket.stale(store, changes, view.head)
        proposals = [docket.proposal(*pair) for pair in zip(changes, stale, strict=True)]
    else:
        # What a keeper has since made of a change, or bound it to, may be a secret.
        desk, author = Desk(Draft(store, view), review.scene), Author(review.author, Authority(review.authority))
        proposals = [Proposal(each.uid, each.as_proposed["input"], author) for each in changes]
    effects = [outcome.preview.effects for outcome in plan(desk, proposals)]
    return view, raised_by(desk.draft, list(zip(changes, effects, strict=True)))


def _undoing(store: Store, universe: Universe, view: View, docket: Docket) -> Report:
    try:
        draft = draft_undo(store, universe, docket.review)
    except RefusedError:
        # It can no longer be committed, and its changes say why.
        draft = Draft(store, view)
    return raised_by(draft, [(each, Preview.from_json(each.preview).effects) for each in docket.changes])


def _committed(draft: Draft, changes: Sequence[Change]) -> Report:
    """Those that stand today, and have a claim that the review wrote."""
    planned = [
        (each, Preview.from_json(each.preview if draft.view.sees_all else each.as_proposed["preview"]).effects)
        for each in changes
        if each.status == ChangeStatus.COMMITTED
    ]
    dossier = Dossier(draft)
    dossier.focus = list(dossier.claims({after.uid for _, its in planned for _, after in its if after}).values())
    found = involving(check(dossier), dossier.focus)
    return Report.of(dossier, found, faults_of(found, planned))
