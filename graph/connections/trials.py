"""Tries a connection out."""

import time
from dataclasses import dataclass

from graph.access.viewer import Viewer
from graph.connections.connections import require_connection
from graph.connections.models import ModelConnection
from graph.store.database import Store
from nlp.llm.client import Model
from nlp.llm.errors import CallError
from nlp.llm.probing import probe
from nlp.llm.usage import Usage


@dataclass(frozen=True)
class Trial:
    connection: ModelConnection
    failure: str | None
    seconds: float
    usage: Usage


def try_connection(store: Store, viewer: Viewer, ref: str) -> Trial:
    viewer.must_be_admin("test a model connection")
    connection, usage, failure = require_connection(store, ref), Usage(), None
    with Model(connection.endpoint) as model:
        began = time.monotonic()
        try:
            probe(model, usage)
        except CallError as error:
            failure = str(error)
    return Trial(connection, failure, time.monotonic() - began, usage)
