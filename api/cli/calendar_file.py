"""A calendar's YAML file as a `CalendarInput`.

YAML's own guesses would make a month called No into false, so each field's type decides how its text is read.
"""

import re
from collections.abc import Mapping

import yaml

from api.cli.client import Json
from api.cli.failures import CommandError
from graph.errors import listed, quoted

Shape = type | list["Shape"] | Mapping[str, "Shape"]

# A `!` marks a field that is required.
_CALENDAR: Mapping[str, Shape] = {
    "name!": str,
    "months!": [{"name!": str, "days!": int, "leapDays": int, "intercalary": bool}],
    "weekdays": [str],
    "firstWeekday": str,
    "leapYears": [{"every!": int, "offset": int, "skip": bool}],
    "eras": [{"name!": str, "abbreviation": str, "firstYear!": int, "backwards": bool}],
    "hasYearZero": bool,
    "hoursPerDay": int,
}
_TRUTHS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}
_LONGEST_LIST = 1_000


class _MisfitError(Exception):
    def __init__(self, node: yaml.Node, cause: str) -> None:
        super().__init__(f"line {node.start_mark.line + 1}: {cause}")


def read_calendar(name: str, text: str) -> Json:
    try:
        root = yaml.compose(text, yaml.BaseLoader)
    except (yaml.YAMLError, RecursionError) as error:
        mark = getattr(error, "problem_mark", None)
        cause = getattr(error, "problem", None) or getattr(error, "reason", "it is nested too deeply")
        raise CommandError(f"{name} is not YAML{f' at line {mark.line + 1}' if mark else ''}: {cause}.") from None
    if root is None:
        raise CommandError(f"{name} is empty.")
    try:
        return _fields(root, _CALENDAR, "the calendar")
    except _MisfitError as error:
        raise CommandError(f"{name}, {error}.") from None


def _value(node: yaml.Node, shape: Shape, what: str) -> object:
    if isinstance(shape, Mapping):
        return _fields(node, shape, what)
    if isinstance(shape, list):
        if not isinstance(node, yaml.SequenceNode):
            raise _MisfitError(node, f"{what} must be a list")
        if len(node.value) > _LONGEST_LIST:
            raise _MisfitError(node, f"{what} has too many entries")
        return [_value(each, shape[0], f"an entry of {what}") for each in node.value]
    if not isinstance(node, yaml.ScalarNode):
        raise _MisfitError(node, f"{what} must be a single value")
    if shape is bool:
        if node.value.lower() not in _TRUTHS:
            raise _MisfitError(node, f"{what} must be true or false, not {quoted(node.value)}")
        return _TRUTHS[node.value.lower()]
    if shape is int:
        if not re.fullmatch(r"[-+]?[0-9]{1,9}", node.value):
            raise _MisfitError(node, f"{what} must be a whole number of up to nine digits, not {quoted(node.value)}")
        return int(node.value)
    return node.value


def _fields(node: yaml.Node, shape: Mapping[str, Shape], what: str) -> Json:
    names = {_bare(field): field for field in shape}
    known = listed((field.rstrip("!") for field in shape), len(shape))
    if not isinstance(node, yaml.MappingNode):
        raise _MisfitError(node, f"{what} must have fields, among {known}")
    found: Json = {}
    seen = set()
    for key, value in node.value:
        typed = str(_value(key, str, "a field's name"))
        if (field := names.get(_bare(typed))) is None:
            raise _MisfitError(key, f"{what} has no field {quoted(typed)}. It has {known}")
        if field in seen:
            raise _MisfitError(key, f"{quoted(typed)} is given twice")
        seen.add(field)
        is_null = isinstance(value, yaml.ScalarNode) and not value.style and value.value in ("", "~", "null")
        if not is_null:
            found[field.rstrip("!")] = _value(value, shape[field], typed)
    if missing := [field[:-1] for field in shape if field.endswith("!") and field[:-1] not in found]:
        raise _MisfitError(node, f"{what} needs {listed(missing)}")
    return found


def _bare(name: str) -> str:
    return re.sub(r"[-_ !]", "", name).lower()
