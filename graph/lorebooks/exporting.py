"""A view as one of SillyTavern's own lorebooks."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import regex

from graph.canon.claims import Axiom, Claim, ClaimKind, Context, Memory, Placement, State
from graph.canon.entity import Entity
from graph.canon.view import View
from graph.canon.wording import sentence
from graph.lorebooks.reads import all_entities, current_claims
from graph.store.database import Database
from nlp.activation import MOST_KEYS, Activation
from nlp.readers.tavern.native import native_entry

_KINDS = tuple(kind for kind in ClaimKind if kind is not ClaimKind.NAME)
# SillyTavern runs macros, some of which set its variables. Only these two are harmless in words that anyone wrote.
_MACRO = regex.compile(r"\{(?=\{(?!(?:user|char)\}\}))", regex.I)

_Entry = tuple[Activation, str]


def lorebook_of(database: Database, view: View) -> dict[str, Any]:
    """The contexts that have settings, as they are; then the entities; then what is about none of them."""
    entities = all_entities(database, view)
    names = {entity.uid: entity.name for entity in entities}
    entries: list[_Entry] = []
    about: dict[str | None, list[Claim]] = defaultdict(list)
    for claim in (each.claim for each in current_claims(database, view, _KINDS)):
        if isinstance(claim, Context) and claim.activation:
            entries.append((Activation.from_stored(claim.activation), str(claim.text)))
        elif not (isinstance(claim, Placement) and claim.object is None):
            for uid in _homes(claim):
                about[uid].append(claim)
    entries += [_of_entity(entity, about[entity.uid], names) for entity in entities]
    entries += _of_the_world(about[None], names)
    return {"entries": {str(uid): native_entry(uid, *entry) for uid, entry in enumerate(entries)}}


def _homes(claim: Claim) -> Sequence[str | None]:
    """A law holds whoever is mentioned, and a memory is only its holder's."""
    if isinstance(claim, Axiom) and claim.subject is None:
        return [None]
    return [claim.subject] if isinstance(claim, Memory) else claim.entities or [None]


def _of_entity(entity: Entity, claims: Sequence[Claim], names: Mapping[str, str]) -> _Entry:
    also = f", also called {', '.join(entity.aliases)}" if entity.aliases else ""
    lines = [f"{entity.name} ({entity.kind.lower()}){also}.", entity.record.description]
    lines += [_line(claim, names) for claim in claims]
    # Between slashes, a name would be run as a pattern.
    keys = [_inert(name.strip("/ ")) for name in (entity.name, *entity.aliases)][:MOST_KEYS]
    # Every entity names its neighbours, so with recursion one name would bring in the whole world.
    settings = {"title": entity.name, "keys": keys, "wholeWords": True, "preventRecursion": True}
    return Activation.model_validate(settings), _inert("\n".join(filter(None, lines)))


def _of_the_world(claims: Sequence[Claim], names: Mapping[str, str]) -> Iterator[_Entry]:
    if always := [_line(claim, names) for claim in claims if isinstance(claim, Axiom | State)]:
        settings = {"title": "The world", "constant": True, "preventRecursion": True}
        yield Activation.model_validate(settings), _inert("\n".join(always))
    for claim in claims:
        if not isinstance(claim, Axiom | State):
            # With no name to be found by, it can only be found by its meaning.
            title = " ".join(str(claim.text).split())[:60]
            yield Activation.model_validate({"title": title, "vectorized": True}), _inert(str(claim.text))


def _line(claim: Claim, names: Mapping[str, str]) -> str:
    said = sentence(claim, names.__getitem__)
    return f"{names[str(claim.subject)]} remembers: {said}" if isinstance(claim, Memory) else said


def _inert(text: str) -> str:
    """With no macro, and no decorator to open it."""
    return _MACRO.sub("{ ", regex.sub(r"\A@@", "@ @", text))
