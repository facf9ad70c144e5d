"""What callers are told when Neo4j cannot be used."""

import logging
from contextlib import AbstractContextManager, nullcontext
from typing import Any

import neo4j
from neo4j import exceptions

from graph.errors import UnavailableError
from graph.server.reviving import Reviver
from graph.server.room import TO_START, TO_WRITE
from graph.store.pool import Pool
from graph.store.watch import AwayError, Watch

# A deadlock is over at once, and a cluster takes seconds to choose a leader. The watch ends the tries early if no
# server answers at all.
DRIVER_PATIENCE: dict[str, Any] = {"max_transaction_retry_time": 10, "initial_retry_delay": 0.05}

_log = logging.getLogger("canonry")
_NOTHING = nullcontext()
_FULL = "takes no writes, because its disk is full"

for _name in ("neo4j.io", "neo4j.pool", "neo4j.session"):
    # The driver logs every connection that breaks and every try that it repeats. The watch says it once.
    logging.getLogger(_name).addFilter(lambda record: record.levelno < logging.WARNING)


class OutageError(UnavailableError):
    def __init__(self, uri: str, what: str, advice: str | None = None) -> None:
        super().__init__(f"Neo4j at {uri} {what}." + (f" {advice}." if advice else ""))
        # For strangers: it names no address and no folder.
        self.cause = f"Neo4j {what}."


class Outages:
    def __init__(self, uri: str) -> None:
        self._uri = uri
        self._watch: Watch | None = None
        self._reviver: Reviver | None = None
        self._has_given_up = self._was_short = False

    def watch(self, driver: neo4j.Driver, reviver: Reviver | None = None, *, patience: float) -> None:
        """From now on, nobody waits longer than the patience for a server that is silent."""
        pool = Pool(driver)
        if reviver:
            pool.look_up_through(reviver.whereabouts)
        self._watch, self._reviver = Watch(pool, self._uri, patience, reviver.revive if reviver else None), reviver

    @property
    def ended(self) -> int:
        """How many outages are over."""
        return self._watch.returns if self._watch else 0

    def bar_to_writing(self) -> OutageError | None:
        """Only the managed server's disk can be seen."""
        advice = self._reviver.shortage(TO_WRITE) if self._reviver else None
        bar = OutageError(self._uri, _FULL, advice) if advice else None
        if bar and not self._was_short:
            _log.error("%s", str(bar))
        self._was_short = bool(bar)
        return bar

    def explained(self) -> AbstractContextManager[None]:
        """Surrounds every use of the driver."""
        return self

    def attempt(self) -> AbstractContextManager[None]:
        """Surrounds each try at a write, inside the driver's loop of retries."""
        if bar := self.bar_to_writing():
            raise bar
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
        if error is None:
            self._has_given_up = False
        elif explanation := self._explain(error):
            raise explanation from error

    def _explain(self, error: BaseException) -> UnavailableError | None:
        match error:
            case exceptions.AuthError():
                return OutageError(self._uri, "refused the user name or password")
            case exceptions.IncompleteCommit():
                return OutageError(self._uri, "stopped answering, and may or may not have saved this")
            case AwayError() | exceptions.ServiceUnavailable() | exceptions.SessionExpired():
                return self._away()
            case exceptions.ConnectionAcquisitionTimeoutError():
                return OutageError(self._uri, "has no connection to spare", "Try again")
            case exceptions.ConfigurationError():
                return UnavailableError(f"{self._uri} is not a Neo4j address: {error}")
            case exceptions.DatabaseError() if _has_given_up(error):
                return self._given_up()
            case exceptions.Neo4jError() if error.code.endswith("OutOfDiskSpace"):
                return OutageError(self._uri, _FULL, "Make room on it")
            case exceptions.DatabaseUnavailable() | exceptions.NotALeader() | exceptions.ForbiddenOnReadOnlyDatabase():
                return OutageError(self._uri, "answers, but its database is stopped or takes no writes")
        return None

    def _away(self) -> OutageError:
        if self._reviver and (advice := self._reviver.shortage(TO_START)):
            return OutageError(self._uri, "has stopped, and its disk is full", advice)
        return OutageError(self._uri, "does not answer")

    def _given_up(self) -> OutageError:
        advice = "Make room on it, and restart Neo4j"
        if self._reviver:
            self._reviver.put_down()
            advice = self._reviver.shortage(TO_WRITE) or "Canonry starts it again, so try again in a minute"
        error = OutageError(self._uri, "has failed, most likely because its disk is full", advice)
        if not self._has_given_up:
            _log.error("%s", str(error))
        self._has_given_up = True
        return error


def _has_given_up(error: exceptions.DatabaseError) -> bool:
    """Once a write to its log or its store has failed, Neo4j refuses every transaction until it is restarted."""
    kind, _, name = error.code.rpartition(".")
    is_of_a_transaction = kind == "Neo.DatabaseError.Transaction"
    return is_of_a_transaction and (name == "TransactionLogError" or "needs to be restarted" in error.message)
