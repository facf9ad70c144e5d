"""Shortcuts through the layers that each field of a reply would go through. They change no reply."""

from collections.abc import Callable
from contextlib import suppress
from functools import cache
from typing import Any

import strawberry
from graphql import GraphQLField, GraphQLInterfaceType, GraphQLLeafType, GraphQLObjectType, get_nullable_type
from graphql.execution.collect_fields import FieldDetailsList
from graphql.pyutils import Path
from strawberry.schema.schema import StrawberryGraphQLCoreExecutionContext
from strawberry.schema.schema_converter import GraphQLCoreConverter
from strawberry.types.field import StrawberryField


def _declared(field: GraphQLField) -> StrawberryField | None:
    """None for the fields of introspection."""
    declared: StrawberryField | None = field.extensions.get(GraphQLCoreConverter.DEFINITION_BACKREF)
    return declared


@cache
def _attributes(type: GraphQLObjectType) -> dict[str, tuple[str, Callable[[Any], Any]]]:
    """Of each scalar that has no resolver: the attribute that holds it, and how a reply writes it."""
    return {
        name: (declared.python_name, leaf.coerce_output_value)
        for name, field in type.fields.items()
        if (declared := _declared(field)) and declared.is_basic_field
        if isinstance(leaf := get_nullable_type(field.type), GraphQLLeafType)
    }


class _Executor(StrawberryGraphQLCoreExecutionContext):
    def execute_field(
        self,
        parent_type: GraphQLObjectType,
        source: Any,
        field_details_list: FieldDetailsList,
        path: Path,
        position_context: Any,
    ) -> Any:
        if plain := _attributes(parent_type).get(field_details_list[0].node.name.value):
            # A null, or a value that cannot be written, takes the ordinary way, which knows how to report it.
            with suppress(Exception):
                if (value := getattr(source, plain[0])) is not None:
                    return plain[1](value)
        return super().execute_field(parent_type, source, field_details_list, path, position_context)


def _call_directly(field: GraphQLField) -> None:
    """With no arguments to convert, a resolver needs no wrapping."""
    declared = _declared(field)
    resolver = declared and declared.base_resolver
    if not (declared and resolver and resolver.self_parameter) or field.args or field.subscribe or declared.extensions:
        return
    function: Any = resolver.wrapped_func
    if resolver.info_parameter:
        field.resolve = lambda source, info: function(source, strawberry.Info(info, declared))
    else:
        field.resolve = lambda source, info: function(source)


def _tell_by_class(interface: GraphQLInterfaceType, types: list[GraphQLObjectType]) -> None:
    names = {each.extensions[GraphQLCoreConverter.DEFINITION_BACKREF].origin: each.name for each in types}
    otherwise: Any = interface.resolve_type
    if len(names) == len(types):
        interface.resolve_type = lambda value, *more: names.get(type(value)) or otherwise(value, *more)


class QuickSchema(strawberry.Schema):
    """Extensions that hook into each field would miss the plain ones."""

    def __init__(self, *roots: Any, **options: Any) -> None:
        super().__init__(*roots, execution_context_class=_Executor, **options)  # type: ignore[misc]
        for each in self._schema.type_map.values():
            if isinstance(each, GraphQLObjectType):
                for field in each.fields.values():
                    _call_directly(field)
            elif isinstance(each, GraphQLInterfaceType):
                _tell_by_class(each, self._schema.get_possible_types(each))
