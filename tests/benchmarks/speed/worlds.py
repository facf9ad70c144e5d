"""Builds realms in homes of their own, and runs them."""

import shutil
import time
from contextlib import ExitStack, closing, contextmanager
from itertools import islice
from random import Random
from unittest.mock import patch

import neo4j

from graph.access.admin_token import admin_token
from graph.search import indexing
from graph.server.managed import ManagedServer
from graph.settings import Settings
from graph.store.migrations import open_store
from tests.benchmarks.atlas import PLAYER
from tests.benchmarks.speed import instant
from tests.benchmarks.speed.client import Remote
from tests.benchmarks.speed.realm import Realm
from tests.benchmarks.speed.searches import search
from tests.benchmarks.speed.serving import served
from tests.benchmarks.speed.timing import say
from tests.worlds import Client, World

NAME = "Realm"
# In a home, once its world is whole and indexed. It has the universe's id.
BUILT = "built"
_BEHIND = """MATCH (universe:Universe {uid: $universe}), (at:SearchBookmark {universe: $universe, reader: $reader})
    RETURN at.commit <= universe.head AS is_behind"""


@contextmanager
def database(home):
    """Its address. One that was running already is left so, and stays warm for the next run."""
    server = ManagedServer(Settings(home=home))
    was_running = server.status().running
    try:
        yield server.start()
    finally:
        if not was_running:
            server.stop()


def opened(home, address):
    return closing(open_store(Settings(home=home), address=address))


def load(world, realm):
    """Through the gate, from where an earlier load stopped."""
    done = world.head
    for number, changes in enumerate(islice(realm.commits(), done, None), done + 1):
        assert world.write(*changes) == number
        if number <= realm.past:
            say(f"{realm.size:,} entities: commit {number} of {realm.past}")


def build(home, address, realm):
    with opened(home, address) as store:
        admin = Client(store)
        found = admin.run("query($name: String!) { universe(ref: $name) { id } }", name=NAME)
        made = found or admin.mutate("universeCreate", "universe { id }", input={"name": NAME})["universe"]
        world = World(store, made["id"])
        load(world, realm)
        # The usual batch is sized for a model that takes time.
        with patch.object(indexing, "_EMBEDDING_BATCH", 2_000):
            while not indexing.catch_up(store, world.id, world.head, instant.Instant(), seconds=60):
                say(f"{realm.size:,} entities: indexing for search")
    (home / BUILT).write_text(world.id)


class Running:
    """A realm behind a server, and a bare session on the same database."""

    def __init__(self, stack, realm, admin, address):
        self.realm, self.admin, self.universe, self.random = realm, admin, admin.universe, Random(realm.size)
        self.keeper = stack.enter_context(closing(admin.seen_by("KEEPER")))
        self.player = stack.enter_context(closing(admin.seen_by("PLAYER", PLAYER)))
        auth, quiet = (address.user, address.password), {"notifications_min_severity": "OFF"}
        driver = stack.enter_context(neo4j.GraphDatabase.driver(address.uri, auth=auth, **quiet))
        self.session = stack.enter_context(driver.session(fetch_size=-1))

    def anyone(self):
        return self.random.choice(self.realm.ordinary)

    def settle(self):
        """Wait until the server has nothing left to index, which it would do at the cost of whatever is timed next."""
        while self.session.run(_BEHIND, universe=self.universe, reader=indexing.model_reader(instant.MODEL)).single()[
            0
        ]:
            # A search does not wait for the server's next look at what is behind.
            search(self.keeper, "anything")
            time.sleep(0.2)


class Bench:
    """What the measures share. Servers start when they are first needed, and run until `rest`."""

    def __init__(self, given, scratch):
        self.homes, self.scratch = (given.homes or scratch).resolve(), scratch
        self.seed, self.rounds, self.archive_sizes = given.seed, given.rounds, given.archive_sizes
        self.small, self.large = given.sizes[0], given.sizes[-1]
        self._databases, self._servers, self._kept = ExitStack(), ExitStack(), {}

    def once(self, key, make):
        if key not in self._kept:
            self._kept[key] = self._databases.enter_context(make())
        return self._kept[key]

    def home(self, size):
        return self.homes / f"{size}-{self.seed}"

    def built(self, size):
        """The address of its database, and its universe's id."""
        home = self.home(size)
        address = self.once(home, lambda: database(home))
        if not (home / BUILT).exists():
            build(home, address, Realm(size, self.seed))
        return address, (home / BUILT).read_text()

    def world(self, size):
        if size not in self._kept:
            self._kept[size] = self._serve(size, self.home(size), *self.built(size))
        return self._kept[size]

    def spare(self):
        """A copy of the small world, for work that would leave it larger."""
        if "spare" not in self._kept:
            original, home = self.home(self.small), self.scratch / "spare"
            if not (original / BUILT).exists():
                self.built(self.small)
            self.rest()
            ManagedServer(Settings(home=original)).stop()
            shutil.copytree(original, home)
            address = self.once(home, lambda: database(home))
            self._kept["spare"] = self._serve(self.small, home, address, (home / BUILT).read_text())
        return self._kept["spare"]

    def _serve(self, size, home, address, universe):
        url = self._servers.enter_context(served(home))
        admin = self._servers.enter_context(closing(Remote(url, admin_token(Settings(home=home)), universe)))
        world = Running(self._servers, Realm(size, self.seed), admin, address)
        world.settle()
        return world

    def stop_serving(self):
        self._servers.close()
        self._kept = {key: each for key, each in self._kept.items() if not isinstance(each, Running)}

    def rest(self):
        try:
            self.stop_serving()
        finally:
            self._databases.close()
            self._kept.clear()
