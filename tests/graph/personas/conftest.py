import pytest

from tests.graph.personas.casting import make


@pytest.fixture
def ash(world):
    return make(world)
