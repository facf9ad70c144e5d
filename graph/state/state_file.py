"""Reads a `state.yaml`."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import yaml

from graph.canon.vocabulary import state_key
from graph.errors import ErrorCode, RefusedError, listed, quoted, refusal
from graph.state.declarations import SHAPES, Declared, DeclaredEnding, ValueKind
from nlp.names import fold

MOST_DECLARED = 500
_DEEPEST = 30
_SECTIONS = {"meters": ValueKind.METER, "clocks": ValueKind.CLOCK, "tracks": ValueKind.TRACK}


@dataclass(frozen=True)
class StateFile:
    values: dict[str, tuple[ValueKind, Declared]]
    endings: dict[str, DeclaredEnding]


class _Loader(yaml.BaseLoader):
    """Leaves every scalar as text, so that a track's `no` and `on` stay words, and lets no entry vanish."""

    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> dict[Any, Any]:
        seen: set[str] = set()
        for key, _ in node.value:
            if isinstance(key, yaml.ScalarNode):
                if key.value.lower() in seen:
                    raise yaml.MarkedYAMLError(None, None, f"{quoted(key.value)} is given twice", key.start_mark)
                seen.add(key.value.lower())
        return super().construct_mapping(node, deep)

    def construct_scalar(self, node: yaml.ScalarNode) -> Any:
        is_empty = not node.style and node.value in ("", "~", "null")
        return None if is_empty else super().construct_scalar(node)

    def compose_node(self, parent: yaml.Node | None, index: yaml.Node | int | None) -> yaml.Node:
        if self.check_event(yaml.AliasEvent):  # A few lines of aliases can stand for billions of nodes.
            raise yaml.MarkedYAMLError(None, None, "aliases are not read, so write it out", self.get_mark())
        if len(self.states) > _DEEPEST:
            raise yaml.MarkedYAMLError(None, None, "it is nested too deeply", self.get_mark())
        return super().compose_node(parent, index)


def read_state_file(text: str) -> StateFile:
    try:
        sections = _mapping(yaml.load(text, _Loader), "The file")
    except (yaml.YAMLError, ValueError, OverflowError) as error:
        mark = getattr(error, "problem_mark", None)
        where = f" at line {mark.line + 1}" if mark else ""
        cause = getattr(error, "problem", None) or getattr(error, "reason", "an escape stands for no character")
        raise refusal(ErrorCode.INVALID, f"The YAML cannot be read{where}: {cause}.") from None
    sections = {name.lower(): body for name, body in sections.items()}
    if (version := sections.pop("version", "1")) not in ("1", "1.0"):
        raise refusal(ErrorCode.INVALID, f"The file is of version {quoted(str(version))}; Canonry reads 1.", "version")
    if odd := sections.keys() - {*_SECTIONS, "endings"}:
        message = f"{listed(map(quoted, sorted(odd)))} is not among meters, clocks, tracks and endings."
        raise refusal(ErrorCode.INVALID, message)

    found = StateFile({}, {})
    for section, body in sections.items():
        declared: dict[str, Any] = found.endings if section == "endings" else found.values
        for name, raw in _mapping(body, section).items():
            key = fold(state_key(name))
            if not 0 < len(key) <= 100 or key in declared:
                cause = "is declared twice" if key in declared else "needs a letter or digit, and at most 100"
                raise refusal(ErrorCode.INVALID, f"The key {quoted(name)} {cause}.", section, name)
            if len(declared) == MOST_DECLARED:
                raise refusal(ErrorCode.TOO_LARGE, f"A universe declares at most {MOST_DECLARED} of them.", section)
            declared[key] = _entry(section, name, _mapping(raw, name))
    return found


def _entry(section: str, name: str, raw: Mapping[str, Any]) -> tuple[ValueKind, Declared] | DeclaredEnding:
    fields = {field.lower(): value for field, value in raw.items() if value is not None}
    try:
        if section == "endings":
            return DeclaredEnding.read(fields, section, name)
        return _SECTIONS[section], SHAPES[_SECTIONS[section]].read(fields, section, name)
    except RefusedError as error:
        problem = error.problems[0]
        message = problem.message.replace("The input", "It").replace("Extra inputs are not permitted", "no such field")
        raise refusal(problem.code, f"In {section}, {quoted(name)}: {message}", *problem.field) from None


def _mapping(value: object, what: str) -> dict[str, Any]:
    if value is None:
        return {}
    if not isinstance(value, dict) or None in value:
        raise refusal(ErrorCode.INVALID, f"{what} must hold names, each followed by a colon.")
    return value
