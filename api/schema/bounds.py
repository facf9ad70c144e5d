"""Holds every operation to the limits, whichever door it came by."""

from collections.abc import Iterator
from contextlib import ExitStack
from functools import cache
from weakref import WeakKeyDictionary

from graphql import GraphQLError, get_operation_ast
from strawberry.extensions import SchemaExtension
from strawberry.schema.schema import validate_document
from strawberry.types.graphql import OperationType

from api.context import Context
from api.schema.costs import Measure
from api.schema.documents import Document, Documents
from api.schema.listeners import Listeners
from graph.errors import CanonryError, ErrorCode, refusal
from graph.limits import Limits, enforcing
from graph.store.database import Store
from graph.store.deadlines import within

# Jobs that read a whole universe for its keeper, and take as long as it is large.
_LONG_JOBS = frozenset({"Universe.verify"})
_INTROSPECTION = frozenset({"Query.__schema", "Query.__type"})
_LISTENERS: WeakKeyDictionary[Store, Listeners] = WeakKeyDictionary()


@cache
def _documents(*limits: int) -> Documents:
    """What was let through under some limits may not be under others."""
    return Documents()


class Bounded(SchemaExtension):
    """Strawberry lets an error that a hook raises escape from a socket's operation, so none is raised."""

    def on_operation(self) -> Iterator[None]:
        self._context: Context = self.execution_context.context
        self._limits: Limits = self._context.store.settings
        with ExitStack() as self._held, enforcing(self._limits):
            yield

    def on_parse(self) -> Iterator[None]:
        operation, limits = self.execution_context, self._limits
        self._documents = _documents(limits.max_query_length, limits.max_query_tokens, limits.max_page_size)
        if not isinstance(operation.query, str):
            # Strawberry does not check a socket's message. It will now say that the query is missing.
            operation.query = ""
        self._known = self._documents.find(operation.query)
        if self._known:
            operation.graphql_document = self._known.node
        else:
            options = {"max_tokens": limits.max_query_tokens, "max_source_length": limits.max_query_length}
            operation.parse_options = options  # type: ignore[assignment]
        yield
        for error in operation.pre_execution_errors or ():
            _name_the_limit(error, limits)

    def on_validate(self) -> Iterator[None]:
        operation = self.execution_context
        assert operation.graphql_document
        errors, document = [], self._known or Document(operation.graphql_document)
        if not self._known:
            errors = validate_document(operation.schema._schema, document.node, operation.validation_rules)
        if not errors:
            if not self._known:
                self._documents.keep(str(operation.query), document)
            try:
                self._admit(self._measure(document))
            except CanonryError as error:
                errors = [GraphQLError(str(error), original_error=error)]
        operation.pre_execution_errors = errors
        yield

    def _measure(self, document: Document) -> Measure:
        name = self.execution_context.operation_name
        if name not in document.measures:
            definition = get_operation_ast(document.node, name)
            assert definition
            schema = self.execution_context.schema._schema
            document.measures[name] = Measure(schema, document.node, definition, self._limits.max_page_size)
        return document.measures[name]

    def _admit(self, measure: Measure) -> None:
        context, limits, kind = self._context, self._limits, self.execution_context.operation_type
        variables = self.execution_context.variables
        _check(measure.depth, limits.max_query_depth, "is {} fields deep", "DEPTH")
        _check(measure.aliases, limits.max_query_aliases, "has {} aliases", "ALIASES")
        cost = measure.cost(variables if isinstance(variables, dict) else {})
        advice = " Pages inside pages multiply: ask for smaller ones."
        _check(cost, limits.max_query_cost, "may return {} fields", "COST", advice)
        if measure.aliases and _INTROSPECTION & measure.selected:
            # Anyone may read the schema, but it takes a token to ask for many copies at once.
            _ = context.viewer
        if kind is OperationType.SUBSCRIPTION:
            listeners = _LISTENERS.setdefault(context.store, Listeners(limits))
            self._held.enter_context(listeners.listening(context.viewer.token))
        elif kind is OperationType.QUERY and limits.max_query_seconds:
            is_exempt = context.is_local or (_LONG_JOBS & measure.selected and context.viewer.keeps)
            if not is_exempt:
                self._held.enter_context(within(limits.max_query_seconds))


def _check(asked: int, most: int, has: str, setting: str, advice: str = "") -> None:
    if asked > most:
        count = f"{asked:,}" if asked < 10**15 else "countless"
        message = f"The operation {has.format(count)}; the limit is {most:,} (CANONRY_MAX_QUERY_{setting}).{advice}"
        raise refusal(ErrorCode.TOO_LARGE, message)


def _name_the_limit(error: GraphQLError, limits: Limits) -> None:
    """The parser reports its limits as faults of syntax. A message must fit the 123 bytes that close a socket."""
    reason = getattr(error, "description", "")
    if reason.startswith("Source contains more than"):
        limit = f"{limits.max_query_length:,} characters (CANONRY_MAX_QUERY_LENGTH). Send data as variables"
    elif reason.startswith("Document contains more than"):
        limit = f"{limits.max_query_tokens:,} tokens (CANONRY_MAX_QUERY_TOKENS). Send data as variables"
    elif "nested too deeply" in reason:
        limit = f"{limits.max_query_depth:,} levels (CANONRY_MAX_QUERY_DEPTH)"
    else:
        return
    error.message = f"A query has at most {limit}."
    error.original_error = refusal(ErrorCode.TOO_LARGE, error.message)
