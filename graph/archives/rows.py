"""A node's properties as a line of JSON, and whether they are what its class declares."""

import base64
import json
from collections.abc import Hashable
from datetime import UTC, datetime
from functools import cache
from typing import Any, cast

from neo4j.time import DateTime
from neomodel import BooleanProperty, FloatProperty, IntegerProperty, StringProperty
from neomodel.exceptions import NeomodelException
from neomodel.properties import Property
from pydantic_core import from_json

from graph.canon.claims import Relationship
from graph.canon.vocabulary import is_reserved
from graph.errors import quoted
from graph.store.database import Row
from graph.store.node import Node

_PLAIN: dict[type, type] = {StringProperty: str, IntegerProperty: int, FloatProperty: float, BooleanProperty: bool}


def _tagged(value: object) -> dict[str, str]:
    """No property is a map, so a map can stand for what JSON lacks."""
    if isinstance(value, DateTime) and value.tzinfo:
        return {"time": value.to_native().astimezone(UTC).isoformat()}
    if isinstance(value, bytes | bytearray):
        return {"bytes": base64.b64encode(value).decode()}
    raise ValueError(f"it holds a {type(value).__name__}")


def _untagged(value: Any) -> Any:
    match value:
        case {"time": str(text)} if (moment := datetime.fromisoformat(text)).tzinfo:
            return DateTime.from_native(moment.astimezone(UTC))
        case {"bytes": str(text)}:
            return base64.b64decode(text, validate=True)
        case [dict(), *_]:
            return [_untagged(each) for each in value]
        case dict():
            raise ValueError("it holds a map that is neither a time nor bytes")
    return value


_ENCODER = json.JSONEncoder(sort_keys=True, ensure_ascii=False, allow_nan=False, separators=(",", ":"), default=_tagged)


def encode(row: Row) -> bytes:
    """Equal rows give equal lines. Raises ValueError for a value that no class declares."""
    return f"{_ENCODER.encode(row)}\n".encode()


def decode(line: bytes) -> Row:
    """Raises ValueError for anything but a row."""
    row = from_json(line, allow_inf_nan=False)
    if not isinstance(row, dict):
        raise ValueError("it is not an object")
    for name, value in row.items():
        if isinstance(value, dict | list):
            row[name] = _untagged(value)
    return row


def declared_in(declared: type[Node], row: Row) -> Row:
    properties = _shape(cast(Hashable, declared))[0]
    return {name: value for name, value in row.items() if name in properties}


def fault_in(declared: type[Node], row: Row, only: frozenset[str] | None = None) -> str | None:
    """Why the row, or `only` some of it, cannot be a node of the class. Its `universe` is implied."""
    properties, plain, required = _shape(cast(Hashable, declared))
    if only is not None:
        row, required = {name: row[name] for name in only & row.keys()}, required & only
    for name, value in row.items():
        if name not in properties:
            return f"a {declared.__name__} has no property {quoted(name)}"
        if not (type(value) is plain[name] if name in plain else _survives(properties[name], value)):
            return f"its {name} cannot be {quoted(str(value), 40)}"
    if missing := required - row.keys():
        return f"it has no {min(missing)}"
    # The one value that becomes part of the graph's own vocabulary.
    if declared is Relationship and "type" in row and (not row["type"] or is_reserved(row["type"])):
        return f"its type cannot be {quoted(row['type'], 40)}"
    return None


def _survives(declared: Property[Any], value: object) -> bool:
    """neomodel converts what it can, where a stored value has to be right already."""
    try:
        return value is not None and bool(declared.deflate(declared.inflate(value)) == value)
    except NeomodelException:
        return False


@cache
def _shape(declared: type[Node]) -> tuple[dict[str, Property[Any]], dict[str, type], set[str]]:
    properties: dict[str, Property[Any]] = declared.defined_properties(aliases=False, rels=False)
    plain = {
        name: _PLAIN[type(each)]
        for name, each in properties.items()
        if type(each) in _PLAIN and not getattr(each, "choices", None)
    }
    return properties, plain, {name for name, each in properties.items() if each.required} - {"universe"}
