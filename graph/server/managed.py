"""The Neo4j server that Canonry runs for one home, shared by every command until it is stopped."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path

import psutil

from graph.server.address import Address
from graph.server.browser import unpack_browser_if_needed
from graph.server.config import free_ports, install_plugins, write_config
from graph.server.download import download
from graph.server.errors import ServerError
from graph.server.files import ServerFiles, locked
from graph.server.jars import PLUGINS, jar_folder, neo4j_version, pinned_jars
from graph.server.java import launch_server
from graph.server.process import end, find_server, server_at
from graph.server.readiness import came_up, cause_of_exit, check_sign_in, lost_its_port
from graph.server.record import Record, read_record
from graph.server.room import TO_START, is_short, wanted_room
from graph.server.store import mark_store_in_use, prepare_store, read_password
from graph.settings import Settings
from nlp.progress import Progress, silent

_LAUNCHES = 3
_WAITING = "Waiting for another command to start or stop Neo4j"


@dataclass(frozen=True)
class ServerStatus:
    running: bool
    pid: int | None
    bolt_uri: str | None
    browser_url: str | None
    home: Path
    log: Path
    version: str


class ManagedServer:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._files = ServerFiles(settings.home)

    def start(self, progress: Progress = silent) -> Address:
        """Return the server's address, first doing whatever is left of downloading and starting it."""
        with self._reporting_file_errors():
            record = read_record(self._files.record)
            if record and record.phase == "ready" and server_at(self._files, record.pid):
                return self._address(record)
            self._files.make_folders()
            with locked(self._files.lock, _WAITING, progress):
                return self._start(progress)

    def has_failed(self) -> bool:
        """Whether it is not ready, though nobody has stopped it."""
        record = read_record(self._files.record)
        if record is None or record.phase == "stopping":
            return False
        return record.phase != "ready" or server_at(self._files, record.pid) is None

    def revive(self) -> None:
        with self._reporting_file_errors(), locked(self._files.lock, _WAITING, silent):
            if self.has_failed():
                self._start(silent)

    def status(self) -> ServerStatus:
        """Look without starting, downloading or writing anything."""
        record = read_record(self._files.record)
        process = find_server(self._files, record.pid if record else None)
        live = record if process else None
        return ServerStatus(
            running=process is not None,
            pid=process.pid if process else None,
            bolt_uri=live.bolt_uri if live else None,
            browser_url=live.browser_url if live else None,
            home=self._files.root,
            log=self._files.log,
            version=live.version if live else neo4j_version(),
        )

    def stop(self, progress: Progress = silent) -> bool:
        """Stop the server and wait until it has gone. Returns whether it was running."""
        with self._reporting_file_errors():
            if not self._files.root.exists():
                # The home may have been deleted from under its server.
                return self._stop(None, progress)
            with locked(self._files.lock, _WAITING, progress):
                return self._stop(read_record(self._files.record), progress)

    def _start(self, progress: Progress) -> Address:
        record = self._adopt(progress) or self._launch(progress)
        address = self._address(record)
        if record.phase != "ready":
            check_sign_in(address, self._files)
            mark_store_in_use(self._files)
            replace(record, phase="ready").save(self._files.record)
        return address

    def _stop(self, record: Record | None, progress: Progress) -> bool:
        process = find_server(self._files, record.pid if record else None)
        if record and record.phase != "stopping":
            # Shutting down takes seconds, in which no command may be given this address. Nor is it then revived.
            try:
                replace(record, phase="stopping").save(self._files.record)
            except OSError:
                # On a full disk. Having no record says the same, and forgets only the ports.
                self._files.record.unlink()
        if process is None:
            return False
        progress("Stopping Neo4j", 0, None)
        end(process)
        return True

    def _adopt(self, progress: Progress) -> Record | None:
        """Take over a server that another command launched, whether or not that command lived on."""
        record = read_record(self._files.record)
        if record is None or record.phase == "stopping":
            self._stop(record, progress)
            return None
        process = find_server(self._files, record.pid)
        if process is None:
            return None
        if record.phase == "ready" and record.pid == process.pid:
            return record
        return self._await(process, record, progress)

    def _launch(self, progress: Progress) -> Record:
        # The store may be a link to another disk.
        for folder in (self._files.root, self._files.data):
            if is_short(folder, TO_START):
                raise ServerError(f"Neo4j cannot start on a full disk. {wanted_room(folder)}")
        jars = jar_folder(self._settings.cache)
        download(pinned_jars(), jars, self._settings.maven_mirror, progress)
        unpack_browser_if_needed(jars, progress)
        install_plugins(self._files, jars / PLUGINS)
        # A port can be taken in the seconds between choosing it and Neo4j binding it.
        for _ in range(_LAUNCHES):
            record = Record(*free_ports(read_record(self._files.record)), version=neo4j_version())
            record.save(self._files.record)
            write_config(self._files, record)
            prepare_store(self._files, jars, progress)
            if started := self._await(launch_server(self._files, jars), record, progress):
                return started
            if not lost_its_port(self._files.log):
                break
        raise ServerError(f"Neo4j did not start: {cause_of_exit(self._files.log)}", self._files.log)

    def _await(self, process: psutil.Process, record: Record, progress: Progress) -> Record | None:
        record = replace(record, phase="starting", pid=process.pid)
        record.save(self._files.record)
        return record if came_up(process, self._files, progress) else None

    def _address(self, record: Record) -> Address:
        return Address(record.bolt_uri, "neo4j", read_password(self._files))

    @contextmanager
    def _reporting_file_errors(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            raise ServerError(f"Cannot run Neo4j in {self._files.root}: {error}") from error
