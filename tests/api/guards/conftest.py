from dataclasses import dataclass

import pytest
from starlette.testclient import TestClient

from api.web.app import create_app
from graph.settings import Settings
from graph.store.database import Store
from tests.api.guards.furnishing import furnish, furnish_fully
from tests.graph.tracker.conftest import connect, server  # noqa: F401 - fixtures
from tests.scripted import Scripted
from tests.worlds import Client, World, unique


@dataclass
class Furnished:
    world: World
    ids: dict


@pytest.fixture(scope="session")
def ours(store):
    world = World.create(store)
    return Furnished(world, furnish(world))


@pytest.fixture(scope="session")
def theirs(store):
    world, admin, name = World.create(store), Client(store), unique("Model")
    with Scripted() as model:
        admin.mutate("modelConnectionCreate", input={"name": name, "url": model.url, "model": "scripted"})
        try:
            return Furnished(world, furnish_fully(world, model, name))
        finally:
            admin.mutate("modelConnectionDelete", connection=name)


@pytest.fixture
def limited(store, neo4j_address, settings):
    """Makes a store with other settings, and so with allowances of its own."""
    made = []

    def limited(**changed):
        made.append(Store(neo4j_address, Settings(**settings.model_dump() | changed)))
        return made[-1]

    yield limited
    for each in made:
        each.close()


@pytest.fixture
def visit(limited):
    """Makes an app with other settings, and gives a way to be its client from any address."""

    def visit(**changed):
        app = create_app(limited(**changed))
        return lambda host="192.0.2.1": TestClient(app, client=(host, 1), headers={"Sec-Fetch-Site": "same-origin"})

    return visit
