"""Waiting for a launched server, and reading from its log why it did not come up."""

import re
import time
from pathlib import Path

import psutil

from graph.server.address import Address
from graph.server.errors import ServerError
from graph.server.files import ServerFiles
from graph.server.process import alive
from nlp.progress import Progress

_PATIENCE_SECONDS = 600
_STARTED = re.compile(r"INFO\s+Started\.$", re.MULTILINE)
# The most telling first: the root of a stack trace, Neo4j's own complaint, the Java launcher's.
_CAUSES = (
    r"\A(?s:.*)^Caused by: (?:[\w.$]+: )?(.+)$",
    r" ERROR (.+)$",
    r"^((?:Error|Exception|Unrecognized|Could not).+)$",
)


def came_up(process: psutil.Process, files: ServerFiles, progress: Progress) -> bool:
    """Wait until the server says that it has started, or ends.

    An open port would prove nothing: another program may have taken it, and must not get the password.
    """
    deadline = time.monotonic() + _PATIENCE_SECONDS
    while alive(process):
        if _STARTED.search(_read(files.log)):
            return True
        if time.monotonic() > deadline:
            raise ServerError(f"Neo4j is still starting after {_PATIENCE_SECONDS} seconds", files.log)
        progress("Starting Neo4j", 0, None)
        time.sleep(0.2)
    return False


def check_sign_in(address: Address, files: ServerFiles) -> None:
    """Sign in once only, because a few wrong passwords lock the user out."""
    from neo4j import GraphDatabase
    from neo4j.exceptions import AuthError, DriverError, Neo4jError

    try:
        with GraphDatabase.driver(address.uri, auth=(address.user, address.password)) as driver:
            driver.verify_connectivity()
    except AuthError as error:
        raise ServerError(f"Neo4j refuses the password in {files.password}", files.log) from error
    except (DriverError, Neo4jError) as error:
        raise ServerError(f"Neo4j started but does not answer: {error}", files.log) from error


def lost_its_port(log: Path) -> bool:
    return "already in use" in _read(log)


def cause_of_exit(log: Path) -> str:
    text = _read(log)
    for pattern in _CAUSES:
        if cause := re.search(pattern, text, re.MULTILINE):
            return cause[1].strip()[:300]
    return "it ended without giving a reason"


def _read(log: Path) -> str:
    try:
        return log.read_text(encoding="utf-8", errors="replace")
    except FileNotFoundError:
        return ""
