"""The benchmark of speed still runs, and its references still do what Canonry does. Nothing here judges a time."""

import threading
from collections import Counter
from contextlib import ExitStack, closing
from types import SimpleNamespace

import pytest
import uvicorn

from api.cli.listening import listen, origin_of
from api.web.app import create_app
from graph.search import embedder
from tests.benchmarks.speed import instant
from tests.benchmarks.speed.__main__ import MEASURES
from tests.benchmarks.speed.client import Remote
from tests.benchmarks.speed.realm import Realm
from tests.benchmarks.speed.searches import search
from tests.benchmarks.speed.worlds import Running, load

SIZE = 50


@pytest.fixture
def running(store, world, neo4j_address, monkeypatch):
    monkeypatch.setattr(store, "settings", store.settings.model_copy(update={"embedding_model": instant.MODEL}))
    monkeypatch.setattr(embedder, "load_embedder", lambda *_: instant.Instant())
    load(world, realm := Realm(SIZE, 1))
    server = uvicorn.Server(uvicorn.Config(create_app(store), log_config=None, lifespan="off"))
    with listen("127.0.0.1", 0) as listener, ExitStack() as stack:
        (thread := threading.Thread(target=server.run, args=([listener],))).start()
        stack.callback(thread.join)
        stack.callback(setattr, server, "should_exit", True)
        admin = Remote(origin_of(listener), store.settings.admin_token.get_secret_value(), world.id)
        running = Running(stack, realm, stack.enter_context(closing(admin)), neo4j_address)
        search(admin, "anything")
        yield running


def test_the_bare_driver_gives_the_same_page_and_stores_the_same_commit(running, monkeypatch):
    # Other tests write to this database meanwhile, so counts of all that is in it would differ.
    monkeypatch.setattr("tests.benchmarks.speed.replay.Shadow.census", lambda _: Counter())
    bench = SimpleNamespace(world=lambda _: running, spare=lambda: running, small=SIZE, large=SIZE, rounds=1)
    for name in ("page", "change", "search", "bulk"):
        assert all(line.ours for line in MEASURES[name][0](bench))
