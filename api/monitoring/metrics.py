"""This process's Prometheus metrics. No label takes a value that a client chose."""

from typing import Protocol

from prometheus_client import (
    CollectorRegistry,
    Counter,
    Gauge,
    GCCollector,
    Histogram,
    PlatformCollector,
    ProcessCollector,
    disable_created_metrics,
    generate_latest,
)
from prometheus_client.core import GaugeMetricFamily

from api.monitoring.traces import Operation
from graph.checkup.totals import Totals
from graph.store.database import Row
from nlp.llm.calls import Call


class _Named(Protocol):
    @property
    def name(self) -> str: ...


_SECONDS = (0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 10, 60)

disable_created_metrics()  # type: ignore[no-untyped-call]
_ALL = CollectorRegistry()
ProcessCollector(registry=_ALL)
PlatformCollector(registry=_ALL)
GCCollector(registry=_ALL)

_REQUESTS = Counter("canonry_requests", "Requests and sockets ended.", ["method", "route", "status"], registry=_ALL)
_REQUEST_SECONDS = Histogram("canonry_request_seconds", "Time to answer.", ["route"], buckets=_SECONDS, registry=_ALL)
IN_FLIGHT = Gauge("canonry_requests_in_flight", "Requests being answered.", registry=_ALL)
SOCKETS = Gauge("canonry_sockets", "Open WebSockets.", registry=_ALL)
SUBSCRIPTIONS = Gauge("canonry_subscriptions", "Running subscriptions.", registry=_ALL)
_OPERATIONS = Counter("canonry_operations", "GraphQL operations ended.", ["type", "field", "code"], registry=_ALL)
_OPERATION_SECONDS = Histogram(
    "canonry_operation_seconds", "Time of a query or mutation.", ["type", "field"], buckets=_SECONDS, registry=_ALL
)
_STATEMENTS = Counter("canonry_neo4j_statements", "Statements sent to Neo4j.", ["statement"], registry=_ALL)
_CALLS = Counter("canonry_model_calls", "Calls to a language model.", ["outcome"], registry=_ALL)
_CALL_SECONDS = Histogram(
    "canonry_model_call_seconds", "Time of a call.", buckets=(0.5, 1, 2.5, 5, 10, 30, 60, 120, 300), registry=_ALL
)
_TOKENS = Counter("canonry_model_tokens", "Tokens that a model read or wrote.", ["direction"], registry=_ALL)


def count_request(method: str, route: str, status: int, seconds: float | None) -> None:
    _REQUESTS.labels(method, route, status).inc()
    if seconds is not None:
        _REQUEST_SECONDS.labels(route).observe(seconds)


def count_operation(operation: Operation) -> None:
    _OPERATIONS.labels(operation.type, operation.field, operation.code).inc()
    if operation.type != "subscription":
        _OPERATION_SECONDS.labels(operation.type, operation.field).observe(operation.seconds)


def count_statement(statement: _Named, parameters: Row) -> None:
    _STATEMENTS.labels(statement.name).inc()


def count_call(call: Call) -> None:
    _CALLS.labels("failed" if call.has_failed else "answered").inc()
    _CALL_SECONDS.observe(call.seconds)
    _TOKENS.labels("input").inc(max(0, call.input_tokens))
    _TOKENS.labels("output").inc(max(0, call.output_tokens))


class _Database:
    def __init__(self, totals: Totals | None) -> None:
        self._totals = totals

    def collect(self) -> list[GaugeMetricFamily]:
        found = [GaugeMetricFamily("canonry_neo4j_up", "Whether Neo4j answered just now.", self._totals is not None)]
        if self._totals:
            found.append(GaugeMetricFamily("canonry_universes", "Universes in the database.", self._totals.universes))
            found.append(GaugeMetricFamily("canonry_commits", "Their commits, by any process.", self._totals.commits))
        return found


def exposition(totals: Totals | None) -> bytes:
    """`totals` is None if Neo4j did not answer."""
    return generate_latest(_ALL) + generate_latest(_Database(totals))
