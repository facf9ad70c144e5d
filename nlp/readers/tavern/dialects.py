"""The kinds of lorebook, each turned into SillyTavern's own entries much as its importer turns them."""

from collections.abc import Callable, Mapping
from decimal import Decimal
from typing import Any

from pydantic.alias_generators import to_snake

from nlp.errors import ReadError
from nlp.readers.tavern.native import SETTINGS, is_on

Json = Mapping[str, Any]

_IN_EXTENSIONS = {to_snake(name): name for name in SETTINGS} | {name: name for name in SETTINGS}
_OF_THE_SPEC = {"keys": "key", "secondary_keys": "keysecondary", "insertion_order": "order", "id": "uid"}


def is_book(raw: Any) -> bool:
    if isinstance(raw, list):
        return any(map(_is_entry, raw))
    if not isinstance(raw, Mapping):
        return False
    if (
        "lorebookVersion" in raw
        or raw.get("spec") == "lorebook_v3"
        or (raw.get("kind"), "entries" in raw) == ("memory", True)
    ):
        return True
    if raw.get("type") == "risu":
        return isinstance(raw.get("data"), list)
    entries = raw.get("entries")
    listed = list(entries.values()) if isinstance(entries, Mapping) else entries
    return entries == {} or (isinstance(listed, list) and is_book(listed))


def _is_entry(raw: Any) -> bool:
    return isinstance(raw, Mapping) and "content" in raw and ("key" in raw or "keys" in raw)


def native_entries(place: str, book: Any) -> list[tuple[str, Json]]:
    """Each entry with what the file calls it: its uid, or else its place in the list, from 0."""
    listed, convert = _listed(book)
    if not isinstance(listed, Mapping | list):
        raise ReadError(f"{place} is a lorebook with no list of `entries`.")
    entries = []
    for label, raw in listed.items() if isinstance(listed, Mapping) else enumerate(listed):
        if raw is None:
            continue
        if not isinstance(raw, Mapping):
            raise ReadError(f"{place}, entry {str(label)[:40]}: an entry should be an object.")
        entry = convert(raw)
        entries.append((str(label if entry.get("uid") is None else entry["uid"])[:40].removesuffix(".0"), entry))
    # The order of an object's keys is an accident of whatever saved it.
    if isinstance(listed, Mapping):
        entries.sort(key=lambda pair: (len(pair[0]), pair[0]))
    if all(str(entry.get("displayIndex")).removesuffix(".0").isdecimal() for _, entry in entries):
        entries.sort(key=lambda pair: Decimal(pair[1]["displayIndex"]))
    return entries


def _listed(book: Any) -> tuple[Any, Callable[[Json], Json]]:
    if not isinstance(book, Mapping):
        return book, _native
    if book.get("spec") == "lorebook_v3":
        return _object(book.get("data")).get("entries"), _native
    if book.get("type") == "risu":
        return book.get("data"), _risu
    convert = _novel if "lorebookVersion" in book else _agnai if book.get("kind") == "memory" else _native
    return book.get("entries"), convert


def _native(raw: Json) -> Json:
    is_of_a_card = "key" not in raw and not raw.keys().isdisjoint(("keys", "enabled", "insertion_order"))
    return _of_a_card(raw) if is_of_a_card else raw


def _of_a_card(raw: Json) -> Json:
    # SillyTavern writes `use_regex: true` on every entry, and reads a key as a pattern only by its slashes.
    entry = {_OF_THE_SPEC.get(name, name): value for name, value in raw.items() if name not in ("use_regex", "enabled")}
    position = raw.get("position")
    entry |= {
        "comment": raw.get("comment") or raw.get("name"),
        "selective": raw.get("selective") or False,
        "disable": not is_on(raw.get("enabled")),
        "position": position if isinstance(position, int) else int(position != "before_char"),
    }
    extensions = _object(raw.get("extensions"))
    known = {_IN_EXTENSIONS[name]: value for name, value in extensions.items() if name in _IN_EXTENSIONS}
    unknown = {name: value for name, value in extensions.items() if name not in _IN_EXTENSIONS}
    return entry | {name: value for name, value in known.items() if value is not None} | {"extensions": unknown}


def _novel(raw: Json) -> Json:
    return {
        "key": raw.get("keys"),
        "comment": raw.get("displayName"),
        "content": raw.get("text"),
        "constant": raw.get("forceActivation"),
        "order": _object(raw.get("contextConfig")).get("budgetPriority", 0),
        "disable": not is_on(raw.get("enabled", True)),
    }


def _agnai(raw: Json) -> Json:
    return {
        "key": raw.get("keywords"),
        "comment": raw.get("name"),
        "content": raw.get("entry"),
        "order": raw.get("weight"),
        "disable": not is_on(raw.get("enabled", True)),
    }


def _risu(raw: Json) -> Json:
    return {
        "key": raw.get("key"),
        "keysecondary": raw.get("secondkey"),
        "comment": raw.get("comment"),
        "content": raw.get("content"),
        "constant": raw.get("alwaysActive"),
        "selective": raw.get("selective") or False,
        "order": raw.get("insertorder"),
        "probability": raw.get("activationPercent"),
    }


def _object(value: Any) -> Json:
    return value if isinstance(value, Mapping) else {}
