"""One writer at a time in each universe."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TypeVar

from cypher.statements import CANON, statement
from graph.errors import ErrorCode, RefusedError, quoted, refusal
from graph.store.database import Row, Store, Transaction
from graph.universes.models import Universe

T = TypeVar("T")

_LOCK = statement(f"{CANON}/lock")


def erased() -> RefusedError:
    return refusal(ErrorCode.NOT_FOUND, "The universe was erased.", "universe")


def lock_row(transaction: Transaction, universe: str, job: str | None = None) -> Row:
    """Take the lock, and give the universe as it is stored. A hidden one is only for the job that hid it."""
    return _owned(transaction.run(_LOCK, universe=universe), job)


def _owned(rows: list[Row], job: str | None = None) -> Row:
    if not rows or rows[0]["universe"].get("hidden_by") != job:
        raise erased()
    row: Row = rows[0]["universe"]
    return row


def take_lock(transaction: Transaction, universe: str) -> Universe:
    return Universe.from_row(lock_row(transaction, universe))


@contextmanager
def held_still(store: Store, universe: str, job: str | None = None) -> Iterator[tuple[Transaction, Row]]:
    """Keep writers waiting through work that is too long for one transaction, and leave no trace on the universe."""
    with store.queue(universe), store.holding() as transaction:
        yield transaction, lock_row(transaction, universe, job)


def under_lock(store: Store, universe: str, work: Callable[[Transaction, Universe], T]) -> T:
    """Do the work in one transaction, on the universe as it stands once the lock is held."""

    def locked(transaction: Transaction) -> T:
        current = take_lock(transaction, universe)
        if current.deleted_at:
            raise refusal(ErrorCode.NOT_FOUND, f"The universe {quoted(current.name)} was deleted.", "universe")
        return work(transaction, current)

    with store.queue(universe):
        return store.write(locked)


def publish(store: Store, universe: str) -> Universe:
    """Give readers the latest commit.

    Neo4j applies a committed transaction piece by piece, nodes before indexes, and a reader takes no lock.
    Were the head written with the records, a reader could take the new head and then miss some of them.
    """
    return Universe.from_row(_owned(store.write_repeatable(_LOCK, universe=universe)))
