"""YAML as strings, lists and mappings, within limits."""

from collections.abc import Iterator
from typing import Any

import yaml

from nlp.errors import ReadError, cause

DEEPEST, MOST_VALUES, LONGEST = 20, 10_000, 1_000_000
_NULLS = frozenset({"~", "null", "Null", "NULL"})
_LOADER = getattr(yaml, "CBaseLoader", yaml.BaseLoader)


def parse_yaml(name: str, text: str, first_line: int = 1) -> Any:
    """Every scalar stays as it was typed, so that `no` and `007` can be names. A null is an empty string."""
    try:
        return _Builder(yaml.parse(text, _LOADER)).document()
    except yaml.MarkedYAMLError as error:
        mark, problem = error.problem_mark, error.problem
        # What was left open is noticed only where the text ends, or at the next key.
        if error.context_mark and "block" not in (error.context or "block"):
            mark, problem = error.context_mark, f"{problem} {error.context}"
        line = first_line + (mark.line if mark else 0)
        raise ReadError(f"{name} has broken YAML at line {line}: {problem}.") from None
    except yaml.reader.ReaderError as error:
        line = first_line + text.count("\n", 0, max(0, text.find(chr(int(error.character)))))
        raise ReadError(f"{name} has broken YAML at line {line}: {cause(error)}.") from None


class _Builder:
    """The library's own composer recurses in C without a limit, and lets aliases multiply."""

    def __init__(self, events: Iterator[Any]) -> None:
        self._events = events
        self._anchors: dict[str, tuple[Any, int, int]] = {}
        self._values = self._characters = 0

    def document(self) -> Any:
        nodes = list(self._starts())
        return nodes[0] if nodes else ""

    def _starts(self) -> Iterator[Any]:
        for event in self._events:
            if isinstance(event, yaml.NodeEvent):
                if self._values:
                    raise _refusal(event, "a second document begins")
                yield self._value(event, 0)

    def _value(self, event: Any, depth: int) -> Any:
        values, characters = self._values, self._characters
        if isinstance(event, yaml.AliasEvent):
            if event.anchor not in self._anchors:
                raise _refusal(event, "a value that begins with * needs quotes")
            value, values, characters = self._anchors[event.anchor]
            # Counting it twice over for its depth keeps a chain of aliases from nesting without limit.
            self._spend(event, 2 * values, characters)
            return value
        if depth > DEEPEST:
            raise _refusal(event, f"it nests more than {DEEPEST} deep")
        if isinstance(event, yaml.ScalarEvent):
            self._spend(event, 1, len(event.value))
            value = "" if event.value in _NULLS and not event.style else event.value
        else:
            self._spend(event, 1, 0)
            value = self._collection(event, depth + 1)
        if event.anchor:
            self._anchors[event.anchor] = (value, self._values - values, self._characters - characters)
        return value

    def _collection(self, start: Any, depth: int) -> list[Any] | dict[str, Any]:
        items: list[Any] = []
        pairs: dict[str, Any] = {}
        while not isinstance(event := next(self._events), yaml.CollectionEndEvent):
            if isinstance(start, yaml.SequenceStartEvent):
                items.append(self._value(event, depth))
                continue
            key, value = self._value(event, depth), self._value(next(self._events), depth)
            # A key that is no string is a template's {{placeholder}}.
            if isinstance(key, str) and pairs.setdefault(key, value) != value:
                raise _refusal(event, f"the key {key[:60]!r} is given twice")
        return items if isinstance(start, yaml.SequenceStartEvent) else pairs

    def _spend(self, event: Any, values: int, characters: int) -> None:
        self._values += values
        self._characters += characters
        if self._values > MOST_VALUES or self._characters > LONGEST:
            raise _refusal(event, f"it comes to more than {MOST_VALUES:,} values or {LONGEST:,} characters")


def _refusal(event: Any, problem: str) -> yaml.MarkedYAMLError:
    return yaml.MarkedYAMLError(problem=problem, problem_mark=event.start_mark)
