"""Reads and stores a universe's what-ifs."""

from cypher.statements import statement
from graph.access.viewer import Viewer
from graph.errors import ErrorCode, quoted, refusal
from graph.store.database import Database, Store, Transaction
from graph.universes.lock import under_lock
from graph.universes.models import Universe
from graph.universes.universes import require_universe
from graph.what_ifs.models import WhatIf, WhatIfStatus

MOST_OPEN = 20
MOST_DECIDED = 20

_ALL = statement("queries/what_ifs/all")
_SAVE = statement("queries/what_ifs/save")
_DELETE = statement("queries/what_ifs/delete")


def list_what_ifs(database: Database, viewer: Viewer, universe: str) -> list[WhatIf]:
    """Newest first."""
    viewer.must_keep("read what-ifs")
    return _all(database, universe)


def _all(database: Database, universe: str) -> list[WhatIf]:
    return [WhatIf.from_row(row["what_if"]) for row in database.run(_ALL, universe=universe)]


def require_what_if(database: Database, universe: str, uid: str) -> WhatIf:
    found = next((each for each in _all(database, universe) if each.uid == uid), None)
    if found is None:
        raise refusal(ErrorCode.NOT_FOUND, f"No what-if has the id {quoted(uid)}.", "whatIf")
    return found


def require_open(database: Database, universe: str, uid: str) -> WhatIf:
    found = require_what_if(database, universe, uid)
    if found.status != WhatIfStatus.OPEN:
        raise refusal(ErrorCode.CONFLICT, f"This what-if was already {found.status.lower()}.", "whatIf")
    return found


def check_room(database: Database, universe: str) -> None:
    if sum(each.status == WhatIfStatus.OPEN for each in _all(database, universe)) >= MOST_OPEN:
        message = f"There are {MOST_OPEN} undecided what-ifs, which is the limit. Dismiss one first."
        raise refusal(ErrorCode.TOO_LARGE, message)


def add_what_if(store: Store, what_if: WhatIf) -> WhatIf:
    def add(transaction: Transaction, universe: Universe) -> WhatIf:
        check_room(transaction, universe.uid)
        transaction.run(_SAVE, what_if=what_if.to_row())
        return what_if

    return under_lock(store, what_if.universe, add)


def save_decided(transaction: Transaction, what_if: WhatIf) -> WhatIf:
    """The caller holds the universe's lock. The oldest of the others that were decided make room."""
    decided = [each.uid for each in _all(transaction, what_if.universe) if each.status != WhatIfStatus.OPEN]
    transaction.run(_DELETE, universe=what_if.universe, uids=decided[MOST_DECIDED - 1 :])
    transaction.run(_SAVE, what_if=what_if.to_row())
    return what_if


def dismiss_what_if(store: Store, viewer: Viewer, ref: str, uid: str) -> WhatIf:
    """A review or a universe that it became stays."""
    viewer.must_keep("dismiss a what-if")

    def dismiss(transaction: Transaction, universe: Universe) -> WhatIf:
        found = require_what_if(transaction, universe.uid, uid)
        transaction.run(_DELETE, universe=universe.uid, uids=[found.uid])
        return found

    return under_lock(store, require_universe(store, viewer, ref).uid, dismiss)
