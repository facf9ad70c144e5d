import pytest

from tests.graph.tracker.desks import Desk
from tests.scripted import Scripted
from tests.worlds import unique


@pytest.fixture
def server():
    with Scripted() as server:
        yield server


@pytest.fixture
def connect(admin, server):
    """Saves a connection for the length of the test, and gives its name."""
    made = []

    def connect(key=None, **settings):
        given = {"name": unique("Model"), "url": server.url, "model": "scripted", "contextTokens": 4_096} | settings
        payload = admin.mutate("modelConnectionCreate", "connection { id }", input=given, key=key)
        made.append(payload["connection"]["id"])
        return given["name"]

    yield connect
    for each in made:
        admin.mutate("modelConnectionDelete", connection=each)


@pytest.fixture
def desk(world, server, connect):
    desk = Desk.of(world)
    desk.server, desk.connection = server, connect(inputPrice=1, outputPrice=10)
    return desk
