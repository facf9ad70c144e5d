"""Turns an archive's universes into hidden copies, in today's shape."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager

from neo4j.exceptions import ConstraintError, CypherTypeError

from graph.archives import tables
from graph.archives.copies import Copy
from graph.archives.reading import Archive
from graph.archives.rows import fault_in
from graph.archives.selections import Whole
from graph.archives.snapshots import snapshot
from graph.archives.tables import Table
from graph.errors import ErrorCode, quoted, refusal
from graph.store.database import Row
from graph.store.migrations import run_migration
from graph.universes.jobs import Job


def unpack(job: Job, archive: Archive, copies: Mapping[str, Copy]) -> None:
    """`copies` are by the archive's folders."""
    for folder, copy in copies.items():
        reviews: set[str] = set()
        contents = (
            (table, _coherent(archive, folder, table, copy.original["head"], reviews)) for table in tables.CONTENTS
        )
        with _storable(archive):
            copy.fill(contents, f"Restoring {copy.original['name']}", archive.count(folder, *tables.CONTENTS))
    if archive.lifts and copies:
        for done, file in enumerate(archive.lifts):
            job.progress("Bringing the archive's rows up to date", done, len(archive.lifts))
            # It goes through the whole database, and leaves alone what it has been through before.
            run_migration(job.store, file)
        for copy in copies.values():
            _validate(archive, copy)
    for copy in copies.values():
        copy.draw()


def _coherent(archive: Archive, folder: str, table: Table, head: int, reviews: set[str]) -> Iterator[Row]:
    """Refuses the rows that would reach beyond their universe or its history. Lesser faults are for `verify`."""
    for row in archive.rows(folder, table):
        if table is tables.REVIEWS:
            reviews.add(row["uid"])
        elif table in (tables.PROPOSALS, tables.CHANGES) and row["review"] not in reviews:
            raise archive.damaged(f"a change in {folder} belongs to none of its reviews")
        elif table in tables.HISTORY:
            commits = [row["number"]] if table is tables.COMMITS else [row["since"], row.get("until", 0)]
            if max(commits) > head:
                raise archive.damaged(f"{folder} has {table.name} beyond its head, commit {head}")
        yield row


def _validate(archive: Archive, copy: Copy) -> None:
    with snapshot(copy.job.store, copy.uid, Whole(), copy.job.uid) as taken:
        _validate_row(archive, tables.UNIVERSE, taken.universe)
        for table, rows in taken.contents():
            for row in rows:
                _validate_row(archive, table, row)


def _validate_row(archive: Archive, table: Table, row: Row) -> None:
    if fault := fault_in(table.class_of(row) or table.node, row):
        what = quoted(str(row.get("uid", row.get("number"))))
        raise archive.damaged(f"{what}, among its {table.name}, is not valid, since {fault}")


@contextmanager
def _storable(archive: Archive) -> Iterator[None]:
    try:
        yield
    except ConstraintError:
        message = f"{quoted(archive.name)} holds something twice, or another restore has just written it."
        raise refusal(ErrorCode.CONFLICT, message, "file") from None
    except (CypherTypeError, OverflowError) as error:
        raise archive.damaged(f"it holds a value that cannot be stored ({quoted(str(error))})") from None
