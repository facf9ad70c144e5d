"""createEntity: mint an entity, or bind to the one that has the name."""

from dataclasses import replace
from typing import Any

from graph.canon.audience import EVERYONE, Audience
from graph.canon.claims import Context, Name, Relationship
from graph.canon.entity import Entity
from graph.canon.records import Record
from graph.canon.resolver import Reason, choose, mints_a_stub, why_unbound
from graph.errors import ErrorCode, RefusedError, quoted, refusal
from graph.gate.changes import CreateEntity
from graph.gate.details import Details, Visibility
from graph.gate.rules.naming import check_name, current, give_alias
from graph.gate.rules.repeating import say
from graph.gate.rules.saying import placement
from graph.gate.step import NO_DETAILS, Step
from graph.library.archetypes import find_archetypes
from graph.library.cards import find_cards
from graph.library.models import Archetype
from graph.library.traits import EntityKind, a_kind, traits_given, traits_of
from nlp.names import name_key


def create(step: Step, change: CreateEntity) -> str:
    existing = None if change.distinct else _existing(step, change)
    if existing is None:
        check_name(change.name, "name")
        if mints_a_stub(change.kind, step.desk.scene):
            change = _stub(step, change)
    for at, alias in enumerate(change.aliases or ()):
        check_name(alias, "aliases", at)
    parent = step.entity(change.parent, "parent") if change.parent else None
    values = _values(step, change)

    if existing:
        uid = step.desk.bound_instead[step.entity_id()] = existing.uid
        if uid not in step.draft.minted:  # Or else this mints it, should the change that does be rejected.
            step.pin(existing, "name")
        audience = step.audience(change.details)
        _complete(step, existing, change, values, audience)
    else:
        uid = mint(step, change.kind, values)
        # The name comes first, so that a character can be among those who know of them.
        name = step.open(Name(subject=uid, text=change.name), EVERYONE, change.details)
        if (audience := step.audience(change.details)).secret:
            step.draft.put(name.but(**audience.properties()))
    for alias in change.aliases or ():
        give_alias(step, uid, alias, audience, change.details)
    if parent:
        say(step, placement(step, current(step, uid), parent, "parent"), audience, change.details)
    _tie(step, change, uid, audience)

    where = f" in {parent.name}" if parent else ""
    verb = f"Add to the {change.kind.lower()}" if existing else f"New {change.kind.lower()}:"
    return f"{verb} {step.draft.name_of(uid)}{where}{step.secrecy(audience)}"


def mint(step: Step, kind: str, values: dict[str, Any]) -> str:
    uid = step.entity_id()
    step.draft.minted.add(uid)
    step.draft.put(Record.CLASSES[kind](uid=uid, **values))
    step.desk.introduce(uid)
    return uid


def archetype_for(step: Step, ref: str, kind: str) -> Archetype:
    if ref not in step.desk.archetypes and step.draft.view.sees_all:
        (step.desk.archetypes[ref],) = find_archetypes(step.draft.database, [ref])
    archetype = step.desk.archetypes.get(ref)
    if archetype is None:
        raise refusal(ErrorCode.NOT_FOUND, f"No archetype is called {quoted(ref)}.", "archetype")
    if archetype.kind != kind:
        message = f"The archetype {quoted(archetype.name)} is for {a_kind(archetype.kind)}, not {a_kind(kind)}."
        raise refusal(ErrorCode.KIND_MISMATCH, message, "archetype")
    return archetype


def card_for(step: Step, uid: str, kind: str) -> str:
    if kind != EntityKind.CHARACTER:
        raise refusal(ErrorCode.KIND_MISMATCH, f"Only a character has a card, not {a_kind(kind)}.", "card")
    if not (step.draft.view.sees_all and find_cards(step.draft.database, [uid])[0]):
        raise refusal(ErrorCode.NOT_FOUND, f"No card has the id {quoted(uid)}.", "card")
    return uid


def fields_are_not_secret(entity: Entity) -> RefusedError:
    message = f"Whoever sees {entity.name} sees its name, description and fields. Put the secret in a claim."
    return refusal(ErrorCode.INVALID, message, "details")


