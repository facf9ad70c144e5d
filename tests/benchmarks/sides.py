"""One side of a comparison: a world in a database of its own, and the operations that are timed on it."""

import sys
import time
from contextlib import contextmanager
from itertools import islice
from random import Random

from graph.server.managed import ManagedServer
from graph.settings import Settings
from graph.store.migrations import open_store
from tests.benchmarks.atlas import PLAYER, Atlas
from tests.worlds import Client, World, state

_CHANGES_IN_A_COMMIT = 5_000

_PAGE = """
    id name kind aliases description
    ancestors { id name }
    state(key: "condition") { value }
    relationships { totalCount nodes { type subject { id name } object { id name } } }
    claims { totalCount nodes { id kind text status provenance { commit author } } }"""

_RESOLVE = "resolve(mention: $mention) { reason entity { id name } candidates { id name } }"


class Side:
    def __init__(self, store, size, seed):
        self.size, self.atlas, self.random = size, Atlas(size, seed), Random(seed)
        # None if the world was there already.
        self.changes_a_second = None
        admin, name = Client(store), f"Atlas {size} {seed}"
        if not admin.run("query($name: String!) { universe(ref: $name) { id } }", name=name):
            self._load(admin, name)
        self.keeper = World(store, admin.run("query($name: String!) { universe(ref: $name) { id } }", name=name)["id"])
        self.player = self.keeper.player(PLAYER)
        self._to_revert = None

    def _load(self, admin, name):
        """The world gets its name last, so one that was left half loaded is never taken for whole."""
        world, changes, done = World.create(admin.store), self.atlas.changes(), 0
        start = time.perf_counter()
        while batch := list(islice(changes, _CHANGES_IN_A_COMMIT)):
            world.write(*batch)
            done += len(batch)
            print(f"{self.size:,} entities: {done:,} changes loaded", file=sys.stderr)
        self.changes_a_second = done / (time.perf_counter() - start)
        assert not admin.mutate("universeEdit", universe=world.id, input={"name": name})["userErrors"]

    def counts(self):
        claims = "claims(status: [CURRENT, PAST]) { totalCount }"
        canon = self.keeper.canon(f"entities {{ totalCount }} {claims}")
        return canon["entities"]["totalCount"], canon["claims"]["totalCount"]

    def _anyone(self):
        return self.random.choice(self.atlas.public)

    def read_as_keeper(self):
        assert self.keeper.entity(self._anyone(), _PAGE)["claims"]["nodes"]

    def read_as_player(self):
        assert self.player.entity(self._anyone(), _PAGE)["claims"]["nodes"]

    def _resolve(self, mention):
        return self.keeper.canon(_RESOLVE, mention=("String!", mention))["resolve"]

    def resolve_a_name(self):
        assert self._resolve(self._anyone().lower())["reason"] == "BOUND"

    def resolve_a_misspelling(self):
        name = self._anyone()
        at = self.random.randrange(len(name))
        resolution = self._resolve(f"{name[:at]}x{name[at:]}")
        assert resolution["reason"] == "NEW"
        assert resolution["candidates"]

    def commit_one_change(self):
        self._to_revert = self.keeper.write(state(self._anyone(), "condition", "mended"))
        assert self._to_revert

    def revert_it(self):
        assert self.keeper.revert(self._to_revert)["commit"]


# In the order of a round, which leaves the world as it found it.
OPERATIONS = {
    "Read an entity page, as keeper": Side.read_as_keeper,
    "Read an entity page, as player": Side.read_as_player,
    "Resolve a name that binds": Side.resolve_a_name,
    "Resolve an unknown name, with suggestions": Side.resolve_a_misspelling,
    "Commit one change": Side.commit_one_change,
    "Revert it (prepare and commit)": Side.revert_it,
}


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
