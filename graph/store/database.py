"""Runs statements on Neo4j."""

import threading
from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from typing import Any, TypeVar

import neo4j
from neo4j import exceptions

from cypher.statements import Statement
from graph.right_of_way import give_way
from graph.server.address import Address
from graph.settings import Settings
from graph.store.deadlines import in_time
from graph.store.outages import DRIVER_PATIENCE, Outages

T = TypeVar("T")
Row = dict[str, Any]
BATCH = 2_500
_STREAMED = 500
# Each reads a published commit, or begins a request, so it needs nothing that Neo4j is still applying.
_NEVER_WAIT = ("queries/entities/", "queries/claims/", "queries/universes/find", "queries/tokens/by_digest")


class Database(ABC):
    """Somewhere to run statements: the store, for reads, or one of its transactions."""

    @abstractmethod
    def _run(self, statement: Statement, parameters: Row) -> list[Row]: ...

    def run(self, statement: Statement, /, **parameters: Any) -> list[Row]:
        if parameters.keys() != statement.parameters:
            raise TypeError(f"cypher/{statement.name}.cypher takes {sorted(statement.parameters)}")
        give_way()
        return self._run(statement, parameters)

    def run_batched(self, statement: Statement, rows: Sequence[Any], /, **parameters: Any) -> None:
        """Run a statement that unwinds `$rows`, a batch at a time, and not at all for no rows."""
        for start in range(0, len(rows), BATCH):
            self.run(statement, rows=rows[start : start + BATCH], **parameters)

    def ask(self, statement: Statement, asks: Sequence[Mapping[str, Any]], /, **parameters: Any) -> list[list[Row]]:
        """Answer many questions in one round trip: the rows for each ask, in order.

        The statement unwinds `$asks` and returns `ask.n AS n` with every row.
        """
        answers: list[list[Row]] = [[] for _ in asks]
        if asks:
            for row in self.run(statement, asks=[{**ask, "n": n} for n, ask in enumerate(asks)], **parameters):
                answers[row["n"]].append(row)
        return answers

    def ask_each(self, asks: Sequence[tuple[Statement, Mapping[str, Any]]], /, **parameters: Any) -> list[list[Row]]:
        """Like `ask`, where each question has its own statement: one round trip for each that occurs."""
        answers = {
            query: iter(self.ask(query, [ask for its, ask in asks if its is query], **parameters))
            for query in dict.fromkeys(query for query, _ in asks)
        }
        return [next(answers[query]) for query, _ in asks]


def _text(statement: Statement) -> str:
    # Statements name their indexes, so new statistics would only cost a pause to arrive at the same plan.
    return f"CYPHER 5 replan=skip {statement.text}"


def _rows(result: neo4j.Result) -> list[Row]:
    """The driver spends longer on a record than on its values, so a statement may return all its rows in one."""
    keys = result.keys()
    if list(keys) == ["packed"]:
        return [row for (packed,) in result for row in packed]
    rows = []
    for record in result:
        give_way()
        rows.append(dict(zip(keys, tuple.__iter__(record), strict=True)))
    return rows


@contextmanager
def _first_try() -> Iterator[None]:
    """An auto-commit query saves the round trips of a managed transaction, but the driver never retries it."""
    try:
        yield
    except (exceptions.DriverError, exceptions.Neo4jError) as error:
        if not error.is_retryable():
            raise


class Transaction(Database):
    def __init__(self, store: "Store", transaction: neo4j.ManagedTransaction | neo4j.Transaction) -> None:
        self._store, self._transaction = store, transaction

    def _run(self, statement: Statement, parameters: Row) -> list[Row]:
        self._store.observe(statement, parameters)
        return _rows(self._transaction.run(_text(statement), parameters))

    def stream(self, statement: Statement, /, **parameters: Any) -> Iterator[Row]:
        """The maps in a statement's one column. In `Store.holding`, they are fetched only as they are taken."""
        self._store.observe(statement, parameters)
        for (row,) in self._transaction.run(_text(statement), parameters):
            yield row


class Store(Database):
    """One driver, shared by all threads. `run` only reads; writes go through `write`."""

    def __init__(self, address: Address, settings: Settings) -> None:
        self.settings = settings
        self.observers: list[Callable[[Statement, Row], None]] = []
        self.outages = Outages(address.uri)
        self._queues: defaultdict[str, threading.RLock] = defaultdict(threading.RLock)
        with self.outages.explained():
            self.driver = neo4j.GraphDatabase.driver(
                address.uri,
                auth=(address.user, address.password),
                telemetry_disabled=True,
                notifications_min_severity="OFF",
                **DRIVER_PATIENCE,
            )

    def close(self) -> None:
        self.driver.close()

    def observe(self, statement: Statement, parameters: Row) -> None:
        for observer in self.observers:
            observer(statement, parameters)

    def queue(self, universe: str) -> threading.RLock:
        """Where this process's writers to a universe wait, so that they hold no connection meanwhile."""
        return self._queues.setdefault(universe, threading.RLock())

    def write(self, work: Callable[[Transaction], T]) -> T:
        """Do the work in one transaction, whole or not at all. It runs again after a transient failure."""

        def attempt(transaction: neo4j.ManagedTransaction) -> T:
            with self.outages.attempt():
                return work(Transaction(self, transaction))

        with self.outages.explained(), self._session(neo4j.WRITE_ACCESS) as session:
            return session.execute_write(attempt)

    def write_repeatable(self, statement: Statement, /, **parameters: Any) -> list[Row]:
        """Run one statement that is safe to run twice, in one round trip where `write` takes three."""
        self.observe(statement, parameters)
        with self.outages.explained(), _first_try(), self._session(neo4j.WRITE_ACCESS) as session:
            return _rows(session.run(_text(statement), parameters))
        return self.write(lambda transaction: transaction.run(statement, **parameters))

    @contextmanager
    def holding(self, **metadata: str) -> Iterator[Transaction]:
        """A transaction that keeps its locks until the block ends or the process dies, and is never committed."""
        with self.outages.explained(), self._session(neo4j.WRITE_ACCESS, _STREAMED) as session:
            transaction = session.begin_transaction(dict(metadata), timeout=0)
            try:
                yield Transaction(self, transaction)
            finally:
                # One that has lost its connection is over already.
                with suppress(exceptions.DriverError, exceptions.Neo4jError):
                    transaction.close()

    def _run(self, statement: Statement, parameters: Row) -> list[Row]:
        self.observe(statement, parameters)
        with self.outages.explained(), in_time() as seconds:
            query = neo4j.Query(_text(statement), timeout=seconds)
            waits = not (isinstance(self.driver, neo4j.BoltDriver) and statement.name.startswith(_NEVER_WAIT))
            with _first_try(), self._session(neo4j.READ_ACCESS, waits=waits) as session:
                return _rows(session.run(query, parameters))
            with self._session(neo4j.READ_ACCESS, waits=waits) as session:
                return _rows(session.run(query, parameters))

    def _session(self, mode: str, fetch_size: int = -1, *, waits: bool = True) -> neo4j.Session:
        # Shared bookmarks make a read wait until all that this process has read or written is applied: on a cluster,
        # by the member that it asks. They name even a commit that is half applied, and a large one takes seconds.
        bookmarks = self.driver.execute_query_bookmark_manager if waits else None
        return self.driver.session(default_access_mode=mode, bookmark_manager=bookmarks, fetch_size=fetch_size)
