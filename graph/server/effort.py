"""Whether a Neo4j on this machine that does not answer is at work, or has stopped."""

import time
from contextlib import suppress
from urllib.parse import urlsplit

import psutil

_HERE = ("127.0.0.1", "localhost", "::1")
_BOLT_PORT = 7687
_SAMPLE_SECONDS = 0.2


def is_at_work(uri: str) -> bool:
    """Takes a moment. False of a server elsewhere, or in a container, of which nothing can be seen."""
    with suppress(psutil.Error):
        if process := _listener(uri):
            before = sum(process.cpu_times()[:2])
            time.sleep(_SAMPLE_SECONDS)
            return sum(process.cpu_times()[:2]) > before or _wants_to_run(process)
    return False


def _listener(uri: str) -> psutil.Process | None:
    parts = urlsplit(uri)
    for process in psutil.process_iter(["name"]) if parts.hostname in _HERE else ():
        with suppress(psutil.Error):
            if (process.info["name"] or "").startswith("java") and any(
                each.status == psutil.CONN_LISTEN and each.laddr.port == (parts.port or _BOLT_PORT)
                for each in process.net_connections("tcp")
            ):
                return process
    return None


def _wants_to_run(process: psutil.Process) -> bool:
    """It may be waiting for a processor or for the disk. Only Linux tells of each thread."""
    waiting = (psutil.STATUS_RUNNING, psutil.STATUS_DISK_SLEEP)
    for thread in process.threads() if psutil.LINUX else ():
        with suppress(psutil.Error):
            if psutil.Process(thread.id).status() in waiting:
                return True
    return False
