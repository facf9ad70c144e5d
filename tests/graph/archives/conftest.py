import pytest

from tests.graph.archives.copying import Archivist
from tests.graph.archives.harbour import build
from tests.worlds import character, fact, unique


@pytest.fixture
def archivist(store):
    return Archivist(store)


@pytest.fixture(scope="session")
def harbour(store):
    """For tests that leave it as it is."""
    world = build(store, unique)
    world.token("PLAYER", "Mira")
    return world


@pytest.fixture
def small(world):
    world.write(character("Mira"), fact("Mira", "She sails."))
    return world


@pytest.fixture
def only(monkeypatch):
    """Narrows everything to some universes, since the database holds those of every other test."""

    def narrow(*worlds):
        monkeypatch.setattr("graph.archives.exporting.all_universes", lambda store: [each.id for each in worlds])

    return narrow
