"""Serves one assistant on standard input and output. It answers the handshake while Neo4j is still starting."""

import logging
import threading
from collections.abc import AsyncIterator
from concurrent.futures import Future
from contextlib import ExitStack, asynccontextmanager
from importlib import import_module
from typing import TYPE_CHECKING

import anyio
import anyio.to_thread

from api.allowances import requests_allowed
from api.mcp.callers import Admit, Caller
from api.mcp.server import create_server
from graph.errors import CanonryError, UnavailableError
from graph.server.errors import ServerError
from graph.settings import Settings
from nlp.errors import cause

if TYPE_CHECKING:
    from graph.store.database import Store

# Clients commonly give up on a call after a minute.
_PATIENCE_SECONDS = 45.0


class Opening:
    """The store, opened in the background, and opened again by the next call if that failed."""

    def __init__(self, settings: Settings, patience: float = _PATIENCE_SECONDS) -> None:
        self._settings, self.patience = settings, patience
        self._running = ExitStack()
        self._stage = "Starting"
        self._attempt = self._begin()

    def _begin(self) -> "Future[Store]":
        attempt: Future[Store] = Future()

        def run() -> None:
            try:
                attempt.set_result(self._open())
            except Exception as error:
                logging.getLogger("canonry").warning("The database could not be opened", exc_info=error)
                attempt.set_exception(error)

        # A daemon, so that a client that leaves need not wait for a download.
        threading.Thread(target=run, name="opening", daemon=True).start()
        return attempt

    def _open(self) -> "Store":
        from graph.archives.rotation import archive_before
        from graph.search.background import catching_up
        from graph.store.migrations import open_store
        from play.closing.background import wrapping_up

        def note(stage: str, done: int, total: int | None) -> None:
            self._stage = stage

        # Here, since it would stop the event loop for seconds.
        import_module("api.operations")
        store = open_store(self._settings, note, precaution=archive_before)
        self._running.callback(store.close)
        self._running.enter_context(catching_up(store))
        self._running.enter_context(wrapping_up(store))
        return store

    async def store(self) -> "Store":
        if self._attempt.done() and self._attempt.exception():
            self._attempt = self._begin()
        attempt = self._attempt
        with anyio.move_on_after(self.patience):
            while not attempt.done():
                await anyio.sleep(0.05)
        if not attempt.done():
            raise UnavailableError(f"The database is not ready yet ({self._stage}). Nothing was done. Call again.")
        try:
            return attempt.result()
        except CanonryError:
            raise
        except Exception as error:
            raise UnavailableError(str(error) if isinstance(error, ServerError) else cause(error)) from None

    def close(self) -> None:
        self._running.close()


def serve_stdio(settings: Settings, token: str) -> None:
    """Until the client closes standard input. Meanwhile the SDK sends any stray output to standard error."""

    @asynccontextmanager
    async def admitting() -> AsyncIterator[Admit]:
        opening, requests = Opening(settings), requests_allowed(settings)

        async def admit(request: None) -> Caller:
            requests.spend("stdio")
            store = await opening.store()
            return await anyio.to_thread.run_sync(_sign_in, store, token)

        try:
            yield admit
        finally:
            opening.close()

    create_server(admitting).run("stdio")


def _sign_in(store: "Store", token: str) -> Caller:
    """For every call, so that revoking the token takes effect."""
    from graph.access.admin_token import admin_token
    from graph.access.tokens import authenticate

    return Caller(store, authenticate(store, token, admin_token(store.settings)))
