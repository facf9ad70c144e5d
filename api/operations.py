"""Runs GraphQL operations in process, as the command line, the console and the sample world do."""

import asyncio
from collections.abc import AsyncGenerator, Mapping
from contextlib import aclosing
from typing import Any

from strawberry.types import ExecutionResult

from api.context import Context
from api.schema.root import schema
from graph.access.viewer import ADMIN, Viewer
from graph.store.database import Store
from nlp.progress import Progress, silent


async def perform(
    store: Store,
    query: str,
    variables: Mapping[str, Any] | None,
    viewer: Viewer,
    progress: Progress = silent,
    is_local: bool = False,
) -> dict[str, Any]:
    """The reply that `POST /graphql` would give. With `is_local`, the operation may also name any file."""
    return _reply(await schema.execute(query, dict(variables or {}), _context(store, viewer, progress, is_local)))


async def subscribe(
    store: Store, query: str, variables: Mapping[str, Any] | None = None, viewer: Viewer = ADMIN
) -> AsyncGenerator[dict[str, Any], None]:
    """The replies that a socket would be sent, until the subscription ends or this is closed."""
    results = await schema.subscribe(query, dict(variables or {}), _context(store, viewer, silent, is_local=False))
    async with aclosing(results):
        async for result in results:
            yield _reply(result)


def _context(store: Store, viewer: Viewer, progress: Progress, is_local: bool) -> Context:
    async def identify(context: Context) -> Viewer:
        return viewer

    return Context(store, identify, progress, is_local)


def _reply(result: ExecutionResult) -> dict[str, Any]:
    errors = {"errors": [error.formatted for error in result.errors]} if result.errors else {}
    return {"data": result.data, **errors}


def execute(
    store: Store,
    query: str,
    variables: Mapping[str, Any] | None = None,
    viewer: Viewer = ADMIN,
    progress: Progress = silent,
    is_local: bool = False,
) -> dict[str, Any]:
    """`perform`, where no event loop is running."""
    return asyncio.run(perform(store, query, variables, viewer, progress, is_local))
