"""A network in the memory of Graph Data Science, for as long as one piece of work takes."""

import logging
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING

from neo4j.exceptions import Neo4jError

from cypher.statements import Statement, statement
from graph.errors import UnavailableError
from graph.ids import new_id
from graph.network.ties import LIGHTEST, Tie
from graph.store.database import Row, Store

if TYPE_CHECKING:
    from graphdatascience import Graph, GraphDataScience

PREFIX = "canonry_network"

_PROJECT = statement("analytics/project")
_PROJECTIONS = statement("analytics/projections")
_DROP = statement("analytics/drop")
_JOBS = statement("queries/universes/jobs")
_NOT_INSTALLED = "Neo.ClientError.Procedure.ProcedureNotFound"
_NOT_ALLOWED = "Neo.ClientError.Procedure.ProcedureRegistrationFailed"
_log = logging.getLogger("canonry")


@contextmanager
def projected(store: Store, ties: Sequence[Tie]) -> "Iterator[tuple[GraphDataScience, Graph]]":
    """As with any job, an open transaction tells other processes that the projection is in use."""
    name = new_id(PREFIX)
    with store.holding(canonry_job=name), _explained():
        _sweep(store)
        # It takes seconds to import, so that waits until the server is known to have a use for it.
        from graphdatascience import GraphDataScience

        # Without Arrow and Aura, the client speaks only through the driver that it is given.
        client = GraphDataScience(store.driver, arrow=False, aura_ds=False, show_progress=False)
        parameters = {"name": name, "ties": _rows(ties)}
        store.observe(_PROJECT, parameters)
        try:
            graph, _ = client.graph.project.cypher(_PROJECT.text, **parameters)
            yield client, graph
        finally:
            try:
                _on_the_writer(store, _DROP, name=name)
            except Exception:
                _log.warning("A projection is left for the next sweep", exc_info=True)


def _rows(ties: Sequence[Tie]) -> list[list[float]]:
    """A strong tie is a short way. Lengths stay within a range in which adding the shortest still changes a sum."""
    weights = [max(tie.weight, LIGHTEST) for tie in ties]
    least = max(weights) * LIGHTEST
    return [[*tie.ends, weight, 1 / max(weight, least)] for tie, weight in zip(ties, weights, strict=True)]


def _sweep(store: Store) -> None:
    # In this order, since a job is alive before it projects anything.
    if names := {row["name"] for row in _on_the_writer(store, _PROJECTIONS, prefix=f"{PREFIX}_")}:
        alive = {row["job"] for row in _on_the_writer(store, _JOBS)}
        for name in names - alive:
            _on_the_writer(store, _DROP, name=name)


def _on_the_writer(store: Store, query: Statement, /, **parameters: str) -> list[Row]:
    """A projection is in one server's memory, and in a cluster a read could go to another."""
    return store.write(lambda transaction: transaction.run(query, **parameters))


@contextmanager
def _explained() -> Iterator[None]:
    try:
        yield
    except Neo4jError as error:
        if error.code == _NOT_INSTALLED:
            raise UnavailableError(
                "Influence and communities need Graph Data Science, which this Neo4j server does not have. "
                "Install that plugin, or use the server that Canonry manages. Balance and blocs work without it."
            ) from error
        if error.code == _NOT_ALLOWED:
            raise UnavailableError(
                "This Neo4j server does not let Graph Data Science run. "
                "Add gds.* to its setting dbms.security.procedures.unrestricted."
            ) from error
        _log.warning("Graph Data Science failed", exc_info=True)
        raise UnavailableError(f"Graph Data Science failed on this server ({error.code}); see the log.") from error
