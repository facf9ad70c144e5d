"""How long the reads of one operation may take."""

from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def in_time() -> Iterator[float | None]:
    """Surrounds a read, and gives the seconds that Neo4j may spend on it."""
    yield None
