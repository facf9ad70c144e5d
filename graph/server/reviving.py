"""Starts the managed server again if it dies under a process that is using it."""

import logging
import threading
import time
from contextlib import suppress

import psutil
from neo4j.exceptions import ServiceUnavailable

from graph.server.errors import ServerError
from graph.server.files import ServerFiles
from graph.server.managed import ManagedServer
from graph.server.process import server_at
from graph.server.record import LOOPBACK, read_record
from graph.server.room import TO_START, is_short, wanted_room
from graph.settings import Settings

_log = logging.getLogger("canonry")

_SHORTEST_REST, _LONGEST_REST = 2.0, 60.0


class Reviver:
    def __init__(self, settings: Settings) -> None:
        self._server, self._files = ManagedServer(settings), ServerFiles(settings.home)
        self._at_work = threading.Lock()
        self._rest, self._failure = _SHORTEST_REST, ""

    def whereabouts(self) -> tuple[str, int]:
        """A server that is started again may have another port, and whatever took its own must not get the password."""
        record = read_record(self._files.record)
        if not (record and record.phase == "ready" and server_at(self._files, record.pid)):
            raise ServiceUnavailable("The managed server is not running.")
        return LOOPBACK, record.bolt_port

    def shortage(self, needed: int) -> str | None:
        """What to do, if its disk has less room than that."""
        return wanted_room(self._files.data) if is_short(self._files.data, needed) else None

    def put_down(self) -> None:
        """For a server that has given up. It can write nothing more, and recovers from its log at the next start."""
        record = read_record(self._files.record)
        if record and record.phase == "ready" and (process := server_at(self._files, record.pid)):
            with suppress(psutil.Error):
                process.kill()

    def revive(self) -> None:
        """Returns at once. A server that was stopped on purpose is left so."""
        if self._server.has_failed() and self._at_work.acquire(blocking=False):
            threading.Thread(target=self._start, name="neo4j revival", daemon=True).start()

    def _start(self) -> None:
        try:
            if not self._failure:
                _log.warning("Neo4j has ended, and is being started again. Its log is in %s.", self._files.log.parent)
            self._server.revive()
            self._rest, self._failure = _SHORTEST_REST, ""
        except ServerError as error:
            if self._failure != str(error):
                _log.error("%s. It will be tried again.", error)
            self._failure = str(error)
            time.sleep(self._rest)
            # A look at the disk costs nothing, where a start that fails costs seconds of a processor.
            self._rest = _SHORTEST_REST if self.shortage(TO_START) else min(2 * self._rest, _LONGEST_REST)
        finally:
            self._at_work.release()
