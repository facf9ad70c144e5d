"""One holder at a time across processes, for work that is too slow to keep a universe's lock through."""

from collections.abc import Iterator
from contextlib import contextmanager

from neomodel import StringProperty

from cypher.statements import statement
from graph.store.database import Store
from graph.store.node import Node

_LATCH = statement("queries/schema/latch")


class Latch(Node):
    """It is made and never committed, so it ends with its holder's process and there is no lease to wait out."""

    key = StringProperty(required=True)


@contextmanager
def latched(store: Store, key: str) -> Iterator[None]:
    with store.queue(key), store.holding() as transaction:
        transaction.run(_LATCH, key=key)
        yield
