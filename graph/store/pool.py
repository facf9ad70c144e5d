"""The driver's pool of connections. This is the one file that knows the driver's private parts.

The driver cannot interrupt a thread that waits for a silent server, and does not say which servers it has met.
"""

import socket
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any

import neo4j
from neo4j._deadline import Deadline

Connection = Any
Open = Callable[[], Connection]

_PING_SECONDS = 10


class Pool:
    def __init__(self, driver: neo4j.Driver) -> None:
        self._driver: Any = driver
        self._pool: Any = driver._pool
        self._open = self._pool.opener
        self._pinged: dict[object, Connection] = {}
        # On a cluster, every member that has been connected to.
        self.servers: set[object] = {self._pool.address}

    @property
    def is_closed(self) -> bool:
        return bool(self._driver._closed)

    def open_through(self, guard: Callable[[Open], Connection]) -> None:
        def opener(server: object, *more: object) -> Connection:
            connection = guard(partial(self._open, server, *more))
            self.servers = self.servers | {server}
            return connection

        self._pool.opener = opener

    def look_up_through(self, find: Callable[[], tuple[str, int]]) -> None:
        """Ask where the server is for each new connection."""
        self._pool.pool_config.resolver = lambda _: [find()]

    def ping(self, server: object) -> None:
        """One round trip, on a connection outside the pool, which may be full. Raises if there is no answer."""
        if connection := self._pinged.pop(server, None):
            try:
                connection.reset()
            except Exception:
                connection.kill()
                connection = None
        deadline = Deadline(_PING_SECONDS)  # type: ignore[no-untyped-call]
        connection = connection or self._open(server, self._pool.pool_config.auth, deadline)
        if self._pinged.setdefault(server, connection) is not connection:
            connection.close()

    def end_pings(self) -> None:
        while self._pinged:
            self._pinged.popitem()[1].close()

    def cut(self) -> None:
        """Whoever waits on a connection is told that it has ended, and none is used again."""
        with self._pool.lock:
            connections = [each for its in self._pool.connections.values() for each in its]
        for connection in connections:
            connection.set_stale()
            # Closing a socket would not wake a thread that is reading it. A TLS socket's own method is not for
            # another thread to call.
            with suppress(OSError):
                socket.socket.shutdown(connection.socket._socket, socket.SHUT_RDWR)
