"""A relay on loopback in front of the tests' Neo4j, which can die or fall silent in its place."""

import socket
import threading
from contextlib import suppress
from urllib.parse import urlsplit


class Relay:
    def __init__(self, uri):
        target = urlsplit(uri)
        self._target = (target.hostname, target.port or 7687)
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.port = self._listener.getsockname()[1]
        self._sockets, self._flowing, self._is_dead = [], threading.Event(), False
        self._flowing.set()
        threading.Thread(target=self._accept, daemon=True).start()

    @property
    def is_flowing(self):
        return self._flowing.is_set()

    def freeze(self):
        """Connections stay open and are accepted, and nothing passes: as when a process is stopped."""
        self._flowing.clear()

    def die(self):
        self._is_dead = True
        self.hang_up()

    def hang_up(self):
        while self._sockets:
            _end(self._sockets.pop())

    def resume(self):
        self._is_dead = False
        self._flowing.set()

    def close(self):
        _end(self._listener)
        self.die()
        self._flowing.set()

    def _accept(self):
        with suppress(OSError):
            while True:
                near, _ = self._listener.accept()
                if self._is_dead:
                    near.close()
                    continue
                far = socket.create_connection(self._target)
                for one, other in ((near, far), (far, near)):
                    one.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
                    self._sockets.append(one)
                    threading.Thread(target=self._carry, args=(one, other), daemon=True).start()

    def _carry(self, source, sink):
        with suppress(OSError):
            while data := source.recv(65_536):
                self._flowing.wait()
                sink.sendall(data)
        self._flowing.wait()
        _end(sink)


def _end(connection):
    with suppress(OSError):
        connection.shutdown(socket.SHUT_RDWR)
    connection.close()
