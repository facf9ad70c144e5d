"""Writes everything, one universe or one story to an archive."""

import zipfile
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path

from cypher.statements import migration_files, statement
from graph.access.viewer import Viewer
from graph.archives import tables
from graph.archives.files import ArchiveFile, FileRef, replacing
from graph.archives.format import LIBRARY_FOLDER, Writer, universe_folder
from graph.archives.rows import declared_in, fault_in
from graph.archives.selections import OneStory, Whole
from graph.archives.snapshots import snapshot
from graph.assets.models import CHUNK_SIZE
from graph.errors import ErrorCode, refusal
from graph.store.database import Row, Store
from graph.store.migrations import newest_applied
from graph.universes.erasing import require_any_universe
from nlp.progress import Progress, silent

_UNIVERSES = statement("queries/archives/universes")
_LIBRARY = statement("queries/archives/library")
_CARD = statement("queries/archives/card")
_ROWS_TO_A_REPORT = 500
_MOST_FAULTS = 20


@dataclass(frozen=True)
class Exported:
    file: ArchiveFile
    universes: list[str]
    story: str | None
    # Why a restore would refuse it, for the first rows that were spoilt by hand.
    faults: list[str]


def export_archive(
    store: Store,
    viewer: Viewer,
    file: FileRef,
    universe: str | None = None,
    story: str | None = None,
    progress: Progress = silent,
) -> Exported:
    viewer.must_be_admin("export an archive")
    if universe is None and story is not None:
        raise refusal(ErrorCode.INVALID, "Say which universe the story is in.", "universe")
    only = None if universe is None else require_any_universe(store, viewer, universe).uid
    return write_archive(store, file.path(store.settings), only, story, progress)


def all_universes(store: Store) -> list[str]:
    return [row["uid"] for row in store.run(_UNIVERSES)]


def holds_data(store: Store) -> bool:
    library = store.run(_LIBRARY, uids=None)
    return bool(all_universes(store)) or any(row["shelf"] != tables.OMNIVERSE.name for row in library)


def write_archive(
    store: Store, path: Path, only: str | None = None, story: str | None = None, progress: Progress = silent
) -> Exported:
    """Each universe is as it stood at one moment. Nothing ties those moments together, or needs to."""
    names: list[str] = []
    used: set[str] = set()
    selection = Whole() if story is None else OneStory(story)
    migration = newest_applied(store)
    sieve = _Sieve(knows_the_shapes=migration == migration_files()[-1].version)
    with replacing(path) as file, zipfile.ZipFile(file, "w") as archive:
        writer = Writer(archive, migration)
        for number, uid in enumerate([only] if only else all_universes(store), 1):
            with snapshot(store, uid, selection) as taken:
                folder, tally = universe_folder(number), _Tally(f"Exporting {taken.universe['name']}", used, progress)
                writer.add(folder, tables.UNIVERSE, tally.of(sieve.of(tables.UNIVERSE, [taken.universe])))
                for table, rows in taken.contents():
                    writer.add(folder, table, tally.of(sieve.of(table, rows)))
                names.append(taken.universe["name"])
        library = store.run(_LIBRARY, uids=sorted(used) if only else None)
        for table in tables.LIBRARY:
            items = (row["item"] for row in library if row["shelf"] == table.name)
            writer.add(
                LIBRARY_FOLDER, table, sieve.of(table, _in_full(store, items) if table is tables.CARDS else items)
            )
        title = selection.title if isinstance(selection, OneStory) else None
        writer.finish(len(names), title)
    return Exported(ArchiveFile.at(path), names, title, sieve.faults)


def _in_full(store: Store, cards: Iterable[Row]) -> Iterator[Row]:
    return (row["card"] for card in cards for row in store.run(_CARD, uid=card["uid"]))


@dataclass
class _Sieve:
    """Leaves out the properties that someone added by hand, which would keep the whole archive from being restored."""

    # Before a migration, rows are not yet as the classes declare them.
    knows_the_shapes: bool
    faults: list[str] = field(default_factory=list)

    def of(self, table: tables.Table, rows: Iterable[Row]) -> Iterator[Row]:
        for row in rows:
            if not self.knows_the_shapes:
                yield row
                continue
            declared = table.class_of(row)
            own = declared_in(declared, row) if declared else row
            fault = fault_in(declared, own) if declared else "it is of no known kind"
            if fault and len(self.faults) < _MOST_FAULTS:
                self.faults.append(f"Among the {table.name}, {own.get('uid', own.get('number'))} was altered: {fault}.")
            yield own


@dataclass
class _Tally:
    """Watches rows go by, to report progress and to learn which library items they use."""

    stage: str
    used: set[str]
    progress: Progress
    done: int = 0

    def of(self, rows: Iterable[Row]) -> Iterator[Row]:
        for row in rows:
            if self.done % _ROWS_TO_A_REPORT == 0 or len(row.get("data", "")) == CHUNK_SIZE:
                self.progress(self.stage, self.done, None)
            self.done += 1
            self.used.update(row[name] for name in tables.LIBRARY_REFERENCES if name in row)
            yield row
