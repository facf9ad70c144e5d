"""The note that a server leaves in its home, and the proofs that only those who have read it can give.

The secret is never sent. A command first has the server prove itself, so that whatever has taken a dead server's
port learns nothing. Each proof names the command's end of the connection, so none can be passed on by a proxy.
"""

import hmac
import json
import os
import secrets
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Literal

from api.handover.circumstances import circumstances

PATH = "/commands"
NONCE, PROOF = "Canonry-Nonce", "Canonry-Proof"
LOOPBACKS = ("127.0.0.1", "::1")
_NAME = "serving.json"


@dataclass(frozen=True)
class Note:
    host: str
    port: int
    secret: str
    # Digests of the server's circumstances, with and without the settings that are only for serving.
    whole: str
    essential: str

    def proof(self, side: Literal["server", "command"], nonce: str, caller: tuple[str, int]) -> str:
        return _digest(self.secret, ascii((side, nonce, *caller)))

    def is_proof(self, given: str, side: Literal["server", "command"], nonce: str, caller: tuple[str, int]) -> bool:
        return given.isascii() and hmac.compare_digest(given, self.proof(side, nonce, caller))

    def suits_this_process(self) -> bool:
        return _digest(self.secret, circumstances()) in (self.whole, self.essential)


def new_note(host: str, port: int) -> Note:
    secret = secrets.token_hex(32)
    return Note(
        host, port, secret, _digest(secret, circumstances()), _digest(secret, circumstances(with_serving=False))
    )


def read_note(home: Path) -> Note | None:
    """None unless it is whole, and nobody else could have read or written it."""
    try:
        with (home / _NAME).open("rb") as file:
            status, note = os.fstat(file.fileno()), Note(**json.load(file))
    except (OSError, ValueError, TypeError):
        return None
    # On Windows it has the rights of its folder, as the admin token has.
    if sys.platform != "win32" and (status.st_uid != os.geteuid() or status.st_mode & 0o077):
        return None
    is_sound = isinstance(note.secret, str) and isinstance(note.port, int) and 0 < note.port < 2**16
    return note if is_sound and note.host in LOOPBACKS else None


@contextmanager
def left_in(home: Path, note: Note) -> Iterator[None]:
    """Of several servers on one home, the last to start has the note. Without one, commands are only slower."""
    draft = home / f"{_NAME}.{secrets.token_hex(8)}"
    with suppress(OSError):
        home.mkdir(parents=True, exist_ok=True)
        try:
            with open(draft, "x", encoding="utf-8", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
                json.dump(asdict(note), file)
            draft.replace(home / _NAME)
        finally:
            draft.unlink(missing_ok=True)
    try:
        yield
    finally:
        if read_note(home) == note:
            with suppress(OSError):
                (home / _NAME).unlink()


def _digest(secret: str, text: str) -> str:
    return hmac.new(secret.encode(errors="replace"), text.encode(), "sha256").hexdigest()
