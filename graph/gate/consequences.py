"""After a commit: what fell due as it moved the clock or changed a value, staged as a review."""

from collections.abc import Sequence
from datetime import UTC, datetime

from cypher.statements import statement
from graph.access.viewer import Viewer
from graph.canon.claims import Placement, State
from graph.canon.resolver import NO_SCENE
from graph.gate.docket import Docket
from graph.gate.draft import Draft, Effect
from graph.gate.lookups import By
from graph.gate.loops import claims_touched
from graph.gate.models import Commit, Review
from graph.gate.proposal import Author
from graph.state.clocks import clocks_due
from graph.state.declarations import ProgressClock
from graph.state.records import ValueDeclaration
from graph.store.database import Database, Transaction
from graph.time.due import Due, check_count, fallen, plans_due
from graph.time.plans import Contract, Plan
from graph.time.reads import views_at
from graph.universes.models import Universe

_NUMBER = statement("queries/reviews/number_consequences")
_BY_NUMBER = statement("queries/reviews/by_number")
_DISCARD = statement("queries/reviews/discard_consequences")


def stage_consequences(
    transaction: Transaction, viewer: Viewer, universe: Universe, draft: Draft, effects: Sequence[Effect]
) -> tuple[list[Due], Review | None]:
    """In the commit's own transaction, so that the clock never moves without them."""
    due = _due(draft, effects)
    changes = [change for each in due for change in each.changes]
    if not changes:
        return due, None
    check_count(len(changes), due[-1].title)
    (row,) = transaction.run(_NUMBER, universe=universe.uid, commit=draft.number)
    moved_on, title = universe.but(head=draft.number, serial=row["serial"]), f"What commit {draft.number} set off"
    if draft.clock.passed and (now := draft.clock.reading.time):
        title = f"What fell due by {draft.clock.reckoning.show(now)}"
    docket = Docket.new(viewer, Author.of(viewer), moved_on, title, changes, NO_SCENE)
    docket.stage(transaction, draft.number)
    docket.save(transaction, moved_on)
    return due, docket.review


def _due(draft: Draft, effects: Sequence[Effect]) -> list[Due]:
    passed, claims = draft.clock.passed, claims_touched(draft, effects)
    plans = [(before, after) for before, after in effects if isinstance(before or after, Plan)]
    ended = [
        after
        for before, after in plans
        if isinstance(before, Contract) and isinstance(after, Contract) and after.was_ended and not before.was_ended
    ]
    has_moved = bool(passed) or draft.clock.instant != draft.view.clock.committed
    bears_on_clocks = has_moved or plans or any(isinstance(claim, State | Placement) for claim in claims)
    declarations = draft.find(ValueDeclaration, By.KIND, ValueDeclaration.KIND) if bears_on_clocks else []
    has_clocks = any(isinstance(each.declared, ProgressClock) for each in declarations)
    if not (passed or ended or has_clocks):
        return []

    commits = [(draft.view.universe, number) for number in (draft.view.head, draft.number)]
    before, after = (Draft(draft.database, view) for view in views_at(draft.database, commits))
    due = [*plans_due(after, passed), *(fallen(after, contract, None) for contract in ended)]
    if has_clocks:
        due += clocks_due(before, after, passed, [each.subject for each in claims if each.subject])
    return due


def consequences_of(database: Database, commit: Commit | None) -> Review | None:
    if commit is None or commit.consequences is None:
        return None
    rows = database.run(_BY_NUMBER, universe=commit.universe, number=commit.consequences)
    return Review.from_row(rows[0]["review"]) if rows else None


def discard_consequences(transaction: Transaction, universe: Universe, undo: Review) -> None:
    """What undone commits set off is not to happen, and will be staged again if they are made again."""
    span = {"start": undo.undo_start, "end": undo.undo_end}
    transaction.run(_DISCARD, universe=universe.uid, serial=universe.serial, now=datetime.now(UTC), **span)
