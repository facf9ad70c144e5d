"""The `canonry` command, with a fuse that a request can light.

Only the server knows how far some work has got, and the clock is no guide to it on a Neo4j that has just started. A
request with `Fuse: PID STATEMENTS SECONDS` has that process killed so long after it has begun so many statements. The
reply says how many it ran.
"""

import sys
import threading
from contextvars import ContextVar
from dataclasses import dataclass

import psutil

from api.cli.main import main
from api.web import app


@dataclass
class Fuse:
    pid: int
    statements: int
    seconds: float
    burnt: int = 0


_FUSE = ContextVar("fuse", default=None)
_create_app = app.create_app


def _burn(statement, parameters):
    if fuse := _FUSE.get():
        fuse.burnt += 1
        if fuse.burnt == fuse.statements:
            threading.Timer(fuse.seconds, psutil.Process(fuse.pid).kill).start()


def _create_fused_app(store, *more, **named):
    store.observers.append(_burn)
    inner = _create_app(store, *more, **named)

    async def fused(scope, receive, send):
        if not (given := dict(scope.get("headers", ())).get(b"fuse")):
            _FUSE.set(None)
            return await inner(scope, receive, send)
        pid, statements, seconds = given.split()
        _FUSE.set(fuse := Fuse(int(pid), int(statements), float(seconds)))

        async def counted(message):
            if message["type"] == "http.response.start":
                message["headers"] = [*message["headers"], (b"statements", b"%d" % fuse.burnt)]
            await send(message)

        return await inner(scope, receive, counted)

    return fused


if __name__ == "__main__":
    app.create_app = _create_fused_app
    sys.exit(main())
