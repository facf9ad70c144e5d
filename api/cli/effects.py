"""Effects, evidence and audiences in words."""

import re
from collections.abc import Iterable

from api.cli.client import Json
from api.cli.output import paragraph
from api.typed_fields import FIELDS

EVIDENCE = "evidence { quote passage { id locator source { id title } } turn { id locator scene { id title } } }"
_VALUE = f"""id text
    ... on ToldValue {{ visibility knownTo {{ id name }} knownSince }}
    ... on ClaimValue {{ claimKind: kind subject {{ id name }} confidence retconReason validFrom validUntil }}
    ... on EndingValue {{ at }}
    ... on EntityValue {{ description fields {{ {FIELDS} }} }}
    ... on RelationshipValue {{ weight }}
    ... on SentenceValue {{ importance valence certainty domain terms }}"""
EFFECT = f"kind before {{ {_VALUE} }} after {{ {_VALUE} }}"

_MEASURES = ("weight", "importance", "valence", "certainty", "domain")
_LEADS = {
    "ADDED": ("", "+ "),
    "REMOVED": ("- ", ""),
    "AMENDED": ("~ was: ", "  now: "),
    "SUPERSEDED": ("> past: ", "  now:  "),
}


def label(field: str) -> str:
    """`isMagical` as "magical", `techLevel` as "tech level"."""
    return re.sub(r"[A-Z]", lambda capital: f" {capital[0].lower()}", field).removeprefix("is ")


def spelt(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return f"{value:g}" if isinstance(value, float) else str(value)


def names(entities: Iterable[Json]) -> str:
    return ", ".join(each["name"] for each in entities)


def audience(record: Json) -> str:
    if record.get("visibility") != "SECRET":
        return ""
    return f"secret, known to {names(record['knownTo'])}" if record.get("knownTo") else "secret"


def _dates(record: Json) -> str:
    is_event = "EVENT" in (record.get("kind"), record.get("claimKind")) and not record.get("validUntil")
    leads = {"validFrom": "" if is_event else "from ", "validUntil": "until ", "at": "from "}
    return " ".join(lead + record[name] for name, lead in leads.items() if record.get(name))


def _revelations(record: Json) -> str:
    """A claim has them as objects, and the record of one in words."""
    dated = (each for each in record.get("revelations", ()) if each["at"])
    told = record.get("knownSince") or [
        f"{each['to']['name'] if each['to'] else 'everyone'} from {each['at']}" for each in dated
    ]
    return f"revealed to {', '.join(told)}" if told else ""


def noted(record: Json, *more: str) -> str:
    """A claim or a value: its text, then its dates, audience and measures in brackets."""
    notes = list(filter(None, [_dates(record), audience(record), _revelations(record), record.get("terms")]))
    notes += [f"{name} {spelt(record[name])}" for name in _MEASURES if record.get(name) is not None]
    if record.get("retconReason"):
        notes.append(f"reason: {record['retconReason']}")
    notes += more
    return f"{record['text']}  [{'; '.join(notes)}]" if notes else str(record["text"])


def show_effect(effect: Json, indent: int = 0) -> None:
    before, after = effect["before"], effect["after"]
    sides = ((before, after, "red"), (after, before, "green"))
    for (value, other, colour), lead in zip(sides, _LEADS[effect["kind"]], strict=True):
        if value:
            whose = f"{value['subject']['name']} remembers: " if value.get("claimKind") == "MEMORY" else ""
            notes = _differing(value, other) if effect["kind"] == "AMENDED" else _spelt_out(_traits(value))
            paragraph(whose + noted(value, *notes), indent, colour, lead)


def _traits(value: Json) -> Json:
    traits = {"description": value.get("description"), **value.get("fields", {})}
    return {name: each for name, each in traits.items() if each is not None}


def _spelt_out(details: Json) -> list[str]:
    return [f"{label(name)}: {'none' if each is None else spelt(each)}" for name, each in details.items()]


def _differing(value: Json, other: Json) -> list[str]:
    """What an amendment changed that its text does not show."""

    def details(each: Json) -> Json:
        about = (each.get("subject") or {}).get("name") if value["text"] == other["text"] else None
        return {"about": about, "confidence": each.get("confidence"), **_traits(each)}

    mine, theirs = details(value), details(other)
    changed = {name: mine.get(name) for name in sorted({*mine, *theirs}) if mine.get(name) != theirs.get(name)}
    is_public_alone = (value.get("visibility"), other.get("visibility")) == ("PUBLIC", "SECRET")
    return ["public"] * is_public_alone + _spelt_out(changed)


def place_of(passage: Json) -> str:
    title, locator = passage["source"]["title"], passage["locator"]
    return str(locator) if locator.startswith(title) else f"{title}, {locator}"


def show_evidence(evidence: Iterable[Json], indent: int) -> None:
    for each in evidence:
        where = f" ({place_of(each['passage'])})" if each["passage"] else ""
        if scene := each["turn"] and each["turn"]["scene"]:
            where = f" ({scene['title']}, {each['turn']['locator']})"
        paragraph(f"“{each['quote']}”{where}", indent, "dim")
