"""Applies retention policies: one on request, or all of them."""

import logging
from contextlib import suppress
from datetime import UTC, datetime

from cypher.statements import statement
from graph.access.viewer import Viewer
from graph.assets.sweeping import KEPT, sweep_universe
from graph.errors import RefusedError, UnavailableError
from graph.retention.assets import prune_removed
from graph.retention.derived import Forgetter
from graph.retention.discarded import Discarded
from graph.retention.models import Material, Pruning
from graph.retention.policy import stored_policy
from graph.retention.run import PolicyEditedError, Run
from graph.store.database import Store
from graph.universes.universes import require_universe
from nlp.progress import Progress, silent

_WITH_POLICY = statement("queries/retention/with_policy")
_log = logging.getLogger("canonry")

SCHEDULE = "schedule"


def prune(store: Store, viewer: Viewer, ref: str, dry: bool, progress: Progress = silent) -> list[Pruning]:
    """The entries that this adds to the log, or in a dry run would."""
    viewer.must_keep("prune")
    universe = require_universe(store, viewer, ref).uid
    if not dry:
        # Someone who never runs a server has no other sweep.
        sweep_universe(store, universe, datetime.now(UTC) - KEPT, progress)
    return _apply(store, universe, viewer.name, dry, progress)


def prune_due(store: Store, progress: Progress = silent) -> dict[str, list[Pruning]]:
    """Apply every universe's policy. A failure in one keeps none of the others from their turn."""
    pruned: dict[str, list[Pruning]] = {}
    for row in store.run(_WITH_POLICY):
        try:
            pruned[row["uid"]] = _apply(store, row["uid"], SCHEDULE, False, progress)
        except RefusedError:
            pass  # It was deleted meanwhile.
        except UnavailableError:
            raise
        except Exception:
            _log.exception("Retention failed in the universe %s", row["uid"])
    return pruned


def _apply(store: Store, universe: str, author: str, dry: bool, progress: Progress) -> list[Pruning]:
    run = Run(store, stored_policy(store, universe), author, dry, progress)
    forgetter = Forgetter(run)
    discarded = Discarded(run, forgetter)
    # A keeper who withdraws a policy in alarm must not have to wait for the run to end.
    with suppress(PolicyEditedError):
        for material in (each for each in Material if run.policy.days(each) is not None):
            if material is Material.DERIVED:
                forgetter.prune()
            elif material is Material.ASSETS:
                prune_removed(run)
            else:
                discarded.prune(material)
    return [entry for entry in run.log.values() if not entry.is_empty]
