"""Makes again all that follows from a universe's records. The records themselves are never touched."""

from functools import partial

from cypher.statements import statement
from graph.access.viewer import Viewer
from graph.audit.linking import Survey
from graph.audit.rebuilding import Step, clear_projection, projecting
from graph.audit.verifying import Finding, verify
from graph.search.indexing import rebuild_search
from graph.store.database import Store
from graph.universes.lock import held_still
from graph.universes.models import Universe
from graph.universes.universes import require_universe
from nlp.progress import Progress, silent

_DROP_IDENTITIES = statement("queries/audit/drop_identities")


def repair(store: Store, viewer: Viewer, ref: str, progress: Progress = silent) -> list[Finding]:
    """Gives what is still wrong. Commits wait while edges are drawn; readers do not."""
    viewer.must_keep("repair a universe")
    uid = require_universe(store, viewer, ref).uid
    with held_still(store, uid) as (_, row):
        universe = Universe.from_row(row)
        survey = Survey(store, universe, progress)
        steps: list[Step] = [
            *survey.linking(afresh=True),
            lambda transaction: transaction.run(_DROP_IDENTITIES, universe=uid),
            partial(clear_projection, universe),
            *projecting(universe, survey.present, survey.present.projected_entities()),
        ]
        for done, step in enumerate(steps):
            progress(f"Redrawing {universe.name}", done, len(steps))
            store.write(step)
    rebuild_search(store, viewer, uid, progress)
    progress(f"Verifying {universe.name}", 0, None)
    return verify(store, viewer, uid)
