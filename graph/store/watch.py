"""Tells a Neo4j that is away from a query that is slow, by asking on another connection.

While queries are being answered it asks nothing, and all that they pay is to be counted.
"""

import logging
import threading
from collections.abc import Callable
from concurrent.futures import FIRST_COMPLETED, Future, wait
from typing import TypeVar

from neo4j import exceptions

from graph.server.effort import is_at_work
from graph.store.pool import Connection, Open, Pool

T = TypeVar("T")

_log = logging.getLogger("canonry")

# A ping follows one whole look in which nothing was answered. Silence is counted in steps and not by the clock, so
# that a stall of this process is not held against the server.
_LOOK_SECONDS, _STEP_SECONDS = 0.25, 0.05
# A server on this machine that is using the processor is collecting garbage, or short of time, and will answer.
_BUSY_SECONDS = 30
_IDLE_LOOKS = 240


class AwayError(Exception):
    """Not one of the driver's, so that it does not try again."""


class Watch:
    def __init__(self, pool: Pool, uri: str, patience: float, revive: Callable[[], None] | None) -> None:
        self._pool, self._uri, self._patience, self._revive = pool, uri, patience, revive
        self.is_away = False
        self.returns = 0
        # A list, since appending and popping need no lock.
        self._users: list[None] = []
        self._uses = self._answers = 0
        self._doubt, self._running = threading.Event(), threading.Lock()
        pool.open_through(self._opened)

    def begin(self) -> None:
        self._uses += 1
        if self.is_away:
            raise AwayError
        self._users.append(None)
        self._keep_looking()

    def end(self, was_answered: bool) -> None:
        self._users.pop()
        self._answers += was_answered

    def _keep_looking(self) -> None:
        if self._running.acquire(blocking=False):
            threading.Thread(target=self._run, name="neo4j watch", daemon=True).start()

    def _opened(self, connect: Open) -> Connection:
        """A connection is not in the pool until it is open, so cutting those would not end this wait."""
        if self.is_away:
            raise AwayError
        opening = _begun(connect)
        while not wait([opening], _STEP_SECONDS).done:
            if self.is_away:
                opening.add_done_callback(lambda late: late.exception() or late.result().close())
                raise AwayError
        if isinstance(opening.exception(), exceptions.DriverError):
            self._doubt.set()
        return opening.result()

    def _run(self) -> None:
        idle = 0
        try:
            while idle < _IDLE_LOOKS and not self._pool.is_closed:
                uses, answers, was_used = self._uses, self._answers, bool(self._users)
                is_doubted = self._doubt.wait(_LOOK_SECONDS)
                self._doubt.clear()
                idle = 0 if self._users or uses != self._uses else idle + 1
                if self.is_away or is_doubted or (was_used and self._users and answers == self._answers):
                    self._conclude(self._is_there())
        finally:
            # Nobody is looking any more, so the next user finds out afresh.
            self.is_away = False
            self._pool.end_pings()
            self._running.release()
        if self._users and not self._pool.is_closed:
            self._keep_looking()

    def _is_there(self) -> bool:
        """Whether any server answers. One that refuses the password has answered."""
        answers = self._answers
        pings = {_begun(self._pool.ping, server) for server in self._pool.servers}
        waited, due = 0.0, self._patience - 2 * _LOOK_SECONDS
        while pings:
            done, pings = wait(pings, _STEP_SECONDS, FIRST_COMPLETED)
            if any(isinstance(each.exception(), exceptions.Neo4jError | None) for each in done):
                return True
            if pings and answers != self._answers and not self.is_away:
                return True
            if waited >= due:
                break
            waited += _STEP_SECONDS
            if due <= waited < _BUSY_SECONDS and not self.is_away and is_at_work(self._uri):
                due += 1
        return False

    def _conclude(self, is_there: bool) -> None:
        if self._pool.is_closed:
            return
        was_away, self.is_away = self.is_away, not is_there
        if is_there and was_away:
            self.returns += 1
            _log.warning("Neo4j at %s answers again.", self._uri)
        elif not is_there:
            if not was_away:
                _log.warning("Neo4j at %s does not answer. Requests are refused until it does.", self._uri)
            self._pool.cut()
            if self._revive:
                self._revive()


def _begun(function: Callable[..., T], *arguments: object) -> "Future[T]":
    """In a daemon thread, since an executor's would keep the process from ending."""
    future: Future[T] = Future()

    def run() -> None:
        try:
            future.set_result(function(*arguments))
        except BaseException as error:
            future.set_exception(error)

    threading.Thread(target=run, name="neo4j connection", daemon=True).start()
    return future
