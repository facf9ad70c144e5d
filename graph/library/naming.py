"""Names that a uniqueness constraint keeps apart."""

from collections.abc import Iterator
from contextlib import contextmanager

from neo4j.exceptions import ConstraintError

from graph.errors import ErrorCode, RefusedError, quoted, refusal


def name_taken(what: str, name: str, *path: str) -> RefusedError:
    return refusal(ErrorCode.NAME_TAKEN, f"{what} is already called {quoted(name)}.", *path)


@contextmanager
def name_must_be_free(what: str, name: str, *path: str) -> Iterator[None]:
    """Asking first would let two racing writers both find the name free."""
    try:
        yield
    except ConstraintError:
        raise name_taken(what, name, *path) from None
