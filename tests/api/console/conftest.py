from contextlib import ExitStack

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.api.console.browsers import browsing, chromium_path, serving
from tests.api.console.visitors import Visitor

expect.set_options(timeout=60_000)


@pytest.fixture
def keeper(store, world):
    return Visitor(store, world.token("KEEPER"), world.id)


@pytest.fixture(scope="module")
def browser():
    path = chromium_path()
    with sync_playwright() as playwright, playwright.chromium.launch(executable_path=path) as launched:
        yield launched


@pytest.fixture(scope="module")
def origin(store):
    with serving(store) as served:
        yield served


@pytest.fixture
def open_page(browser, origin):
    """Signs in by a link, in a window of its own."""
    with ExitStack() as windows:
        yield lambda token, path, **options: windows.enter_context(browsing(browser, origin, token, path, **options))
