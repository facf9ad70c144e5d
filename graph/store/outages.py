"""What callers are told when Neo4j cannot be used."""

import logging
from contextlib import AbstractContextManager, nullcontext
from typing import Any

import neo4j
from neo4j import exceptions

from graph.errors import UnavailableError
from graph.server.reviving import Reviver
from graph.store.pool import Pool
from graph.store.watch import AwayError, Watch

# A deadlock is over at once, and a cluster takes seconds to choose a leader. The watch ends the tries early if no
# server answers at all.
DRIVER_PATIENCE: dict[str, Any] = {"max_transaction_retry_time": 10, "initial_retry_delay": 0.05}
PATIENCE_SECONDS = 2.0

_NOTHING = nullcontext()

for _name in ("neo4j.io", "neo4j.pool", "neo4j.session"):
    # The driver logs every connection that breaks and every try that it repeats. The watch says it once.
    logging.getLogger(_name).addFilter(lambda record: record.levelno < logging.WARNING)


class Outages:
    def __init__(self, uri: str) -> None:
        self._uri = uri
        self._watch: Watch | None = None

    def watch(self, driver: neo4j.Driver, reviver: Reviver | None = None, patience: float = PATIENCE_SECONDS) -> None:
        """From now on, nobody waits longer than the patience for a server that is silent."""
        pool = Pool(driver)
        if reviver:
            pool.look_up_through(reviver.whereabouts)
        self._watch = Watch(pool, self._uri, patience, reviver.revive if reviver else None)

    @property
    def ended(self) -> int:
        """How many outages are over."""
        return self._watch.returns if self._watch else 0

    def explained(self) -> AbstractContextManager[None]:
        """Surrounds every use of the driver."""
        return self

    def attempt(self) -> AbstractContextManager[None]:
        """Surrounds each try at a write, inside the driver's loop of retries."""
        return _NOTHING

    def __enter__(self) -> None:
        if self._watch:
            try:
                self._watch.begin()
            except AwayError:
                raise self._away() from None

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> None:
        if self._watch:
            self._watch.end(error is None)
        if error and (explanation := self._explain(error)):
            raise explanation from error

    def _explain(self, error: BaseException) -> UnavailableError | None:
        match error:
            case exceptions.AuthError():
                return UnavailableError(f"Neo4j at {self._uri} refused the user name or password.")
            case exceptions.IncompleteCommit():
                return UnavailableError(f"Neo4j at {self._uri} stopped answering, and may or may not have saved this.")
            case AwayError() | exceptions.ServiceUnavailable() | exceptions.SessionExpired():
                return self._away()
            case exceptions.ConnectionAcquisitionTimeoutError():
                return UnavailableError(f"Every connection to Neo4j at {self._uri} is busy. Try again.")
            case exceptions.ConfigurationError():
                return UnavailableError(f"{self._uri} is not a Neo4j address: {error}")
        return None

    def _away(self) -> UnavailableError:
        return UnavailableError(f"Neo4j at {self._uri} does not answer.")
