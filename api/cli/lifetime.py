"""A web server from its start to its end."""

import logging
import os
import signal
import socket
import threading
from collections.abc import Callable
from types import FrameType

import uvicorn

from api.monitoring.logs import FIELDS, REQUESTS
from api.web.app import create_app
from graph.store.database import Store

# For closing the driver and leaving in the ordinary way, once nothing is being served.
_LAST_SECONDS = 3
_log = logging.getLogger("canonry.server")


class Server(uvicorn.Server):
    def __init__(self, store: Store, announce: Callable[[], None]) -> None:
        settings = store.settings
        config = uvicorn.Config(
            create_app(store),
            # With no logging of its own, uvicorn's warnings go to Canonry's log.
            log_config=None,
            access_log=False,
            server_header=False,
            # The app's lifespan starts and stops its background work, and does nothing else.
            lifespan="on" if settings.background_work else "off",
            forwarded_allow_ips=list(settings.trusted_proxies),
            ws_max_size=settings.max_body_bytes + 1,
            timeout_graceful_shutdown=settings.shutdown_seconds,
        )
        super().__init__(config)
        self._announce, self._is_terminated = announce, False
        _log.setLevel(logging.INFO)
        logging.getLogger(REQUESTS).setLevel(logging.INFO if settings.log_requests else logging.WARNING)

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup(sockets)
        _log.info("started", extra={FIELDS: {"pid": os.getpid()}})
        self._announce()

    def handle_exit(self, sig: int, frame: FrameType | None) -> None:
        if sig == signal.SIGTERM:
            # uvicorn would raise it again at the end, and a supervisor would see a death where it asked for a stop.
            self.should_exit = self._is_terminated = True
        else:
            super().handle_exit(sig, frame)

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        _log.info("stopping")
        await super().shutdown(sockets)
        _log.info("stopped")
        if self._is_terminated:
            # Python would wait for the thread of a request that was cut off. Neo4j rolls back what it was writing.
            last = threading.Timer(_LAST_SECONDS, os._exit, [0])
            last.daemon = True
            last.start()
