"""Watches GraphQL operations, with no hook on their fields."""

import time
from asyncio import CancelledError
from collections.abc import Iterator, Mapping
from contextlib import ExitStack
from typing import Any

from graphql import FieldNode, GraphQLError, OperationDefinitionNode, OperationType, get_operation_ast
from strawberry.exceptions import MissingQueryError
from strawberry.extensions import SchemaExtension
from strawberry.schema.exceptions import CannotGetOperationTypeError, InvalidOperationTypeError

from api.monitoring.traces import Operation, current_trace
from graph.errors import CanonryError, ErrorCode

OK, OTHER = "OK", "other"
_LONGEST_NAME = 64
_MALFORMED = (MissingQueryError, CannotGetOperationTypeError, InvalidOperationTypeError)


class Watched(SchemaExtension):
    _open: ExitStack | None = None
    _is_valid = False

    def on_operation(self) -> Iterator[None]:
        if (trace := current_trace.get()) is None:
            yield
            return
        began, failure = time.perf_counter(), None
        try:
            with ExitStack() as self._open:
                yield
        except (Exception, CancelledError) as error:
            failure = error
            raise
        finally:
            trace.finished(self._operation(failure, time.perf_counter() - began))

    def on_execute(self) -> Iterator[None]:
        self._is_valid = True
        if self._open and (trace := current_trace.get()):
            definition = self._definition()
            if definition and definition.operation is OperationType.SUBSCRIPTION:
                self._open.enter_context(trace.subscribed())
        yield

    def _definition(self) -> OperationDefinitionNode | None:
        document = self.execution_context.graphql_document
        return get_operation_ast(document, self.execution_context.operation_name) if document else None

    def _operation(self, failure: BaseException | None, seconds: float) -> Operation:
        context, definition = self.execution_context, self._definition()
        if errors := [failure] if failure else context.pre_execution_errors:
            code = _code_of(errors[0])
        else:
            code = _refusal_in(getattr(context.result, "data", None) or {})
        if definition is None:
            return Operation(OTHER, OTHER, None, code, seconds)
        # Until it has been validated, a field's name is whatever the client likes.
        first = definition.selection_set.selections[0]
        field = first.name.value if self._is_valid and isinstance(first, FieldNode) else OTHER
        name = definition.name.value[:_LONGEST_NAME] if definition.name else None
        return Operation(definition.operation.value, field, name, code, seconds)


def _code_of(error: BaseException) -> str:
    if isinstance(error, CancelledError):
        return "CANCELLED"
    if isinstance(error, CanonryError):
        return str(error.code)
    if isinstance(error, (GraphQLError, *_MALFORMED)):
        return str((getattr(error, "extensions", None) or {}).get("code", "BAD_REQUEST"))
    return "INTERNAL"


def _refusal_in(data: Mapping[str, Any]) -> str:
    """The first of a mutation's `userErrors`, if it asked for them."""
    for payload in data.values():
        if isinstance(payload, dict) and isinstance(errors := payload.get("userErrors"), list) and errors:
            # By an alias, any text can be called `code`.
            code = errors[0].get("code") if isinstance(errors[0], dict) else None
            return code if isinstance(code, str) and code in ErrorCode.__members__ else "REFUSED"
    return OK
