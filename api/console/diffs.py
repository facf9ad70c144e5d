"""An effect as the lines of a diff, with the words that differ picked out."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher
from typing import Any

from markupsafe import Markup, escape

from api.console.wording import words

Json = Mapping[str, Any]

_MEASURES = ("weight", "importance", "valence", "certainty", "domain")
# Comparing takes time as the square of the length.
_MOST_WORDS = 1_500


@dataclass(frozen=True)
class Line:
    side: str
    value: Json
    text: Markup
    notes: list[Markup]


def without_echoes(effects: Sequence[Json]) -> list[Json]:
    """An entity that comes or goes has its name in its own line. The claim of that name adds only that it is secret."""
    entities = {
        (value["id"], f"The name is {value['name']}.")
        for each in effects
        if (value := _lone(each)) and "entityKind" in value
    }

    def is_echo(value: Json | None) -> bool:
        if not value or value.get("claimKind") != "NAME" or value["visibility"] == "SECRET" or value["validFrom"]:
            return False
        return (value["subject"]["id"], value["text"]) in entities

    return [each for each in effects if not is_echo(_lone(each))]


def _lone(effect: Json) -> Json | None:
    return None if effect["before"] and effect["after"] else effect["before"] or effect["after"]


def diff_lines(effect: Json) -> list[Line]:
    """`side` is "added", "removed" or "past"."""
    before, after = effect["before"], effect["after"]
    is_amended = effect["kind"] == "AMENDED"
    sides = (("past" if effect["kind"] == "SUPERSEDED" else "removed", before, after), ("added", after, before))
    return [
        Line(side, value, _against(_text(value), other and _text(other)), _notes(value, other if is_amended else None))
        for side, value, other in sides
        if value
    ]


def _text(value: Json) -> str:
    whose = f"{value['subject']['name']} remembers: " if value.get("claimKind") == "MEMORY" else ""
    return whose + str(value["text"])


def _against(text: str, other: str | None) -> Markup:
    mine, theirs = (re.findall(r"\w+|\W", each or "") for each in (text, other))
    if not other or max(len(mine), len(theirs)) > _MOST_WORDS:
        return escape(text)
    spans = SequenceMatcher(None, mine, theirs, autojunk=False).get_opcodes()
    pieces = (("".join(mine[start:end]), tag == "equal") for tag, start, end, _, _ in spans if end > start)
    return Markup().join(piece if is_same else Markup("<b>{}</b>").format(piece) for piece, is_same in pieces)


def _notes(value: Json, other: Json | None) -> list[Markup]:
    """All of a record's details or, of one that was amended, those that changed."""
    mine = _details(value)
    if other is None:
        return [escape(each) for name, each in mine.items() if name not in ("about", "confidence") and each != "public"]
    theirs = _details(other)
    return [_against(each, theirs.get(name)) for name, each in mine.items() if each != theirs.get(name)]


def _details(value: Json) -> dict[str, str]:
    knowers = ", ".join(each["name"] for each in value.get("knownTo", ()))
    is_secret, start = value.get("visibility") == "SECRET", value.get("validFrom") or value.get("at")
    measures = {name: value.get(name) for name in (*_MEASURES, "confidence")} | value.get("fields", {})
    details = {
        "description": value.get("description"),
        "about": value.get("subject") and f"about {value['subject']['name']}",
        "from": start and f"{'on' if value.get('claimKind') == 'EVENT' else 'from'} {start}",
        "until": value.get("validUntil") and f"until {value['validUntil']}",
        "audience": f"secret, known to {knowers}" if is_secret and knowers else value.get("visibility", "").lower(),
        "told": value.get("knownSince") and f"revealed to {', '.join(value['knownSince'])}",
        "terms": value.get("terms"),
        "reason": value.get("retconReason") and f"reason: {value['retconReason']}",
        **{name: _measure(name, each) for name, each in measures.items() if each is not None},
    }
    return {name: each for name, each in details.items() if each}


def _measure(name: str, value: object) -> str:
    label = words(name).removeprefix("is ")
    if isinstance(value, bool):
        return label if value else f"not {label}"
    return f"{label} {value:g}" if isinstance(value, float) else f"{label}: {value}"
