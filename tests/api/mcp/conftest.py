import threading
from contextlib import ExitStack

import pytest
import uvicorn

from api.cli.listening import listen, origin_of
from api.web.app import create_app
from tests.api.mcp.assistants import connected, over_http
from tests.play.games import Game


@pytest.fixture(scope="module")
def url(store):
    """With no lifespan, so that nothing in the background touches other tests' universes."""
    server = uvicorn.Server(uvicorn.Config(create_app(store), log_config=None, lifespan="off"))
    with listen("127.0.0.1", 0) as listener:
        thread = threading.Thread(target=server.run, args=([listener],))
        address = f"{origin_of(listener)}/mcp"
        thread.start()
        yield address
        server.should_exit = True
        thread.join()


@pytest.fixture
def sign_in(url):
    with ExitStack() as stack:
        yield lambda token, **more: stack.enter_context(connected(over_http(url, token, **more)))


@pytest.fixture
def game(world):
    return Game.of(world).lay(driver="human")


@pytest.fixture
def narrator(game, sign_in):
    return sign_in(game.token("AGENT", narrator=True))
