"""Brings a database up to this release's schema."""

from collections.abc import Sequence
from datetime import UTC, datetime

from neomodel import DateTimeNeo4jFormatProperty, IntegerProperty, StringProperty

from cypher.statements import MigrationFile, migration_files, statement
from graph.errors import UnavailableError
from graph.server.address import Address, locate
from graph.settings import Settings
from graph.store.database import Database, Store, Transaction
from graph.store.node import Node
from nlp.progress import Progress, silent

_APPLIED = statement("queries/schema/applied")
_PREPARE_LOCK = statement("queries/schema/prepare_lock")
_LOCK = statement("queries/schema/lock")
_AWAIT_INDEXES = statement("queries/schema/await_indexes")
_RECORD = statement("queries/schema/record")


class Migration(Node):
    version = IntegerProperty(required=True)
    name = StringProperty(required=True)
    checksum = StringProperty(required=True)
    applied_at = DateTimeNeo4jFormatProperty(required=True)


class MigrationLock(Node):
    name = StringProperty(required=True)
    taken = IntegerProperty(default=0)


def open_store(settings: Settings, progress: Progress = silent, address: Address | None = None) -> Store:
    """The store that the settings name, started if it is the managed one, and migrated."""
    store = Store(address or locate(settings, progress), settings)
    try:
        migrate(store, migration_files(), progress)
    except BaseException:
        store.close()
        raise
    return store


def check_health(store: Store) -> None:
    """Raises unless the database answers."""
    store.run(_APPLIED)


def migrate(store: Store, files: Sequence[MigrationFile], progress: Progress = silent) -> None:
    if not _pending(store, files):
        return

    def under_lock(lock: Transaction) -> None:
        # The lock is this open transaction, so a process that dies cannot keep it.
        lock.run(_LOCK)
        pending = _pending(lock, files)
        for done, file in enumerate(pending):
            progress("Preparing the database", done, len(pending))
            _apply(store, file)
        progress("Preparing the database", len(pending), len(pending))

    store.write(lambda transaction: transaction.run(_PREPARE_LOCK))
    store.write(under_lock)


def _apply(store: Store, file: MigrationFile) -> None:
    # Schema and data cannot share a transaction, so a migration is recorded after it has run, and is
    # written to be safe to run again.
    store.write(lambda transaction: [transaction.run(each) for each in file.statements])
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
