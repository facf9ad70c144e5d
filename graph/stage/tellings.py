"""Narration while it is being written. It takes no lock, and is never evidence."""

import time
from collections.abc import Callable, Iterator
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


@contextmanager
def telling(
    store: Store, scene: Scene, position: int, entity: str | None, seconds: int
) -> Iterator[Callable[[str], None]]:
    """Gives a function that shows all the text so far. The first is written at once, and later ones now and then."""
    expires, shown, last = datetime.now(UTC) + timedelta(seconds=seconds), "", 0.0

    def show(text: str) -> None:
        nonlocal shown, last
        if text != shown and time.monotonic() - last >= _PAUSE_SECONDS * bool(shown):
            told = Telling(
                universe=scene.universe,
                scene=scene.uid,
                position=position,
                entity=entity,
                text=text,
                expires_at=expires,
            )
            store.write(lambda transaction: transaction.run(_SAVE, telling=told.to_row()))
            shown, last = text, time.monotonic()

    try:
        yield show
    finally:
        if shown:
            store.write(lambda transaction: transaction.run(_DROP, universe=scene.universe, scene=scene.uid))


def pulse(database: Database, universe: str, scene: str | None) -> tuple[int | None, Telling | None]:
    """The universe's serial, which moves with any write, and the telling in a scene that the viewer was given."""
    for row in database.run(_PULSE, universe=universe, scene=scene):
        return row["serial"], row["telling"] and Telling.from_row(row["telling"])
    return None, None
