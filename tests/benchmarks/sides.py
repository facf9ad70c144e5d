"""An atlas in a database of its own, for the benchmarks that run in process."""

import sys
from contextlib import contextmanager
from itertools import islice

from graph.server.managed import ManagedServer
from graph.settings import Settings
from graph.store.migrations import open_store
from tests.benchmarks.atlas import Atlas
from tests.worlds import Client, World

_CHANGES_IN_A_COMMIT = 5_000
_FIND = "query($name: String!) { universe(ref: $name) { id } }"


class Side:
    def __init__(self, store, size, seed):
        self.size, self.atlas = size, Atlas(size, seed)
        admin, name = Client(store), f"Atlas {size} {seed}"
        if not admin.run(_FIND, name=name):
            self._load(admin, name)
        self.keeper = World(store, admin.run(_FIND, name=name)["id"])

    def _load(self, admin, name):
        """The world gets its name last, so one that was left half loaded is never taken for whole."""
        world, changes, done = World.create(admin.store), self.atlas.changes(), 0
        while batch := list(islice(changes, _CHANGES_IN_A_COMMIT)):
            world.write(*batch)
            done += len(batch)
            print(f"{self.size:,} entities: {done:,} changes loaded", file=sys.stderr)
        assert not admin.mutate("universeEdit", universe=world.id, input={"name": name})["userErrors"]


@contextmanager
def running_store(home):
    settings = Settings(home=home)
    server = ManagedServer(settings)
    try:
        # Given the address, the store ignores any server of the user's own that the environment names.
        store = open_store(settings, address=server.start())
        try:
            yield store
        finally:
            store.close()
    finally:
        server.stop()