def absorb(step: Step, entity: Entity, values: dict[str, Any], audience: Audience, details: Details | None) -> None:
    """Fill what an entity lacks, and overwrite nothing.

    Its fields are as visible as it is, so they only take what is meant for at least that audience.
    A description that they cannot take is kept as context.
    """
    record = entity.record
    gaps = {name: value for name, value in values.items() if value is not None and getattr(record, name) is None}
    if not audience.covers(entity.audience):
        gaps = {name: value for name, value in gaps.items() if name == "card"}  # Only keepers see it.
    if gaps:
        step.draft.put(record := record.but(**gaps))
    if values.get("description") not in (None, record.description):
        say(step, Context(subject=entity.uid, text=values["description"]), audience, details)


def _existing(step: Step, change: CreateEntity) -> Entity | None:
    resolution = step.resolution(change.name, "name", kind=change.kind)
    if resolution.reason in (Reason.NEW, Reason.MALFORMED, Reason.VOICE):
        return None
    details = change.details or NO_DETAILS
    matches = [resolution.entity] if resolution.entity else resolution.candidates
    if matches and (details.visibility is Visibility.PUBLIC or (details.visibility, details.known_to) == (None, None)):
        # Binding a public name to a secret one would give the secret away.
        key = name_key(change.name)
        now = step.draft.clock.instant
        public = [
            each for each in matches if not all(name.audience_at(now).secret for name in each.called(key) or each.names)
        ]
        if not public:
            message = f"{quoted(change.name)} is a secret name of {matches[0].uid}. Reveal it, or set distinct."
            raise refusal(ErrorCode.CONFLICT, message, "name")
        resolution = choose(public, change.kind)
    if resolution.entity is None:
        problem = why_unbound(change.name, resolution, change.kind)
        if resolution.reason is Reason.KIND_MISMATCH:
            problem = replace(problem, message=f"{problem.message} Set distinct to make a namesake.")
        raise RefusedError([problem.under("name")])
    return resolution.entity


def _stub(step: Step, change: CreateEntity) -> CreateEntity:
    """All that narration may say of someone or somewhere new: the name, and a known place that holds a place."""
    held = change.kind is EntityKind.LOCATION and change.parent
    known = held and step.resolution(str(change.parent), "parent", kind=EntityKind.LOCATION).entity
    bare = dict.fromkeys(("aliases", "description", "fields", "archetype", "card"))
    return change.model_copy(update=bare | {"parent": change.parent if known else None})


def _values(step: Step, change: CreateEntity) -> dict[str, Any]:
    values: dict[str, Any] = {}
    if change.archetype:
        archetype = archetype_for(step, change.archetype, change.kind)
        values = traits_of(archetype) | {"archetype": archetype.uid, "description": archetype.description}
    if change.card:
        values["card"] = card_for(step, change.card, change.kind)
    values |= traits_given(change.kind, change.fields)
    if change.description:
        values["description"] = change.description
    return values


def _complete(step: Step, entity: Entity, change: CreateEntity, values: dict[str, Any], audience: Audience) -> None:
    if change.fields and not audience.covers(entity.audience):
        raise fields_are_not_secret(entity)
    if entity.called(name_key(change.name)):
        give_alias(step, entity.uid, change.name, audience, change.details)
    absorb(step, current(step, entity.uid), values, audience, change.details)


def _tie(step: Step, change: CreateEntity, uid: str, audience: Audience) -> None:
    for field, kind, types in (
        ("leader", EntityKind.FACTION, ("LEADS", "MEMBER_OF")),
        ("owner", EntityKind.ITEM, ("OWNS",)),
    ):
        if mention := getattr(change, field):
            if change.kind is not kind:
                raise refusal(ErrorCode.KIND_MISMATCH, f"Only {a_kind(kind)} has {a_kind(field.upper())}.", field)
            holder = step.entity(mention, field, kind=EntityKind.CHARACTER if field == "leader" else None)
            if holder.uid == uid:
                raise refusal(ErrorCode.INVALID, f"{holder.name} cannot be its own {field}.", field)
            for spelt in types:
                say(step, Relationship(subject=holder.uid, type=spelt, object=uid), audience, change.details)
