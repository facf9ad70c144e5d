"""Prunes removed assets and those of pruned sources, and the bytes that no other asset has."""

from collections.abc import Sequence
from datetime import timedelta
from functools import partial

from cypher.statements import statement
from graph.assets.models import Asset
from graph.assets.sweeping import delete_assets, delete_contents
from graph.retention.models import Material, Pruning
from graph.retention.run import BATCH, Run
from graph.store.database import Database, Transaction

_SPENT = statement("queries/retention/spent_assets")


def prune_removed(run: Run) -> None:
    found = _removed(run.store, run, "", "\uffff")
    if run.dry:
        run.log[Material.ASSETS] = run.entry(Material.ASSETS).plus([each.file_name for each in found])
        return
    for start in range(0, len(found), BATCH):
        run.progress("Pruning assets", start, len(found))
        unheld = run.batch(Material.ASSETS, partial(_delete, run, found[start : start + BATCH]))
        delete_contents(run.store, run.universe, unheld, run.progress)


def delete_assets_of(transaction: Transaction, universe: str, sources: Sequence[str]) -> list[str]:
    """Gives the contents that nothing has any more."""
    rows = transaction.run(_SPENT, universe=universe, sources=sources, before=None, first=None, last=None)
    return delete_assets(transaction, universe, [Asset.from_row(row["asset"]) for row in rows])


def _delete(run: Run, batch: Sequence[Asset], transaction: Transaction, entry: Pruning) -> tuple[Pruning, list[str]]:
    # Asked again, since only under the lock can nobody restore them.
    still = _removed(transaction, run, batch[0].uid, batch[-1].uid)
    return entry.plus([each.file_name for each in still]), delete_assets(transaction, run.universe, still)


def _removed(database: Database, run: Run, first: str, last: str) -> list[Asset]:
    before = run.started - timedelta(run.policy.removed_asset_days or 0)
    rows = database.run(_SPENT, universe=run.universe, sources=[], before=before, first=first, last=last)
    return [Asset.from_row(row["asset"]) for row in rows]
