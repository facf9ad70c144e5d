"""A live server, and real Chromium to visit it."""

import os
import shutil
import threading
from contextlib import contextmanager

import pytest
import uvicorn

from api.cli.listening import listen, origin_of
from api.web.app import create_app

SETTING = "CANONRY_TEST_CHROMIUM"


def chromium_path():
    names = [os.environ[SETTING]] if os.environ.get(SETTING) else ["chromium", "chromium-browser", "google-chrome"]
    if found := next(filter(None, map(shutil.which, names)), None):
        return found
    if os.environ.get(SETTING):
        pytest.fail(f"{SETTING} is {names[0]}, which is not a program")
    return pytest.skip(f"No Chromium is on PATH; install one, or name it in {SETTING}")


@contextmanager
def serving(store):
    started = threading.Event()

    class Server(uvicorn.Server):
        async def startup(self, sockets=None):
            await super().startup(sockets)
            started.set()

    # Without its lifespan it does no upkeep, which would touch other tests' universes.
    server = Server(uvicorn.Config(create_app(store), log_config=None, lifespan="off", timeout_graceful_shutdown=2))
    with listen("127.0.0.1", 0) as listener:
        thread = threading.Thread(target=server.run, args=([listener],))
        thread.start()
        try:
            assert started.wait(30)
            yield origin_of(listener)
        finally:
            server.should_exit = True
            thread.join()


@contextmanager
def browsing(browser, origin, token, path, **options):
    """A signed-in page, which must log no error and ask nothing of another host."""
    faults = []

    def keep_home(route):
        faults.append(f"Asked for {route.request.url}")
        route.abort()

    with browser.new_context(base_url=origin, **options) as context:
        context.set_default_timeout(60_000)
        context.route(lambda url: url.startswith("http") and not url.startswith(f"{origin}/"), keep_home)
        context.on("console", lambda message: message.type == "error" and faults.append(message.text))
        context.on("weberror", lambda raised: faults.append(str(raised.error)))
        page = context.new_page()
        page.goto(f"/sign-in?next={path}#token={token}")
        page.wait_for_url(lambda url: "/sign-in" not in url)
        yield page
    assert faults == []
