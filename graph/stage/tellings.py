"""Narration while it is being written. It takes no lock, and is never evidence."""

import threading
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta

from cypher.statements import statement
from graph.stage.models import Telling
from graph.store.database import Database, Store
from graph.stories.models import Scene

_SAVE = statement("queries/stage/save_telling")
_DROP = statement("queries/stage/drop_telling")
_PULSE = statement("queries/stage/pulse")

_PAUSE_SECONDS = 0.1
_HEARTBEAT_SECONDS = 4


@contextmanager
def telling(store: Store, scene: Scene, position: int, entity: str | None) -> Iterator[Callable[[str], None]]:
    """Gives a function that shows all the text so far. A thread writes the first at once, and then the latest."""
    where = {"universe": scene.universe, "scene": scene.uid}
    told = Telling(**where, position=position, entity=entity, text="")
    grown, over = threading.Event(), threading.Event()

    def show(text: str) -> None:
        if text != told.text:
            told.text = text
            grown.set()

    def publish() -> None:
        is_shown = False
        grown.wait()
        while not over.is_set():
            grown.clear()
            told.expires_at = datetime.now(UTC) + timedelta(seconds=3 * _HEARTBEAT_SECONDS)
            store.write(lambda transaction: transaction.run(_SAVE, telling=told.to_row()))
            is_shown = True
            if not over.wait(_PAUSE_SECONDS):
                grown.wait(_HEARTBEAT_SECONDS)
        if is_shown:
            store.write(lambda transaction: transaction.run(_DROP, **where))

    # If it fails, the turn is saved all the same, and what it showed expires.
    with ThreadPoolExecutor(1) as thread:
        thread.submit(publish)
        try:
            yield show
        finally:
            over.set()
            grown.set()


def pulse(database: Database, universe: str, scene: str | None) -> tuple[int | None, Telling | None]:
    """The universe's serial, which moves with any write, and the telling in a scene that the viewer was given."""
    for row in database.run(_PULSE, universe=universe, scene=scene):
        return row["serial"], row["telling"] and Telling.from_row(row["telling"])
    return None, None
