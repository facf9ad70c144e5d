"""Brings an archive's universes and library items into the database: all of them, or none."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import UTC, datetime

from neo4j.exceptions import ConstraintError

from cypher.statements import statement
from graph.access.viewer import Viewer
from graph.archives.clashes import Arrival, Choice, OnClash, Outcome, plan_arrivals
from graph.archives.copies import Copy, Renaming
from graph.archives.files import FileRef
from graph.archives.reading import Archive, open_archive
from graph.archives.shelving import Item, plan_items, shelve, stand_ins
from graph.archives.unpacking import unpack
from graph.errors import ErrorCode, RefusedError, quoted, refusal
from graph.ids import new_id
from graph.library.models import unique_key
from graph.search.indexing import catch_up
from graph.store.database import Store, Transaction
from graph.universes.jobs import running_job, sweep
from graph.universes.lock import take_lock
from graph.universes.models import Universe
from graph.universes.universes import save_universe
from nlp.progress import Progress, silent

_MOVE_TOKENS = statement("queries/archives/move_tokens")


@dataclass(frozen=True)
class Restoration:
    story: str | None
    arrivals: Sequence[Arrival]
    items: Sequence[Item]
    # By the archive's folders. Empty in a preview.
    restored: Mapping[str, Universe] = field(default_factory=dict)


def preview_restore(
    store: Store,
    viewer: Viewer,
    file: FileRef,
    on_clash: OnClash | None,
    choices: Mapping[str, Choice],
    progress: Progress = silent,
) -> Restoration:
    viewer.must_be_admin("restore an archive")
    with open_archive(file.path(store.settings), progress) as archive:
        # What an interrupted restore of this archive has left would seem to take its ids.
        sweep(store, progress)
        arrivals = plan_arrivals(store, archive, on_clash, choices)
        return Restoration(archive.manifest.story, arrivals, plan_items(store, archive))


def restore_archive(
    store: Store,
    viewer: Viewer,
    file: FileRef,
    on_clash: OnClash | None,
    choices: Mapping[str, Choice],
    progress: Progress = silent,
) -> Restoration:
    viewer.must_be_admin("restore an archive")
    with open_archive(file.path(store.settings), progress) as archive, running_job(store, progress) as job:
        arrivals, items = plan_arrivals(store, archive, on_clash, choices), plan_items(store, archive)
        for each in arrivals:
            if each.outcome is Outcome.UNDECIDED:
                message = f"A universe is already called {quoted(each.name)}. Choose to skip, rename or replace."
                raise refusal(ErrorCode.NAME_TAKEN, message, "onClash")
        wanted = [each for each in arrivals if each.is_wanted]
        copies = {each.folder: Copy(job, each.row, _renaming(each, items)) for each in wanted}
        unpack(job, archive, copies)
        try:
            items, restored = store.write(lambda transaction: _publish(transaction, archive, wanted, copies, items))
        except ConstraintError:
            raise _overtaken("one of its names was taken") from None
    for universe in restored.values():
        if not universe.deleted_at:
            # Words only, as for a fork.
            catch_up(store, universe.uid, universe.head, None, progress=progress)
    return Restoration(archive.manifest.story, arrivals, items, restored)


def _renaming(arrival: Arrival, items: Sequence[Item]) -> Renaming:
    return Renaming(new_id("uni") if arrival.new_ids else arrival.row["uid"], arrival.new_ids, stand_ins(items))


def _publish(
    transaction: Transaction,
    archive: Archive,
    arrivals: Sequence[Arrival],
    copies: Mapping[str, Copy],
    planned: Sequence[Item],
) -> tuple[list[Item], dict[str, Universe]]:
    items = plan_items(transaction, archive)
    if stand_ins(items) != stand_ins(planned):
        raise _overtaken("the library changed")
    shelve(transaction, archive, items)
    for each in arrivals:
        if each.outcome is Outcome.REPLACE and each.namesake:
            _give_way(transaction, each, each.namesake.uid, copies[each.folder].uid)
    return items, {each.folder: copies[each.folder].publish(transaction, each.name) for each in arrivals}


def _give_way(transaction: Transaction, arrival: Arrival, old: str, new: str) -> None:
    """It is deleted and not erased, so that a replacement can be undone, and commits made meanwhile are not lost."""
    replaced = take_lock(transaction, old)
    if replaced.key != unique_key(arrival.name):
        raise _overtaken(f"{quoted(arrival.name)} was renamed or deleted")
    save_universe(transaction, old, {"deleted_at": datetime.now(UTC), "key": None})
    # Ids change when they clash, so it is the moment of its making that tells a backup from a namesake.
    if replaced.created_at == arrival.row["created_at"].to_native():
        transaction.run(_MOVE_TOKENS, old=old, new=new)


def _overtaken(cause: str) -> RefusedError:
    return refusal(ErrorCode.CONFLICT, f"Nothing was restored, because {cause} meanwhile. Try again.", "file")
