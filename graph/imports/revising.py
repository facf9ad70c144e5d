"""Gives an entity what it lacks, and follows a file in what that file had given it. What a person wrote stays."""

from collections.abc import Mapping
from typing import Any

from graph.canon.entity import Entity
from graph.ids import digest
from graph.imports.directory import Directory
from graph.imports.findings import Turn
from graph.imports.origins import Origin
from graph.store.database import Row
from nlp.names import name_key
from nlp.readers.values import Thing

# For an entity's name, kind, description, card and each field, digests of the values that a file has given it.
Gifts = dict[str, list[str]]


def gifts_of(thing: Thing, card: str | None) -> Gifts:
    return {name: [digest(value)] for name, value in _said(thing, card).items() if value is not None}


def revise(directory: Directory, origin: Origin, thing: Thing, entity: Entity, gave: Gifts, card: str | None) -> Gifts:
    """Gives what to remember. The entity keeps an older gift for as long as the change to a newer one is undecided."""
    stored = {name.replace("_", ""): value for name, value in vars(entity.record).items()}
    stored |= {"name": entity.name, "kind": str(entity.kind)}
    has = {name: stored.get(name.lower()) for name in {*gave, *_said(thing, card)}}
    ours = {name for name, its in gave.items() if digest(has[name]) in its}
    said = dict.fromkeys(ours - {"kind"}) | _said(thing, card)
    news = {name: it for name, it in said.items() if it != has[name] and (name in ours or has[name] is None)}
    _propose(directory, origin, thing, entity, news)
    gifts = gifts_of(thing, card)
    return gifts | {name: sorted({*gifts.get(name, ()), digest(has[name])}) for name in ours}


def _said(thing: Thing, card: str | None) -> dict[str, Any]:
    kind = {} if thing.is_kind_a_guess else {"kind": thing.kind}
    return {**thing.fields, **kind, "name": thing.name, "description": thing.description, "card": card}


def _propose(directory: Directory, origin: Origin, thing: Thing, entity: Entity, news: Mapping[str, Any]) -> None:
    def propose(action: str, body: Row, details: Row | None) -> None:
        grounds = {"details": details} if details else {"evidence": [origin.evidence]}
        change = {action: {"entity": entity.uid} | body | grounds}
        directory.findings.add(origin, Turn.NAME, change, digest(action, entity.uid, body))

    if "name" in news:
        is_shared = any(each.uid != entity.uid for each in directory.draft.named(name_key(thing.name)))
        details = origin.details()
        if entity.audience.secret and not origin.is_secret:
            # A public name would show an entity that a keeper has concealed.
            details |= {"visibility": "SECRET", "knownTo": sorted(entity.audience.characters)}
        propose("renameEntity", {"name": thing.name} | ({"distinct": True} if is_shared else {}), details)
    if origin.is_secret and not (entity.audience.secret and {*origin.known_to} >= entity.audience.characters):
        return  # Whoever sees an entity sees its kind, description and fields.
    if "kind" in news:
        propose("changeKind", {"kind": thing.kind} | ({"fields": dict(thing.fields)} if thing.fields else {}), None)
    edits: list[Row] = [{"card": news["card"]}] if news.get("card") and entity.kind == "CHARACTER" else []
    edits += [{"description": news["description"]}] if "description" in news else []
    if entity.kind == thing.kind:
        fields = news.keys() - {"name", "kind", "description", "card"}
        edits += [{"fields": {name: news[name]}} for name in sorted(fields)]
    for edit in edits:
        propose("editEntity", edit, origin.details(thing.confidence))
