"""What an operation asks for, worked out from its text before any of it runs."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, TypeGuard

from graphql import (
    DocumentNode,
    FieldNode,
    FragmentDefinitionNode,
    FragmentSpreadNode,
    GraphQLField,
    GraphQLNamedType,
    GraphQLSchema,
    InlineFragmentNode,
    IntValueNode,
    OperationDefinitionNode,
    SelectionSetNode,
    VariableNode,
    get_named_type,
    get_nullable_type,
    is_list_type,
    is_object_type,
)

# What a list is taken to hold when no argument says. Most hold one item or none.
UNPAGED = 3
_USUAL_PAGE = 50
_SIZES = ("first", "last")
# The schema's own lists, so that asking for it hundreds of times has its price.
_INTROSPECTED = {"__Schema.types": 500, "__Type.fields": 10}

# A number, or the name of the variable that gives it, with the number that holds if that is null.
_Size = tuple[str | None, int]
_UNPAGED: _Size = (None, UNPAGED)


@dataclass(eq=False)
class _Shape:
    """A selection set. A fragment has one, however often it is spread, so the work is in step with the text."""

    depth: int = 0
    aliases: int = 0
    fields: int = 0
    # With the size that the field's arguments give, and whether it is a list.
    children: list[tuple["_Shape", _Size | None, bool]] = field(default_factory=list)
    # With the type that an object must have for the fragment to apply, if it names one.
    fragments: list[tuple["_Shape", str | None]] = field(default_factory=list)


class _Costs:
    """The fields in a reply, if every page is full."""

    def __init__(self, sizes: Mapping[str, int]) -> None:
        self._sizes, self._known = sizes, dict[_Shape, tuple[int, int]]()

    def of(self, shape: _Shape, page: _Size = _UNPAGED) -> int:
        """`page` is the size of its lists that have none of their own, as a connection's is of `nodes`."""
        once, each_row = self._terms(shape)
        return once + self._count(page) * each_row

    def _count(self, size: _Size) -> int:
        variable, usual = size
        return self._sizes.get(variable, usual) if variable else usual

    def _terms(self, shape: _Shape) -> tuple[int, int]:
        if shape not in self._known:
            once, each_row = shape.fields, 0
            for child, size, is_list in shape.children:
                if not is_list:
                    once += self.of(child, size or _UNPAGED)
                elif size:
                    once += self._count(size) * self.of(child)
                else:
                    each_row += self.of(child)
            by_type = {None: (once, each_row)} | {only: (0, 0) for _, only in shape.fragments if only}
            for fragment, only in shape.fragments:
                (once, each_row), more = by_type[only], self._terms(fragment)
                by_type[only] = once + more[0], each_row + more[1]
            # An object has one type, so only the dearest of those counts.
            once, each_row = by_type.pop(None)
            dearest = [max(terms) for terms in zip((0, 0), *by_type.values(), strict=True)]
            self._known[shape] = once + dearest[0], each_row + dearest[1]
        return self._known[shape]


class Measure:
    """Of one operation in a valid document."""

    def __init__(
        self, schema: GraphQLSchema, document: DocumentNode, operation: OperationDefinitionNode, largest_page: int
    ) -> None:
        self._schema, self._largest_page = schema, largest_page
        self._fragments = {
            each.name.value: each for each in document.definitions if isinstance(each, FragmentDefinitionNode)
        }
        self._shapes: dict[int, _Shape] = {}
        self._variables: set[str] = set()
        self._defaults = {
            each.variable.name.value: _number(each.default_value)
            for each in operation.variable_definitions or ()
            if isinstance(each.default_value, IntValueNode)
        }
        self._last: tuple[dict[str, int], int] | None = None
        # As `Type.field`.
        self.selected: set[str] = set()
        shape = self._shape(operation.selection_set, schema.get_root_type(operation.operation))
        self._root, self.depth, self.aliases = shape, shape.depth, shape.aliases

    def cost(self, variables: Mapping[str, Any]) -> int:
        given = {name: variables.get(name, self._defaults.get(name)) for name in self._variables}
        # A whole float passes for an Int. Whatever else is no number is refused when the variables are read.
        sizes = {name: int(min(max(0, size), self._largest_page)) for name, size in given.items() if _is_number(size)}
        if (last := self._last) is None or last[0] != sizes:
            self._last = last = sizes, _Costs(sizes).of(self._root)
        return last[1]

    def _shape(self, selections: SelectionSetNode, parent: GraphQLNamedType | None) -> _Shape:
        if id(selections) in self._shapes:
            return self._shapes[id(selections)]
        shape = _Shape()
        for each in selections.selections:
            if isinstance(each, FieldNode):
                self._add_field(shape, each, parent)
            elif isinstance(each, FragmentSpreadNode | InlineFragmentNode):
                fragment = self._fragments[each.name.value] if isinstance(each, FragmentSpreadNode) else each
                on = self._schema.get_type(fragment.type_condition.name.value) if fragment.type_condition else parent
                part = self._shape(fragment.selection_set, on)
                shape.fragments.append((part, on.name if on and is_object_type(on) else None))
                shape.depth, shape.aliases = max(shape.depth, part.depth), shape.aliases + part.aliases
        self._shapes[id(selections)] = shape
        return shape

    def _add_field(self, shape: _Shape, node: FieldNode, parent: Any) -> None:
        name, child = f"{parent.name}.{node.name.value}", _Shape()
        self.selected.add(name)
        if node.selection_set and (declared := self._schema.get_field(parent, node.name.value)):
            child = self._shape(node.selection_set, get_named_type(declared.type))
            size = (None, _INTROSPECTED[name]) if name in _INTROSPECTED else self._size(node, declared)
            shape.children.append((child, size, is_list_type(get_nullable_type(declared.type))))
        shape.fields += 1
        shape.aliases += bool(node.alias) + child.aliases
        shape.depth = max(shape.depth, 1 + child.depth)

    def _size(self, node: FieldNode, declared: GraphQLField) -> _Size | None:
        if not (name := next((each for each in _SIZES if each in declared.args), None)):
            return None
        default = declared.args[name].default_value
        # A null means 50 in most lists, and a list that is whole unless it is cut is counted so too.
        usual = max(default, _USUAL_PAGE) if isinstance(default, int) else _USUAL_PAGE
        given = next((each.value for each in node.arguments or () if each.name.value == name), None)
        if isinstance(given, VariableNode):
            self._variables.add(given.name.value)
            return given.name.value, usual
        # A page that is too large is refused by its own field, in better words.
        return None, min(_number(given), self._largest_page) if isinstance(given, IntValueNode) else usual


def _number(node: IntValueNode) -> int:
    return max(int(node.value[:12]), 0)


def _is_number(value: object) -> TypeGuard[float]:
    return isinstance(value, int | float)
