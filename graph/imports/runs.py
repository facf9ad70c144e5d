"""Where an import has got to, kept in the database so that any API process can say."""

import logging
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta
from enum import StrEnum

from neomodel import DateTimeNeo4jFormatProperty, IntegerProperty, StringProperty

from cypher.statements import statement
from graph.access.viewer import Viewer
from graph.errors import CanonryError
from graph.ids import new_id
from graph.inputs import Id, Input
from graph.store.database import Row, Store
from graph.store.node import Node, one_of, optional
from graph.universes.lock import under_lock
from graph.universes.universes import require_universe
from nlp.errors import ReadError
from nlp.progress import Progress

_BEGIN = statement("queries/import_runs/begin")
_UPDATE = statement("queries/import_runs/update")
_FIND = statement("queries/import_runs/find")
_log = logging.getLogger("canonry")

_PAUSE_SECONDS = 1.0
# A run is written every second even if it has not moved, so one that is silent this long has lost its process.
_SILENCE = timedelta(seconds=60)
_INTERRUPTED = "The import was interrupted. Run it again, and it goes on where it stopped."


class RunStatus(StrEnum):
    RUNNING = "RUNNING"
    DONE = "DONE"
    FAILED = "FAILED"


class ImportRun(Node):
    universe = StringProperty(required=True)
    # The client's own key. A retry under it is another attempt.
    uid = StringProperty(required=True)
    attempt = StringProperty(required=True)
    status = one_of(RunStatus, required=True)
    stage = StringProperty(required=True)
    done = IntegerProperty(default=0)
    total = optional(IntegerProperty())
    error = optional(StringProperty())
    started_at = DateTimeNeo4jFormatProperty(required=True)
    updated_at = DateTimeNeo4jFormatProperty(required=True)


class _Keyed(Input):
    key: Id


@contextmanager
def recorded_run(
    store: Store, viewer: Viewer, universe_id: str, key: str | None, progress: Progress
) -> Iterator[Progress]:
    """A thread does the writing, so reporting never waits, and is safe under the universe's lock."""
    if key is None:
        yield progress
        return
    viewer.must_keep("import")
    now = datetime.now(UTC)
    run = ImportRun(
        universe=require_universe(store, viewer, universe_id).uid,
        uid=_Keyed.read({"key": key}).key,
        attempt=new_id("run"),
        status=RunStatus.RUNNING,
        stage="Starting",
        started_at=now,
        updated_at=now,
    )
    under_lock(store, run.universe, lambda transaction, _: transaction.run(_BEGIN, run=run.to_row()))
    latest: Row = {}
    ended = threading.Event()

    def report(stage: str, done: int, total: int | None) -> None:
        nonlocal latest
        latest = {"stage": stage, "done": done, "total": total}
        progress(stage, done, total)

    def keep_recording() -> None:
        while not ended.wait(_PAUSE_SECONDS):
            _record(store, run, latest)

    thread = threading.Thread(target=keep_recording, name="import run", daemon=True)
    thread.start()
    end: Row = {"status": RunStatus.DONE.value}
    try:
        yield report
    except BaseException as error:
        end = {"status": RunStatus.FAILED.value, "error": _cause(error)}
        raise
    finally:
        ended.set()
        thread.join()
        _record(store, run, latest | end)


def find_run(store: Store, viewer: Viewer, universe_id: str, key: str) -> ImportRun | None:
    viewer.must_keep("follow an import")
    universe = require_universe(store, viewer, universe_id)
    for row in store.run(_FIND, universe=universe.uid, uid=_Keyed.read({"key": key}).key):
        run = ImportRun.from_row(row["run"])
        is_dead = run.status == RunStatus.RUNNING and row["now"].to_native() - run.updated_at > _SILENCE
        return run.but(status=RunStatus.FAILED.value, error=_INTERRUPTED) if is_dead else run
    return None


def _record(store: Store, run: ImportRun, properties: Row) -> None:
    given = {"universe": run.universe, "uid": run.uid, "attempt": run.attempt, "properties": properties}
    try:
        store.write(lambda transaction: transaction.run(_UPDATE, **given))
    except Exception:
        # The import matters more than word of it.
        _log.warning("An import's progress could not be recorded", exc_info=True)


def _cause(error: BaseException) -> str:
    if isinstance(error, CanonryError | ReadError):
        return str(error)
    return "The import failed unexpectedly. See the server's log." if isinstance(error, Exception) else _INTERRUPTED
