import pytest

from tests.play.chats.doors import Door


@pytest.fixture
def door(game):
    """A keeper, who plays Anne, chats with Hob."""
    return Door(game)
