"""The base of every neomodel class."""

from collections.abc import Callable, Mapping
from functools import cache
from typing import Any, NamedTuple, Self, TypeVar, cast

from neomodel import ArrayProperty, BooleanProperty, FloatProperty, IntegerProperty, StringProperty, StructuredNode
from neomodel.exceptions import RequiredProperty
from neomodel.properties import Property

from graph.right_of_way import give_way

T = TypeVar("T")

_CASTS: dict[type, type] = {StringProperty: str, IntegerProperty: int, FloatProperty: float, BooleanProperty: bool}


class _Shape(NamedTuple):
    """What a class declares, worked out once. neomodel asks every property about it again for every node."""

    # Each with a type, if all that it does is cast its value to that. A value of that type is valid as it is.
    properties: dict[str, tuple[Any, type | None]]
    blank: dict[str, None]
    defaults: list[tuple[str, Callable[[], Any]]]


class Node(StructuredNode):
    """Statements do the reading and writing; a class validates what goes in and shapes what comes out."""

    __abstract_node__ = True

    def __init__(self, **values: Any) -> None:
        give_way()
        # neomodel would also give each node an object for each of its edges. Nothing uses those, and as
        # reference cycles they keep the collector busy through a large commit.
        shape = self._shape()
        self.__dict__ = own = shape.blank | values
        if len(own) > len(shape.blank):
            raise TypeError(f"{type(self).__name__} has no property {sorted(values.keys() - shape.blank.keys())}")
        for name, default in shape.defaults:
            if own[name] is None:
                own[name] = default()

    @classmethod
    @cache
    def _shape(cls) -> _Shape:
        declared = cls.defined_properties(aliases=False, rels=False)
        return _Shape(
            {name: (each, _plain_type(each)) for name, each in declared.items()},
            dict.fromkeys(declared),
            [(name, _default_of(each)) for name, each in declared.items() if each.has_default],
        )

    @classmethod
    @cache  # neomodel walks the class's ancestors again for every node.
    def defined_properties(cls, aliases: bool = True, properties: bool = True, rels: bool = True) -> Any:
        return super().defined_properties(aliases=aliases, properties=properties, rels=rels)

    @classmethod
    def from_row(cls, row: Mapping[str, Any]) -> Self:
        properties, values = cls._shape().properties, {}
        for name, value in row.items():
            if name in properties:
                declared, plain = properties[name]
                values[name] = value if type(value) is plain else declared.inflate(value, row)
        return cls(**values)

    def to_row(self) -> dict[str, Any]:
        """The validated properties. Empty lists are left out, and read back as their default."""
        give_way()
        own, row = vars(self), {}
        for name, (declared, plain) in self._shape().properties.items():
            value = own[name]
            if type(value) is plain:
                row[name] = value
            elif value is not None or declared.has_default:
                if (stored := declared.deflate(declared.default_value() if value is None else value, self)) != []:
                    row[name] = stored
            elif declared.required:
                raise RequiredProperty(name, type(self))
        return row

    def but(self, **changed: Any) -> Self:
        return type(self)(**vars(self) | changed)


def _plain_type(declared: Property[Any]) -> type | None:
    is_restricted = getattr(declared, "choices", None) is not None or getattr(declared, "max_length", None)
    return None if is_restricted else _CASTS.get(type(declared))


def _default_of(declared: Property[Any]) -> Callable[[], Any]:
    return list if declared.default is list else declared.default_value


def optional(declared: Property[T]) -> Property[T | None]:
    """Tells the type checker what neomodel already allows: the property may be absent."""
    return cast(Property[T | None], declared)


def strings() -> Property[list[str]]:
    return ArrayProperty(StringProperty(), default=list)


def one_of(values: Any, **options: Any) -> StringProperty:
    return StringProperty(choices={str(value): str(value) for value in values}, **options)
