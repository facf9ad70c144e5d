"""What outlines and mysteries have in common as documents: named parts, edits, mentions and YAML."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from typing import Annotated, Any, ClassVar

import yaml
from pydantic import Field

from graph.errors import ErrorCode, listed, quoted, refusal
from graph.inputs import Id, Input, Note, Title
from nlp.errors import ReadError
from nlp.names import fold
from nlp.readers.yaml_values import LONGEST, parse_yaml

MOST_ITEMS = 50
_LINKS = frozenset({"claim", "secret", "review"})
Raw = dict[str, Any]
Names = Annotated[list[Title], Field(max_length=MOST_ITEMS)]
Notes = Annotated[list[Note], Field(max_length=MOST_ITEMS)]
Ids = Annotated[list[Id], Field(max_length=MOST_ITEMS)]


class Part(Input):
    name: Title


class Document(Input):
    # The lists of parts; the keys, at any depth, that hold mentions; and those that hold ids of claims.
    PARTS: ClassVar[tuple[str, ...]]
    MENTIONS: ClassVar[Mapping[str, str | None]]
    CLAIMS: ClassVar[tuple[str, ...]]

    title: Title

    def check(self) -> None:
        """Refuse what each field allows but the whole does not."""
        seen: set[str] = set()
        for key in self.PARTS:
            for at, part in enumerate(getattr(self, key)):
                if fold(part.name) in seen:
                    raise refusal(ErrorCode.NAME_TAKEN, f"Two parts are called {quoted(part.name)}.", key, at, "name")
                seen.add(fold(part.name))

    def raw(self) -> Raw:
        return self.model_dump(mode="json", by_alias=True, exclude_defaults=True)


def must_name(names: Iterable[str], parts: Sequence[Part], what: str, by: Part, *path: str | int) -> None:
    for name in names:
        if fold(name) not in {fold(each.name) for each in parts}:
            known = f" There {'are' if parts[1:] else 'is'} {listed(quoted(each.name) for each in parts)}."
            message = f"{quoted(by.name)} refers to {quoted(name)}, which is no {what}.{known if parts else ''}"
            raise refusal(ErrorCode.NOT_FOUND, message, *path)


def patched(raw: Raw, patch: Mapping[str, Any], removed: Collection[str], parts: Sequence[str]) -> Raw:
    """A part is matched by its name and takes the fields that are given. Any other value is replaced."""
    lists = {key: {fold(each["name"]): each for each in raw.get(key, ())} for key in parts}
    for name in removed:
        if not any(each.pop(fold(name), None) for each in lists.values()):
            raise refusal(ErrorCode.NOT_FOUND, f"No part is called {quoted(name)}.", "remove")
    for key, named in lists.items():
        for part in patch.get(key) or ():
            name = fold(" ".join(part["name"].split()))
            named[name] = _filled(named.get(name, {}) | part)
    return _filled({**raw, **patch} | {key: list(named.values()) for key, named in lists.items()})


def still_linked(raw: Raw, before: Raw, parts: Sequence[str]) -> Raw:
    """A file that was written before a part went to the gate does not know of that, and must not undo it."""

    def linked(key: str, part: Raw) -> Raw:
        old: Raw = next((each for each in before.get(key, ()) if fold(each["name"]) == fold(part["name"])), {})
        if old.get("text") != part.get("text") or part.keys() & _LINKS:
            return part
        return part | {name: value for name, value in old.items() if name in _LINKS}

    return raw | {key: [linked(key, each) for each in raw[key]] for key in parts if key in raw}


def _filled(raw: Mapping[str, Any]) -> Raw:
    return {key: value for key, value in raw.items() if value not in (None, "")}


def turned(raw: Raw, parts: Sequence[str], keys: Collection[str], turn: Callable[[str, str], str]) -> Raw:
    """With each text under those keys, in the document or in a part, turned by its key and itself."""

    def value(key: str, given: Any) -> Any:
        if key in parts:
            return [turned(each, (), keys, turn) for each in given]
        if key not in keys:
            return given
        return turn(key, given) if isinstance(given, str) else list(dict.fromkeys(turn(key, each) for each in given))

    return {key: value(key, given) for key, given in raw.items()}


def texts_under(raw: Raw, parts: Sequence[str], keys: Collection[str]) -> list[tuple[str, str]]:
    found = (
        (key, each.get(key, ())) for each in (raw, *(it for key in parts for it in raw.get(key, ()))) for key in keys
    )
    pairs = ((key, text) for key, given in found for text in ([given] if isinstance(given, str) else given))
    return list(dict.fromkeys(pairs))


def from_yaml(text: str, parts: Sequence[str]) -> Raw:
    if len(text) > LONGEST:
        raise refusal(ErrorCode.TOO_LARGE, f"The YAML has {len(text):,} characters; the limit is {LONGEST:,}.", "yaml")
    try:
        raw = parse_yaml("The text", text)
    except ReadError as error:
        raise refusal(ErrorCode.INVALID, str(error), "yaml") from None
    if not isinstance(raw, dict):
        raise refusal(ErrorCode.INVALID, f"The YAML must have keys, such as title and {parts[0]}.", "yaml")
    return dict(_without_blanks(raw))


def _without_blanks(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _without_blanks(each) for key, each in _filled(value).items()}
    return [_without_blanks(each) for each in value] if isinstance(value, list) else value


def to_yaml(raw: Raw) -> str:
    return yaml.safe_dump(raw, sort_keys=False, allow_unicode=True, width=100)
