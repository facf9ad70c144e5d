"""A review's changes in brief: what each is about, whether it has a problem, and which others it needs."""

import json
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any

from cypher.statements import statement
from graph.access.viewer import ADMIN
from graph.canon.claims import ClaimKind
from graph.canon.entity_reads import entities_by_id
from graph.errors import Problem
from graph.gate.models import Change, ChangeStatus, Review
from graph.gate.review_reads import find_reviews
from graph.gate.staleness import stale_problems
from graph.ids import derived_id, is_entity_id
from graph.library.traits import EntityKind
from graph.store.database import Store
from graph.time.reads import view_now
from nlp.names import name_key

_OUTLINE = statement("queries/reviews/outline")
_SUBJECTS = ("entity", "subject", "into", "character")
_WORLD = "world"
_KINDS = frozenset(EntityKind)


@dataclass(frozen=True)
class Maker:
    """A change that mints an entity."""

    position: int
    entity: str
    name: str
    kind: str


@dataclass(frozen=True, slots=True)
class Entry:
    uid: str
    position: int
    status: str
    # An entity's id, a name that binds to none, or the world.
    group: str
    has_problems: bool
    stale: Problem | None
    needs: tuple[Maker, ...]


@dataclass
class Outline:
    entries: list[Entry] = field(default_factory=list)
    # By the ids of entities, and the names also of groups.
    makers: dict[str, Maker] = field(default_factory=dict)
    names: dict[str, str] = field(default_factory=dict)
    # By the key of a name or an alias that is given: the position of the change, and the entity's id.
    namings: dict[str, list[tuple[int, str]]] = field(default_factory=dict)


def outline_of(store: Store, review: Review, head: int, status: ChangeStatus) -> Outline:
    """For a keeper. It is shared, and must not be altered."""
    return _outline(store, review.uid, review.serial, head, status)


# Marking leaves the serial alone, so a keeper who works through a long review has it read only once.
@lru_cache(maxsize=12)
def _outline(store: Store, uid: str, serial: int, head: int, status: ChangeStatus) -> Outline:
    outline = Outline()
    (review,) = find_reviews(store, [(ADMIN, uid)])
    if review is None:
        return outline
    rows = [row["change"] for row in store.run(_OUTLINE, ask={"review": uid, "status": status})]
    judged = (Change(status=status, basis=row["basis"], touches=row["touches"]) for row in rows)
    for row, stale in zip(rows, stale_problems(store, [(review, each, head) for each in judged]), strict=True):
        given, pins, preview = (json.loads(row[name] or "null") or {} for name in ("input", "pins", "preview"))
        body = next(iter(given.values()), None) or {}
        outline.names |= preview.get("names", {})
        needs = tuple(outline.makers[each] for each in dict.fromkeys(pins.values()) if each in outline.makers)
        minted = derived_id("ent", row["uid"])
        for record in _records(preview):
            if record["uid"] == minted and status == ChangeStatus.OPEN:
                outline.makers[minted] = Maker(row["position"], minted, outline.names[minted], record["kind"])
        for before, after in preview.get("effects", ()):
            if not before and after.get("kind") == ClaimKind.NAME:
                outline.namings.setdefault(name_key(after["text"]), []).append((row["position"], after["subject"]))
        about = _subject(body, pins, preview)
        if "createEntity" in given and preview.get("problems"):
            about = outline.names[minted] = str(body.get("name"))
        group = _WORLD if about is None else about if is_entity_id(about) else f"name:{name_key(about)}"
        if about and group != about:
            outline.names.setdefault(group, about)
        entry = Entry(row["uid"], row["position"], status, group, "problems" in preview, stale, needs)
        outline.entries.append(entry)

    view = view_now(store, review.universe, head)
    unnamed = list({each.group for each in outline.entries if is_entity_id(each.group)} - outline.names.keys())
    found = entities_by_id(store, [(view, each) for each in unnamed])
    outline.names |= {each: entity.name for each, entity in zip(unnamed, found, strict=True) if entity}
    return outline


def _records(preview: Mapping[str, Any]) -> Iterator[Mapping[str, Any]]:
    return (after or before for before, after in preview.get("effects", ()))


def _subject(body: Mapping[str, Any], pins: Mapping[str, str], preview: Mapping[str, Any]) -> str | None:
    """The id of the entity that a change is most about or, failing that, its mention."""
    mentioned = next((name for name in _SUBJECTS if isinstance(body.get(name), str)), None)
    if pin := pins.get(mentioned or "name"):
        return pin
    for record in (*preview.get("ended", {}).values(), *_records(preview)):
        if about := record["uid"] if record.get("kind") in _KINDS else record.get("subject"):
            return str(about)
    return body[mentioned] if mentioned else pins.get("involves.0") or pins.get("parties.0")
