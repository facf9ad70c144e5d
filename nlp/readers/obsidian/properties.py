"""A note's front matter as passages to cite, and as the typed fields of its entity."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Any

from nlp.readers.obsidian.fields import Field
from nlp.readers.obsidian.kinds import is_general, is_place_word
from nlp.readers.obsidian.meanings import IGNORE
from nlp.readers.obsidian.notes import NO, YES, Note
from nlp.readers.passages import Passage
from nlp.readers.selectors import squashed
from nlp.readers.values import Cite

DESCRIPTIONS = frozenset({"description", "summary", "desc", "blurb"})
_LOCATOR = "Properties"
_USUAL, _LONGEST = 1500, 10_000
_TYPE_OF = {"LOCATION": "locationType", "FACTION": "factionType", "ITEM": "itemType", "CONCEPT": "conceptType"}
_FLAGS = {
    "LOCATION": {"exterior": "isExterior"},
    "ITEM": {"magical": "isMagical", "magic": "isMagical", "unique": "isUnique"},
    "CONCEPT": {"abstract": "isAbstract"},
}
_ROLES = {
    **dict.fromkeys(("pc", "player", "playercharacter"), "PC"),
    **dict.fromkeys(("villain", "antagonist"), "ANTAGONIST"),
    **dict.fromkeys(("npc", "nonplayercharacter"), "NPC"),
}
_SPELT = {"poi": "point of interest", "starsystem": "star system", "magicitem": "magic item"}
_SPELT |= {"pointofinterest": _SPELT["poi"], "pointsofinterest": _SPELT["poi"], "noblehouse": "noble house"}


def typed_field(note: Note, field: Field) -> tuple[str, Any] | None:
    key, value, kind = field.key.removeprefix("is"), squashed(field.text), note.kind or ""
    if field.secret or (field.meaning and field.key != "type"):
        return None
    if key in _FLAGS.get(kind, {}) and value in YES | NO:
        return _FLAGS[kind][key], value in YES
    if kind == "CHARACTER" and key == "role" and value in (*_ROLES, "ally"):
        return "role", _ROLES.get(value, "ALLY")
    if kind == "FACTION" and key.endswith("scope") and value in ("local", "regional", "global"):
        return "scope", value.upper()
    of = field.key.removesuffix("type")
    is_own = of in ("sub", kind.lower(), *note.words) or (kind == "LOCATION" and is_place_word(of))
    is_particular = field.key == "type" and value not in note.words and value != kind.lower() and "/" not in field.text
    if kind in _TYPE_OF and field.key.endswith("type") and (is_own or is_particular) and len(field.text) <= 100:
        return _TYPE_OF[kind], field.text
    return None


def typed_fields(note: Note, fields: Sequence[Field]) -> dict[str, Any]:
    found: dict[str, Any] = {}
    if note.kind == "CHARACTER":
        found = next(({"role": role} for word, role in _ROLES.items() if word in note.words), {})
    elif note.kind and (word := next((word for word in note.words if not is_general(word)), None)):
        found = {_TYPE_OF[note.kind]: _SPELT.get(word, word)}
    return found | dict(reversed([pair for field in fields if (pair := typed_field(note, field))]))


def is_read(note: Note, field: Field) -> bool:
    if field.meaning == IGNORE:
        return False
    if field.secret or not note.kind:
        return field.secret
    return bool(field.meaning or field.key in DESCRIPTIONS or typed_field(note, field))


def property_passages(note: Note, fields: Sequence[Field]) -> tuple[list[Passage], list[tuple[Field, Cite]]]:
    """The first passage of a note about a thing opens with its name."""
    passages: list[Passage] = []
    cited = []
    for secret in (False, True):
        lines = [heading(note)] if note.kind and not secret else []
        for line, its in _lines([field for field in fields if field.secret == secret and is_read(note, field)]):
            if sum(map(len, lines)) > _USUAL:
                passages.append(Passage("\n".join(lines), _LOCATOR, is_prose=False, secret=secret))
                lines = []
            lines.append(line)
            cited += [(field, Cite(len(passages), line)) for field in its]
        if lines:
            passages.append(Passage("\n".join(lines), _LOCATOR, is_prose=False, secret=secret))
    return passages, cited


def heading(note: Note) -> str:
    return f"{note.name} ({note.treatment.lower()})"


def _lines(fields: Sequence[Field]) -> Iterator[tuple[str, list[Field]]]:
    """A line for each note that is named, so that its quotation outlasts a change to the rest of the list."""
    for (name, is_named), run in groupby(fields, lambda field: (field.name, field.is_link or bool(field.target))):
        its = list(run)
        for group in [[field] for field in its] if is_named else [its]:
            yield f"{name}: {', '.join(field.text for field in group)}"[:_LONGEST], group
