import pytest

from tests.graph.assets.shelves import Shelf


@pytest.fixture
def shelf(world):
    return Shelf.of(world)
