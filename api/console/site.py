"""Every route of the console."""

from importlib import import_module
from pkgutil import iter_modules

from starlette.routing import BaseRoute, Mount
from starlette.staticfiles import StaticFiles

from api.console import pages
from api.console.rendering import STATIC
from api.console.routing import Page
from api.console.sockets import socket_route
from graph.store.database import Store


def _vagueness(page: Page) -> tuple[bool, int]:
    return ":path}" in page.path, page.path.count("{")


def every_page() -> list[Page]:
    """Fixed paths first, so that `/entities/new` is not taken for `/entities/{id}`."""
    parts = (import_module(f"{pages.__name__}.{each.name}") for each in iter_modules(pages.__path__))
    return sorted((page for part in parts for page in part.pages.pages), key=_vagueness)


def console_routes(store: Store) -> list[BaseRoute]:
    static = Mount("/static/{version}", StaticFiles(directory=STATIC))
    return [*(page.route(store) for page in every_page()), socket_route(store), static]
