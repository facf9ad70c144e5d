"""A proposed change as the fields of a form, and back. What has no field, such as its evidence, stays as it was."""

from collections.abc import Mapping
from copy import deepcopy
from dataclasses import dataclass
from typing import Any, Literal

from api.console.fields import Fields
from api.console.visits import Json
from api.console.wording import sentence_case, words

Control = Literal["line", "prose", "mention", "lines", "mentions", "number", "choice"]

_CONTROLS: dict[str, Control] = {
    **dict.fromkeys(("name", "type", "key", "value", "title", "reason", "why", "to", "by", "at", "due"), "line"),
    **dict.fromkeys(("validFrom", "validUntil"), "line"),
    **dict.fromkeys(("text", "description"), "prose"),
    **dict.fromkeys(("entity", "subject", "object", "parent", "duplicate", "into", "leader", "owner"), "mention"),
    **dict.fromkeys(("aliases", "addAliases", "removeAliases"), "lines"),
    **dict.fromkeys(("involves", "knownTo"), "mentions"),
    **dict.fromkeys(("kind", "visibility"), "choice"),
    "weight": "number",
}
# Offered even where the proposal left them out.
_USUAL = {"createEntity": ("aliases", "description", "parent"), "addClaim": ("subject", "involves")}
_DETAILED = ("createEntity", "addClaim", "relate", "setState", "moveEntity", "renameEntity")
_DETAILS = ("visibility", "knownTo", "validFrom", "validUntil")
_LABELS = {
    "validFrom": "True from",
    "validUntil": "Until",
    "visibility": "Who knows",
    "knownTo": "If secret, known to",
    "parent": "Where",
}
_SORTS = {
    "createEntity": "A new page",
    "editEntity": "An edit",
    "renameEntity": "A new name",
    "moveEntity": "A move",
    "mergeEntities": "A merge",
    "relate": "A relationship",
    "setState": "A state",
    "addClaim": "A claim",
}


@dataclass(frozen=True)
class Field:
    name: str
    control: Control
    text: str

    @property
    def label(self) -> str:
        return _LABELS.get(self.name) or sentence_case(words(self.name))


def sort_of(change: Json) -> str:
    """What its fields alone do not say."""
    (sort,) = change
    return _SORTS.get(sort) or sentence_case(words(sort))


def fields_of(change: Json, names: Mapping[str, str]) -> list[Field]:
    """An entity that is given by id is shown by its name."""
    ((sort, body),) = change.items()
    values = {name: each for name, each in body.items() if name in _CONTROLS and _suits(each, _CONTROLS[name])}
    values |= {name: None for name in _USUAL.get(sort, ()) if name not in values}
    if sort in _DETAILED:
        values |= {name: (body.get("details") or {}).get(name) for name in _DETAILS}
    return [Field(name, _CONTROLS[name], _shown(each, _CONTROLS[name], names)) for name, each in values.items()]


def _suits(value: object, control: Control) -> bool:
    return isinstance(value, list if control in ("lines", "mentions") else int | float if control == "number" else str)


def _shown(value: Any, control: Control, names: Mapping[str, str]) -> str:
    items = [] if value is None else value if isinstance(value, list) else [value]
    return "\n".join(names.get(each, each) if control.startswith("mention") else str(each) for each in items)


def edited(change: Json, names: Mapping[str, str], form: Fields) -> Json:
    """A name that was left alone keeps its id, so that it does not come to mean a namesake."""
    result, ids = deepcopy(change), {name: uid for uid, name in names.items()}
    (body,) = result.values()
    for each in fields_of(change, names):
        text = form.text(each.name) or ""
        if each.name not in form or text == each.text.strip():
            continue
        if each.name in _DETAILS:
            body["details"] = body.get("details") or {}
        holder = body["details"] if each.name in _DETAILS else body
        lines = [line.strip() for line in text.splitlines() if line.strip()]
        if not text:
            holder.pop(each.name, None)
        elif each.control == "number":
            holder[each.name] = form.number(each.name)
        elif each.control == "mentions":
            holder[each.name] = [ids.get(line, line) for line in lines]
        else:
            holder[each.name] = lines if each.control == "lines" else text
    return result


def with_value(change: Json, path: list[str], value: str) -> Json:
    """`path` is that of a `MentionDoubt`."""
    result = deepcopy(change)
    holder: Any = result
    for step in path[:-1]:
        holder = holder[int(step) if isinstance(holder, list) else step]
    holder[int(path[-1]) if isinstance(holder, list) else path[-1]] = value
    return result
