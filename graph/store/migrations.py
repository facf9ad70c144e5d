"""Brings a database up to this release's schema."""

import re
from collections.abc import Callable, Sequence
from datetime import UTC, datetime

from neomodel import DateTimeNeo4jFormatProperty, IntegerProperty, StringProperty

from cypher.statements import MigrationFile, migration_files, statement
from graph.errors import UnavailableError
from graph.server.address import Address, locate
from graph.server.reviving import Reviver
from graph.settings import Settings
from graph.store.database import Database, Store, Transaction
from graph.store.node import Node
from nlp.progress import Progress, silent

_APPLIED = statement("queries/schema/applied")
_PREPARE_LOCK = statement("queries/schema/prepare_lock")
_LOCK = statement("queries/schema/lock")
_AWAIT_INDEXES = statement("queries/schema/await_indexes")
_RECORD = statement("queries/schema/record")
_SCHEMA = re.compile(r"(CREATE|DROP)\s+(\w+\s+)?(CONSTRAINT|INDEX)\b", re.IGNORECASE)

# Called under the lock with the first pending migration, before a database that has had others is changed.
Precaution = Callable[[Store, MigrationFile, Progress], object]


class Migration(Node):
    version = IntegerProperty(required=True)
    name = StringProperty(required=True)
    checksum = StringProperty(required=True)
    applied_at = DateTimeNeo4jFormatProperty(required=True)


class MigrationLock(Node):
    name = StringProperty(required=True)
    taken = IntegerProperty(default=0)


def open_store(
    settings: Settings,
    progress: Progress = silent,
    address: Address | None = None,
    precaution: Precaution | None = None,
) -> Store:
    """The store that the settings name, started if it is the managed one, and migrated."""
    store = Store(address or locate(settings, progress), settings)
    reviver = None if address or settings.neo4j_uri else Reviver(settings)
    store.outages.watch(store.driver, reviver, patience=settings.neo4j_patience)
    try:
        migrate(store, migration_files(), progress, precaution)
    except BaseException:
        store.close()
        raise
    return store


def check_health(store: Store) -> None:
    """Raises unless the database answers."""
    store.run(_APPLIED)


def newest_applied(database: Database) -> int:
    return max((row["migration"]["version"] for row in database.run(_APPLIED)), default=0)


def data_migrations_after(version: int) -> list[MigrationFile]:
    """Those that rows written under an older schema have yet to go through."""
    newer = (file for file in migration_files() if file.version > version)
    return [file for file in newer if not all(_SCHEMA.match(each.text) for each in file.statements)]


def run_migration(store: Store, file: MigrationFile) -> None:
    store.write(lambda transaction: [transaction.run(each) for each in file.statements])


def migrate(
    store: Store, files: Sequence[MigrationFile], progress: Progress = silent, precaution: Precaution | None = None
) -> None:
    if not _pending(store, files):
        return

    def under_lock(lock: Transaction) -> None:
        # The lock is this open transaction, so a process that dies cannot keep it.
        lock.run(_LOCK)
        pending = _pending(lock, files)
        if precaution and 0 < len(pending) < len(files):
            precaution(store, pending[0], progress)
        for done, file in enumerate(pending):
            progress("Preparing the database", done, len(pending))
            _apply(store, file)
        progress("Preparing the database", len(pending), len(pending))

    store.write(lambda transaction: transaction.run(_PREPARE_LOCK))
    store.write(under_lock)


def _apply(store: Store, file: MigrationFile) -> None:
    # Schema and data cannot share a transaction, so a migration is recorded after it has run, and is
    # written to be safe to run again.
    run_migration(store, file)
    store.run(_AWAIT_INDEXES)
    done = Migration(version=file.version, name=file.name, checksum=file.checksum, applied_at=datetime.now(UTC))
    store.write(lambda transaction: transaction.run(_RECORD, migration=done.to_row()))


def _pending(database: Database, files: Sequence[MigrationFile]) -> list[MigrationFile]:
    pending = {file.version: file for file in files}
    for row in database.run(_APPLIED):
        applied = Migration.from_row(row["migration"])
        file = pending.pop(applied.version, None)
        if file is None:
            raise UnavailableError(f"This database has migration {applied.name}, from a newer Canonry. Upgrade.")
        if file.checksum != applied.checksum:
            raise UnavailableError(f"Migration {file.name} is not the one this database ran. Reinstall Canonry.")
    return list(pending.values())
