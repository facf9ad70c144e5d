"""The base of every neomodel class."""

from collections.abc import Mapping
from functools import cache
from typing import Any, Self, TypeVar, cast

from neomodel import ArrayProperty, StringProperty, StructuredNode
from neomodel.properties import Property

T = TypeVar("T")


class Node(StructuredNode):
    """Statements do the reading and writing; a class validates what goes in and shapes what comes out."""

    __abstract_node__ = True

    def __init__(self, **values: Any) -> None:
        # neomodel would also give each node an object for each of its edges. Nothing uses those, and as
        # reference cycles they keep the collector busy through a large commit.
        blank, defaulted = self._shape()
        self.__dict__ = blank | values
        if len(self.__dict__) > len(blank):
            raise TypeError(f"{type(self).__name__} has no property {sorted(values.keys() - blank.keys())}")
        for name, declared in defaulted:
            if values.get(name) is None:
                self.__dict__[name] = declared.default_value()

    @classmethod
    @cache
    def _shape(cls) -> tuple[dict[str, None], list[tuple[str, Property[Any]]]]:
        declared = cls.defined_properties(aliases=False, rels=False)
        return dict.fromkeys(declared), [(name, each) for name, each in declared.items() if each.has_default]

    @classmethod
    @cache  # neomodel walks the class's ancestors again for every node.
    def defined_properties(cls, aliases: bool = True, properties: bool = True, rels: bool = True) -> Any:
        return super().defined_properties(aliases=aliases, properties=properties, rels=rels)

    @classmethod
    def from_row(cls, row: Mapping[str, Any]) -> Self:
        # StructuredNode.inflate wants a driver node for its element id, which nothing here uses.
        return cast(Self, super(StructuredNode, cls).inflate(row))

    def to_row(self) -> dict[str, Any]:
        """The validated properties. Empty lists are left out, and read back as their default."""
        row: dict[str, Any] = self.deflate(vars(self), self, skip_empty=True)
        return {name: value for name, value in row.items() if value != []}

    def but(self, **changed: Any) -> Self:
        return type(self)(**vars(self) | changed)


def optional(declared: Property[T]) -> Property[T | None]:
    """Tells the type checker what neomodel already allows: the property may be absent."""
    return cast(Property[T | None], declared)


def strings() -> Property[list[str]]:
    return ArrayProperty(StringProperty(), default=list)


def one_of(values: Any, **options: Any) -> StringProperty:
    return StringProperty(choices={str(value): str(value) for value in values}, **options)
