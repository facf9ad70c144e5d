"""The one character that a persona is in a universe.

The gate commits in a transaction of its own, so a tie is made in steps: under the lock, either tie the persona to a
fitting character or name the change that would make one; commit that if the head has not moved; look again. A racing
process, or the next call after a crash, finds the new character by its name and makes no second one.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

from cypher.statements import statement
from graph.access.viewer import Viewer
from graph.canon.entity import Entity
from graph.canon.entity_reads import entities_by_id, entities_by_name
from graph.canon.mentions import bind
from graph.canon.view import View
from graph.errors import ErrorCode, RefusedError, listed, quoted, refusal
from graph.gate.committing import write_canon
from graph.library.models import Persona
from graph.library.personas import require_persona, set_library_default
from graph.library.traits import CharacterRole, EntityKind, traits_of
from graph.personas.models import PersonaPart
from graph.personas.reads import Part, defaults_in, parts_in
from graph.store.database import Database, Store, Transaction
from graph.time.reads import view_now
from graph.universes.lock import under_lock
from graph.universes.models import Universe
from graph.universes.universes import require_universe
from nlp.names import name_key

_TIE = statement("queries/personas/tie")
_PREFER = statement("queries/personas/prefer")
_MOST_STEPS = 20
_PLAYED = {"role": CharacterRole.PC.value}


@dataclass(frozen=True)
class _Needed:
    change: dict[str, Any]
    head: int


def part_of(store: Store, viewer: Viewer, universe: str, persona: Persona) -> str:
    """The character's id. It is committed if the universe has none."""
    viewer.must_keep("give a persona its part")
    found = require_universe(store, viewer, universe)
    (parts,) = parts_in(store, [view_now(store, found.uid, found.head)])
    return _own(parts, persona) or _settle(store, viewer, found.uid, persona, None)


def cast_persona(store: Store, viewer: Viewer, universe: str, ref: str, character: str | None) -> tuple[View, Part]:
    """With a `character`, that one takes the part from any other, who stays as they are."""
    viewer.must_keep("give a persona its part")
    found, persona = require_universe(store, viewer, universe), require_persona(store, ref)
    view = view_now(store, found.uid, found.head)
    chosen = None if character is None else bind(store, view, [character], EntityKind.CHARACTER, "character")[0].uid
    _settle(store, viewer, found.uid, persona, chosen)
    view = view_now(store, found.uid, require_universe(store, viewer, found.uid).head)
    for part in parts_in(store, [view])[0]:
        if part.persona.uid == persona.uid:
            return view, part
    raise refusal(ErrorCode.NOT_FOUND, f"The persona {quoted(persona.name)} was deleted.", "persona")


def default_persona(database: Database, universe: str) -> Persona | None:
    """The default of the universe with this id, or else the library's."""
    return defaults_in(database, [universe])[0]


def set_default(store: Store, viewer: Viewer, universe: str | None, ref: str | None) -> Persona | None:
    """Of a universe, or else of the library. No `ref` clears it. Gives the default that then applies."""
    if universe is None:
        return set_library_default(store, viewer, ref)
    viewer.must_keep("set a universe's default persona")
    uid = require_universe(store, viewer, universe).uid
    persona = None if ref is None else require_persona(store, ref)
    if persona:
        part_of(store, viewer, uid, persona)
    under_lock(store, uid, lambda work, _: work.run(_PREFER, universe=uid, persona=persona and persona.uid))
    return default_persona(store, uid)


def profiles_of(database: Database, view: View, characters: Sequence[str]) -> dict[str, str]:
    """By the ids as given. A character who is no persona's part, or whom the view lacks, has none."""
    (parts,) = parts_in(database, [view]) if characters else ([],)
    # Where a merge has left two personas one character, the survivor's own comes last and wins.
    parts.sort(key=lambda part: bool(part.character and part.character.uid == part.tie.entity))
    profiles = {part.character.uid: text for part in parts if part.character and (text := part.persona.description)}
    if not profiles:
        return {}
    now = zip(characters, entities_by_id(database, [(view, uid) for uid in characters]), strict=True)
    return {uid: profiles[entity.uid] for uid, entity in now if entity and entity.uid in profiles}


def _own(parts: Sequence[Part], persona: Persona) -> str | None:
    return next((part.character.uid for part in parts if part.character and part.persona.uid == persona.uid), None)


def _settle(store: Store, viewer: Viewer, universe: str, persona: Persona, chosen: str | None) -> str:
    with store.queue(universe):
        for _ in range(_MOST_STEPS):
            step = under_lock(store, universe, partial(_tie, persona.uid, chosen))
            if isinstance(step, str):
                return step
            try:
                message = f"Give the persona {persona.name} its part"[:200]
                write_canon(store, viewer, universe, message, [step.change], expected_head=step.head)
            except RefusedError as error:
                if error.problems[0].code is not ErrorCode.STALE:
                    raise
    raise refusal(ErrorCode.STALE, "The universe kept changing while the persona was given its part. Try again.")


def _tie(uid: str, chosen: str | None, transaction: Transaction, universe: Universe) -> str | _Needed:
    persona, view = require_persona(transaction, uid), view_now(transaction, universe.uid, universe.head)
    (parts,) = parts_in(transaction, [view])
    if (own := _own(parts, persona)) and chosen in (None, own):
        return own
    if chosen:
        character: Entity | None = bind(transaction, view, [chosen], EntityKind.CHARACTER, "character")[0]
    else:
        character = _public_namesake(transaction, view, persona)
    if character is None:
        # `distinct`, or else a secret namesake would refuse it.
        new = {"kind": EntityKind.CHARACTER.value, "name": persona.name, "fields": _PLAYED, "distinct": True}
        return _Needed({"createEntity": new | {"details": {"visibility": "PUBLIC"}}}, view.head)
    for part in parts:
        if part.character and part.character.uid == character.uid and part.persona.uid != persona.uid:
            message = (
                f"{character.name} is the part of the persona {quoted(part.persona.name)}. Name another character."
            )
            raise refusal(ErrorCode.CONFLICT, message, "character" if chosen else "persona")
    if traits_of(character.record).get("role") != CharacterRole.PC:
        return _Needed({"editEntity": {"entity": character.uid, "fields": _PLAYED}}, view.head)
    transaction.run(_TIE, part=PersonaPart(universe=universe.uid, persona=persona.uid, entity=character.uid).to_row())
    return character.uid


def _public_namesake(database: Database, view: View, persona: Persona) -> Entity | None:
    (named,) = entities_by_name(database, [(view.common_to(()), name_key(persona.name))])
    characters = [each for each in named if each.kind == EntityKind.CHARACTER]
    if characters[1:]:
        ids = listed(each.uid for each in characters)
        message = f"Several characters are called {quoted(persona.name)}: {ids}. Name the one that is the part."
        raise refusal(ErrorCode.AMBIGUOUS_ENTITY, message, "persona")
    return characters[0] if characters else None
