"""Recognising a home's server among the machine's processes, and ending it."""

import time
from contextlib import suppress

import psutil

from graph.server.errors import ServerError
from graph.server.files import ServerFiles

_GRACE_SECONDS = 120
_KILL_SECONDS = 10


def server_arguments(files: ServerFiles) -> list[str]:
    return [
        "org.neo4j.server.CommunityEntryPoint",
        f"--home-dir={files.root}",
        f"--config-dir={files.conf}",
        "--console-mode",
    ]


def server_at(files: ServerFiles, pid: int | None) -> psutil.Process | None:
    """The process with that id, if it is this home's server. Ids are reused, so its arguments decide."""
    if pid is None:
        return None
    arguments = server_arguments(files)
    try:
        process = psutil.Process(pid)
        return process if process.cmdline()[-len(arguments) :] == arguments else None
    except psutil.Error:
        return None


def find_server(files: ServerFiles, pid: int | None) -> psutil.Process | None:
    """This home's server, even if the command that launched it died before noting its id."""
    return server_at(files, pid) or next(filter(None, (server_at(files, n) for n in psutil.pids())), None)


def alive(process: psutil.Process) -> bool:
    # In a container with no init, nothing reaps an orphan that has ended.
    try:
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def end(process: psutil.Process) -> None:
    """Ask, then insist. Neo4j recovers every committed transaction from its log after a kill."""
    for signal, patience in ((process.terminate, _GRACE_SECONDS), (process.kill, _KILL_SECONDS)):
        try:
            with suppress(psutil.NoSuchProcess):
                signal()
        except psutil.AccessDenied:
            raise ServerError(f"Neo4j (process {process.pid}) belongs to another user") from None
        deadline = time.monotonic() + patience
        while time.monotonic() < deadline:
            if not alive(process):
                return
            time.sleep(0.1)
    raise ServerError(f"Neo4j (process {process.pid}) does not stop")
