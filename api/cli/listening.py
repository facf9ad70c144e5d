"""Runs the web server on a socket that was bound first, so that a port in use is one line and not a log."""

import errno
import os
import socket
from collections.abc import Callable
from typing import TYPE_CHECKING

from api.cli.failures import CommandError

if TYPE_CHECKING:
    from graph.store.database import Store

_EVERY_INTERFACE = {"0.0.0.0": "127.0.0.1", "::": "::1"}


class PortTakenError(CommandError):
    pass


def listen(host: str, port: int) -> socket.socket:
    try:
        # IPv4 first. With its protocol named, asyncio knows the socket for TCP and turns off Nagle's delay.
        family, kind, protocol, _, address = min(socket.getaddrinfo(host, port, type=socket.SOCK_STREAM))
        listener = socket.socket(family, kind, protocol)
    except (OSError, UnicodeError) as error:
        raise CommandError(f"Cannot listen on {host}: {getattr(error, 'strerror', error)}.") from None
    try:
        if os.name == "posix":
            # So that a restart need not wait. On Windows this would let two servers share the port.
            listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        listener.bind(address)
        listener.listen()
    except OSError as error:
        listener.close()
        if error.errno == errno.EADDRINUSE:
            raise PortTakenError(f"Port {port} is in use on {host}. Choose another with --port.") from None
        raise CommandError(f"Cannot listen on {host}, port {port}: {error.strerror}.") from None
    return listener


def origin_of(listener: socket.socket) -> str:
    bound, port = listener.getsockname()[:2]
    host = _EVERY_INTERFACE.get(bound, bound)
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def run_server(store: "Store", listener: socket.socket, announce: Callable[[], None]) -> None:
    """Serve until a signal comes. `announce` is called once requests are being answered."""
    from api.cli.lifetime import Server
    from api.web.commands import taking_commands

    server = Server(store, announce)
    with taking_commands(store, listener):
        server.run([listener])
