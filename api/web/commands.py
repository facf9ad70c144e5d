"""The route by which this machine's command line uses a server that is already running."""

from starlette.routing import Route

from graph.store.database import Store


def command_routes(store: Store) -> list[Route]:
    return []
