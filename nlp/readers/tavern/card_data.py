"""A character card of any version, in the shape of V2 and V3: `spec`, `spec_version` and `data`."""

import hashlib
import json
from collections.abc import Mapping
from typing import Any

from nlp.errors import ReadError
from nlp.readers.tavern.macros import LONGEST_NAME, tidy

_VERSIONS = {"chara_card_v2": "2.0", "chara_card_v3": "3.0"}
_V1 = ("name", "description", "personality", "scenario", "first_mes", "mes_example")
_V2 = ("creator_notes", "system_prompt", "post_history_instructions", "creator", "character_version")
_LISTS = ("alternate_greetings", "tags")
# Pygmalion's names for the fields, and SillyTavern's for the notes before V2.
_OLDER = {
    "name": "char_name",
    "description": "char_persona",
    "scenario": "world_scenario",
    "first_mes": "char_greeting",
    "mes_example": "example_dialogue",
    "creator_notes": "creatorcomment",
}


def is_card(raw: object) -> bool:
    if not isinstance(raw, Mapping):
        return False
    if str(raw.get("spec")).startswith("chara_card_"):
        return True
    # Much else has a name and a description.
    return (
        ("name" in raw and "first_mes" in raw)
        or ("char_name" in raw and "char_persona" in raw)
        or ({"name", "description", "personality", "scenario"} <= raw.keys())
    )


def read_card(place: str, raw: Any) -> dict[str, Any]:
    """Every field that V2 requires is there afterwards, with the right type. Unknown fields stay."""
    if not is_card(raw):
        raise ReadError(f"{place} is not a character card: it has neither a `spec` nor the fields of V1.")
    if "spec" in raw and not isinstance(raw.get("data"), Mapping):
        raise ReadError(f"{place} is a character card with no `data`.")
    data = dict(raw["data"]) if "spec" in raw else _lifted(raw)
    for field in (*_V1, *_V2):
        data[field] = _text(place, field, data.get(field))
    for field in _LISTS:
        given = data.get(field) or []
        if isinstance(given, str):
            given = [tag.strip() for tag in given.split(",")] if field == "tags" else [given]
        data[field] = [_text(place, field, each) for each in (given if isinstance(given, list) else [given])]
    if not isinstance(data.get("extensions"), Mapping):
        data["extensions"] = {}
    data["name"] = name = " ".join(tidy(data["name"]).split())
    if not name:
        raise ReadError(f"{place} is a character card with no name.")
    if len(name) > LONGEST_NAME:
        raise ReadError(f"{place}: the name has {len(name):,} characters; the limit is {LONGEST_NAME}.")
    spec = str(raw.get("spec", "chara_card_v2"))
    return {"spec": spec, "spec_version": str(raw.get("spec_version") or _VERSIONS.get(spec, "3.0")), "data": data}


def card_key(card: Mapping[str, Any]) -> str:
    """The same for a card as V2 or V3, as a picture or as JSON, and whether or not it is someone's favourite."""
    data = {field: value for field, value in card["data"].items() if field != "modification_date"}
    data["extensions"] = {key: value for key, value in data["extensions"].items() if key != "fav"}
    said = {field: value for field, value in data.items() if value}
    return hashlib.sha256(json.dumps(said, sort_keys=True).encode()).hexdigest()


def _lifted(raw: Mapping[str, Any]) -> dict[str, Any]:
    fields = (*_V1, *_V2, *_LISTS, "character_book", "extensions")
    older = {field: raw[name] for field, name in _OLDER.items() if raw.get(name)}
    return older | {field: raw[field] for field in fields if raw.get(field)}


def _text(place: str, field: str, value: object) -> str:
    if isinstance(value, list | Mapping):
        raise ReadError(f"{place}: the card's `{field}` should be text.")
    return "" if value is None else str(value)
