"""Where a command's operations run: in a server on the same home if it will have them, and otherwise here."""

import threading
from typing import TYPE_CHECKING, Any

from api.cli.loading import load_driver, load_schema
from api.cli.progress import showing_progress
from api.cli.settings import read_settings
from api.handover.sending import find_server, may_write
from nlp.progress import Progress

if TYPE_CHECKING:
    from graph.store.database import Store


class Way:
    """Once it has opened the store it stays with it, so that a command always reads what it has written."""

    def __init__(self) -> None:
        self._server = find_server()
        self._store: Store | None = None
        self._opening = threading.Lock()
        if self._server is None:
            self.store()

    def store(self, progress: Progress | None = None) -> "Store":
        with self._opening:
            if self._store is None and progress:
                self._store = self._open(progress)
            elif self._store is None:
                with showing_progress() as shown:
                    self._store = self._open(shown)
            return self._store

    def reply(self, query: str, variables: dict[str, Any], progress: Progress, doing: str) -> dict[str, Any]:
        # Ctrl-C undoes a long write only if it is this process's.
        server = None if self._store or (doing and may_write(query)) else self._server
        if doing:
            progress(doing, 0, None)
        if server and (reply := server.reply(query, variables)) is not None:
            return reply
        store = self.store(progress)
        load_schema()
        from api.operations import execute

        return execute(store, query, variables, progress=progress, is_local=True)

    def close(self) -> None:
        if self._store:
            self._store.close()

    def _open(self, progress: Progress) -> "Store":
        settings = read_settings()
        load_driver()
        from graph.archives.rotation import archive_before
        from graph.store.migrations import open_store

        store = open_store(settings, progress, precaution=archive_before)
        if self._server:
            store.driver.execute_query_bookmark_manager.update_bookmarks((), self._server.bookmarks)
        return store
