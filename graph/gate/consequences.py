"""After a commit: what fell due as it moved the clock or changed a value, staged as a review."""

from collections.abc import Sequence

from cypher.statements import statement
from graph.access.viewer import Viewer
from graph.canon.claims import Placement, State
from graph.canon.resolver import NO_SCENE
from graph.gate.docket import Docket
from graph.gate.draft import Draft, Effect
from graph.gate.lookups import By
from graph.gate.loops import claims_touched
from graph.gate.models import Review
from graph.gate.proposal import Author
from graph.state.clocks import clocks_due
from graph.state.declarations import ProgressClock
from graph.state.records import ValueDeclaration
from graph.store.database import Transaction
from graph.time.due import Due, check_count, plans_due
from graph.time.plans import Plan
from graph.time.reads import views_at
from graph.time.records import ClockSetting
from graph.time.times import BEGINNING
from graph.universes.models import Universe

_NEXT_SERIAL = statement("queries/reviews/next_serial")


def stage_consequences(
    transaction: Transaction, viewer: Viewer, universe: Universe, draft: Draft, effects: Sequence[Effect]
) -> tuple[list[Due], Review | None]:
    """In the commit's own transaction, so that the clock never moves without them."""
    passed, claims = _passed(effects), claims_touched(draft, effects)
    bears_on_clocks = (
        passed
        or any(isinstance(claim, State | Placement) for claim in claims)
        or any(isinstance(after, Plan) for _, after in effects)
    )
    declarations = draft.find(ValueDeclaration, By.KIND, ValueDeclaration.KIND) if bears_on_clocks else []
    has_clocks = any(isinstance(each.declared, ProgressClock) for each in declarations)
    if not (passed or has_clocks):
        return [], None

    before, after = (
        Draft(transaction, view)
        for view in views_at(transaction, [(universe.uid, draft.view.head), (universe.uid, draft.number)])
    )
    due = plans_due(after, *passed) if passed else []
    if has_clocks:
        due += clocks_due(
            before, after, passed, [each.subject for each in claims if isinstance(each, State) and each.subject]
        )
    changes = [change for each in due for change in each.changes]
    if not changes:
        return due, None
    check_count(len(changes), due[-1].title)
    (row,) = transaction.run(_NEXT_SERIAL, universe=universe.uid)
    moved_on = universe.but(head=draft.number, serial=row["serial"])
    title = (
        f"What fell due by {after.view.show(after.view.clock.time)}"
        if passed
        else f"What commit {draft.number} set off"
    )
    docket = Docket.new(viewer, Author.of(viewer), moved_on, title, changes, NO_SCENE)
    docket.stage(transaction, draft.number)
    docket.save(transaction, moved_on)
    return due, docket.review


def _passed(effects: Sequence[Effect]) -> tuple[int, int] | None:
    """The story time since the clock was last set, if the commit sets it later. A running clock's counts too."""
    for before, after in effects:
        if isinstance(after, ClockSetting) and not after.quiet:
            since = before.instant if isinstance(before, ClockSetting) else BEGINNING
            return (since, after.instant) if since < after.instant else None
    return None
