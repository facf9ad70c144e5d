"""Makes more of a what-if: a universe of its own, or a review in the original."""

from graph.access.viewer import Viewer
from graph.archives.forking import check_name
from graph.gate.staging import stage_review
from graph.library.naming import name_must_be_free
from graph.search.indexing import catch_up
from graph.store.database import Store, Transaction
from graph.universes.lock import lock_row, under_lock
from graph.universes.models import Universe
from graph.universes.universes import require_universe, save_universe, universe_name
from graph.what_ifs.models import WhatIf, WhatIfStatus
from graph.what_ifs.storing import require_open, require_what_if, save_decided
from graph.what_ifs.trials import Supposal, check_supposal, tried
from nlp.progress import Progress, silent


def keep_what_if(
    store: Store, viewer: Viewer, ref: str, uid: str, name: str, progress: Progress = silent
) -> tuple[WhatIf, Universe]:
    """Fork at its commit again, and publish that with the changes made."""
    original = require_universe(store, viewer, ref)
    viewer.must_be_admin("keep a what-if as a universe")
    found, name = require_open(store, original.uid, uid), universe_name(name)
    check_name(store, name)
    supposal = Supposal(found.title, found.basis, found.changes)
    check_supposal(store, viewer, original, supposal)

    with tried(store, viewer, original, supposal, progress, whole=True) as trial:
        copy = trial.copy

        def publish(transaction: Transaction, _: Universe) -> tuple[WhatIf, Universe]:
            kept = require_open(transaction, original.uid, uid).but(status=WhatIfStatus.KEPT, kept_as=name)
            # Publishing sets the serial by what was copied, which leaves out the reviews that were made since.
            serial = lock_row(transaction, copy.uid, copy.job.uid)["serial"]
            copy.publish(transaction, name)
            return save_decided(transaction, kept), save_universe(transaction, copy.uid, {"serial": serial})

        with name_must_be_free("A universe", name, "name"):
            kept, fork = under_lock(store, original.uid, publish)
    catch_up(store, fork.uid, fork.head, None, progress=progress)
    return kept, fork


def adopt_what_if(store: Store, viewer: Viewer, ref: str, uid: str) -> WhatIf:
    """Stage its changes against today's canon. To ask again gives the same review."""
    viewer.must_keep("adopt a what-if")
    original = require_universe(store, viewer, ref)
    found = require_what_if(store, original.uid, uid)
    if found.status == WhatIfStatus.ADOPTED:
        return found
    docket = stage_review(store, viewer, original.uid, found.title, found.changes)

    def adopt(transaction: Transaction, universe: Universe) -> WhatIf:
        adopted = require_open(transaction, universe.uid, uid).but(
            status=WhatIfStatus.ADOPTED, review=docket.review.uid
        )
        docket.save(transaction, universe)
        return save_decided(transaction, adopted)

    return under_lock(store, original.uid, adopt)
