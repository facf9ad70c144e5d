"""Runs GraphQL operations in process, as the command line, the console and the sample world do."""

import asyncio
from collections.abc import Mapping
from typing import Any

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

    async def identify(context: Context) -> Viewer:
        return viewer

    result = await schema.execute(query, dict(variables or {}), Context(store, identify, progress, is_local))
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
