"""Clears away what uploads and imports leave behind. None of it is anything that a viewer can reach."""

from collections.abc import Sequence
from contextlib import suppress
from datetime import UTC, datetime, timedelta

from cypher.statements import statement
from graph.archives.exporting import all_universes
from graph.assets.contents import with_digests
from graph.assets.models import Asset
from graph.errors import RefusedError
from graph.store.database import Store, Transaction
from graph.universes.lock import held_still
from nlp.progress import Progress, silent

_EXPIRED = statement("queries/assets/expired")
_DELETE = statement("queries/assets/delete")
_UNHELD = statement("queries/assets/unheld")
_DELETE_CHUNKS = statement("queries/assets/delete_chunks")

KEPT = timedelta(days=1)
# A transaction holds all that it deletes in memory.
_MOST_CHUNKS = 32


def sweep_leftovers(store: Store, progress: Progress = silent) -> None:
    for universe in all_universes(store):
        with suppress(RefusedError):  # It was erased meanwhile.
            sweep_universe(store, universe, datetime.now(UTC) - KEPT, progress)


def sweep_universe(store: Store, universe: str, before: datetime, progress: Progress = silent) -> None:
    """Uploads, records of imports and chunks of no asset, from before a time."""
    given = {"universe": universe, "before": before}
    if not (any(store.run(_EXPIRED, **given)[0].values()) or store.run(_UNHELD, **given)):
        return
    # Asked again under the lock, since a writer may be giving an upload's content to an asset.
    with held_still(store, universe):
        (expired,) = store.run(_EXPIRED, **given)
        gone = {"universe": universe, "assets": expired["uploads"], "runs": expired["runs"]}
        store.write(lambda transaction: transaction.run(_DELETE, **gone))
        contents = [row["content"] for row in store.run(_UNHELD, **given)]
    delete_contents(store, universe, contents, progress)


def delete_assets(transaction: Transaction, universe: str, assets: Sequence[Asset]) -> list[str]:
    """The caller holds the lock. Gives the contents that nothing has any more."""
    if not assets:
        return []
    transaction.run(_DELETE, universe=universe, assets=[each.uid for each in assets], runs=[])
    held = {each.content for each in with_digests(transaction, universe, (each.digest for each in assets))}
    return sorted({each.content for each in assets} - held)


def delete_contents(store: Store, universe: str, contents: Sequence[str], progress: Progress = silent) -> None:
    """A content is found only through an asset that has it, so once none does, this needs no lock."""

    def delete(some: Sequence[str]) -> int:
        given = {"universe": universe, "contents": some, "rows": _MOST_CHUNKS}
        return int(store.write(lambda transaction: transaction.run(_DELETE_CHUNKS, **given))[0]["deleted"])

    for start in range(0, len(contents), _MOST_CHUNKS):
        while delete(contents[start : start + _MOST_CHUNKS]) == _MOST_CHUNKS:
            progress("Deleting files", start, len(contents))
