"""The mentions in a change: the names of those that are ids, and what one that did not bind may mean."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from graph.canon.entity_reads import entities_by_id
from graph.canon.mentions import Mention, resolutions_with_suggestions
from graph.canon.view import View
from graph.errors import ErrorCode, Problem
from graph.gate.outlines import Entry
from graph.gate.queues import Queue
from graph.ids import is_entity_id
from graph.library.traits import EntityKind
from graph.store.database import Store
from nlp.names import name_key

_UNBOUND = (ErrorCode.AMBIGUOUS_ENTITY, ErrorCode.UNKNOWN_ENTITY, ErrorCode.KIND_MISMATCH)
_CHARACTERS = {"knownTo", "to", "characters", "character", "leader"}
_MOST_CANDIDATES = 20


@dataclass(frozen=True)
class Candidate:
    uid: str
    name: str
    kind: str


@dataclass(frozen=True)
class Doubt:
    path: tuple[str, ...]
    mention: str
    kind: str | None
    candidates: list[Candidate]


def ids_in(value: object) -> Iterator[str]:
    if isinstance(value, str) and is_entity_id(value):
        yield value
    elif isinstance(value, Mapping | list):
        for each in value.values() if isinstance(value, Mapping) else value:
            yield from ids_in(each)


def doubt_of(
    store: Store, view: View, queue: Queue, entry: Entry, given: Any, problems: Sequence[Problem]
) -> Doubt | None:
    path = next((each.field for each in problems if each.code in _UNBOUND), ())
    mention = _at(given, path)
    if not isinstance(mention, str) or is_entity_id(mention) or path[-1] in ("archetype", "card", "kind"):
        return None
    kind = EntityKind.CHARACTER if _CHARACTERS & set(path) else None
    kind = _at(given, (*path[:-1], "kind")) if path[-2:] == ("createEntity", "name") else kind
    (found,) = resolutions_with_suggestions(store, [Mention(view, mention, kind, queue.review.scene)])
    candidates = [Candidate(each.uid, each.name, each.kind) for each in (found.entity, *found.candidates) if each]
    named = [uid for position, uid in queue.open.namings.get(name_key(mention), ()) if position < entry.position]
    minted = filter(None, map(queue.open.makers.get, named))
    candidates += [Candidate(each.entity, each.name, each.kind) for each in minted]
    aliased = filter(None, entities_by_id(store, [(view, uid) for uid in named if uid not in queue.open.makers]))
    candidates += [Candidate(each.uid, each.name, each.kind) for each in aliased]
    fitting = [each for each in dict.fromkeys(candidates) if kind in (None, each.kind)]
    return Doubt(path, mention, kind, fitting[:_MOST_CANDIDATES])


def _at(value: Any, path: Sequence[str]) -> Any:
    for step in path:
        within = dict(enumerate(value)) if isinstance(value, list) else value
        value = within.get(int(step) if step.isdigit() else step) if isinstance(within, Mapping) else None
    return value
