import pytest

from tests.graph.tracker.conftest import connect, server  # noqa: F401 - fixtures
from tests.play.games import Game, Script


@pytest.fixture
def bare(world, server):  # noqa: F811
    """With no story yet."""
    game = Game.of(world)
    game.script = Script(server)
    return game


@pytest.fixture
def game(bare, connect):  # noqa: F811
    return bare.lay(connection=connect())


@pytest.fixture
def party(bare, connect):  # noqa: F811
    """Anne and Tom are both played."""
    return bare.lay("Anne", "Tom", connection=connect())
