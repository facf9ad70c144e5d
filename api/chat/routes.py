"""Its routes."""

from starlette.routing import Route

from graph.store.database import Store


def chat_routes(store: Store) -> list[Route]:
    return []
