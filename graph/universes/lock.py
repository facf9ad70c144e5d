"""One writer at a time in each universe."""

from collections.abc import Callable
from typing import TypeVar

from cypher.statements import CANON, statement
from graph.errors import ErrorCode, quoted, refusal
from graph.store.database import Store, Transaction
from graph.universes.models import Universe

T = TypeVar("T")

_LOCK = statement(f"{CANON}/lock")


def take_lock(transaction: Transaction, universe: str) -> Universe:
    return Universe.from_row(transaction.run(_LOCK, universe=universe)[0]["universe"])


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
    rows = store.write(lambda transaction: transaction.run(_LOCK, universe=universe))
    return Universe.from_row(rows[0]["universe"])
