"""A migrated store for the whole run, and a universe of its own for each test."""

import pytest

from graph.store.migrations import open_store
from tests.worlds import Client, World


@pytest.fixture(scope="session")
def store(settings):
    store = open_store(settings)
    yield store
    store.close()


@pytest.fixture
def admin(store):
    return Client(store)


@pytest.fixture
def world(store):
    """A universe that must keep every invariant, whatever the test does to it through the API."""
    world = World.create(store)
    yield world
    assert world.findings() == []
