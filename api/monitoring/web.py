"""Watches requests, and serves the metrics."""

from starlette.middleware import Middleware
from starlette.routing import Route

from graph.store.database import Store


def monitoring(store: Store) -> tuple[list[Middleware], list[Route]]:
    return [], []
