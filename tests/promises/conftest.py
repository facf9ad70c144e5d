"""Other processes on the same database. Each has a store of its own, so only Neo4j's lock stands between them."""

import pytest

from graph.store.migrations import open_store
from tests.worlds import World

pytest.register_assert_rewrite("tests.promises.twins")


@pytest.fixture
def elsewhere(settings):
    """Gives a world as another API process has it."""
    stores = []

    def reopen(world):
        stores.append(open_store(settings))
        return World(stores[-1], world.id, world.viewer)

    yield reopen
    for store in stores:
        store.close()
