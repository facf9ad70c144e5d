"""The command's side: finding the server, and sending it one operation at most once."""

import json
import re
import secrets
from contextlib import closing
from dataclasses import dataclass, field
from http.client import HTTPConnection, HTTPException
from typing import Any

from api.handover.circumstances import code_stamp, home_folder
from api.handover.note import NONCE, PATH, PROOF, Note, read_note
from graph.errors import UnavailableError

# More than this is a batch of work, which Ctrl-C should be able to stop.
_LARGEST_BODY = 64 * 1024
# A server that takes longer to say who it is would be no quicker than doing without it.
_PATIENCE_SECONDS = 2.0
# Not the route of this note, not an errand, too large, too many.
_NOT_BEGUN = (404, 409, 413, 429)
_IN_DOUBT = "so the change may or may not have been made. Look before you run the command again."


def may_write(query: str) -> bool:
    """Errs towards yes."""
    return re.search(r"\bmutation\b", query) is not None


@dataclass
class Server:
    note: Note
    # How far the server has read and written, for a command that goes on by itself on a cluster.
    bookmarks: list[str] = field(default_factory=list)

    def reply(self, query: str, variables: dict[str, Any]) -> dict[str, Any] | None:
        """None if the command should run the operation itself: the server has changed nothing."""
        body = json.dumps({"query": query, "variables": variables}).encode()
        if len(body) > _LARGEST_BODY:
            return None
        with closing(HTTPConnection(self.note.host, self.note.port, _PATIENCE_SECONDS)) as connection:
            if (headers := self._greet(connection)) is None:
                return None
            try:
                return self._send(connection, body, headers)
            except (OSError, HTTPException, ValueError):
                if may_write(query):
                    raise UnavailableError(f"`canonry serve` did not answer, {_IN_DOUBT}") from None
                return None
            except KeyboardInterrupt:
                if may_write(query):
                    raise KeyboardInterrupt(f"Interrupted while `canonry serve` was at work, {_IN_DOUBT}") from None
                raise

    def _greet(self, connection: HTTPConnection) -> dict[str, str] | None:
        """The headers for one operation on this connection, if the note's server is at the other end."""
        nonce = secrets.token_hex(16)
        try:
            connection.connect()
            # Whatever answered a second connection would have proved nothing.
            connection.auto_open = 0
            caller = connection.sock.getsockname()[:2]
            connection.request("GET", PATH, headers={NONCE: nonce})
            with connection.getresponse() as response:
                proof = response.getheader(PROOF, "")
            if connection.sock is None or not self.note.is_proof(proof, "server", nonce, caller):
                return None
            connection.sock.settimeout(None)
        except (OSError, HTTPException):
            return None
        return {NONCE: nonce, PROOF: self.note.proof("command", nonce, caller), "Content-Type": "application/json"}

    def _send(self, connection: HTTPConnection, body: bytes, headers: dict[str, str]) -> dict[str, Any] | None:
        connection.request("POST", PATH, body, headers)
        with connection.getresponse() as response:
            if response.status in _NOT_BEGUN:
                return None
            if response.status != 200:
                raise HTTPException(response.status)
            answer = json.loads(response.read())
        self.bookmarks = answer["bookmarks"]
        reply: dict[str, Any] = answer["reply"]
        return reply


def find_server() -> Server | None:
    """The one that the home's note names, if it has this command's code and settings. It may have died since."""
    try:
        # Even with no note, since this process may be about to load the code and serve.
        code_stamp()
        note = read_note(home_folder())
        return Server(note) if note and note.suits_this_process() else None
    except (OSError, RuntimeError):
        # A bad path, which reading the settings will name.
        return None
