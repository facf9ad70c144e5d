"""Changes that put an entity right: its fields, its kind, or that it exists at all."""

from typing import Any

from graph.canon.audience import told, told_both
from graph.canon.claims import Claim, Memory, Placement
from graph.canon.records import Record, Told
from graph.errors import ErrorCode, listed, quoted, refusal
from graph.gate.changes import ChangeKind, EditEntity, RetireEntity
from graph.gate.lookups import By
from graph.gate.rules.creating import archetype_for, card_for, fields_are_not_secret
from graph.gate.rules.fitting import fit_entity
from graph.gate.rules.naming import aliases_called, check_name, current, give_alias, respell
from graph.gate.step import Step
from graph.library.traits import EntityKind, a_kind, traits_given
from graph.time.plans import Plan, PresenceSchedule


def edit(step: Step, change: EditEntity) -> str:
    entity = step.entity(change.entity, "entity")
    values: dict[str, Any] = dict(traits_given(entity.kind, change.fields))
    if "description" in change.model_fields_set:
        values["description"] = change.description or None
    if "archetype" in change.model_fields_set:
        values["archetype"] = archetype_for(step, change.archetype, entity.kind).uid if change.archetype else None
    if "card" in change.model_fields_set:
        values["card"] = card_for(step, change.card, entity.kind) if change.card else None
    known_to = entity.audience_at(step.draft.clock.instant)
    audience = step.audience(change.details, known_to)
    if (values or change.name) and not audience.covers(known_to):
        raise fields_are_not_secret(entity)
    if values:
        step.touches.add(f"record:{entity.uid}")
        step.draft.put(entity.record.but(**values))
    if change.name:
        # The name that the proposer knows it by, which need not be the keeper's.
        name = next((each for each in entity.names if each.uid == step.proposal.pins.get("respelt")), entity.names[0])
        step.pins["respelt"] = name.uid
        respell(step, name, change.name, "name")
    for at, alias in enumerate(change.remove_aliases or ()):
        for name in aliases_called(current(step, entity.uid), alias, "removeAliases", at):
            step.draft.close(name.uid)
    for at, alias in enumerate(change.add_aliases or ()):
        check_name(alias, "addAliases", at)
        give_alias(step, entity.uid, alias, audience, change.details)
    edits = [f"respell as {quoted(change.name)}"] if change.name else []
    edits += [_setting(name, value) for name, value in values.items()]
    for verb, aliases in (("remove", change.remove_aliases), ("add", change.add_aliases)):
        if aliases:
            secrecy = step.secrecy(audience) if verb == "add" else ""
            edits.append(f"{verb} the alias{'es' * (len(aliases) > 1)} {listed(map(quoted, aliases))}{secrecy}")
    return f"Edit {entity.name}: {'; '.join(edits) or 'no change'}"


def _setting(name: str, value: object) -> str:
    field = name.replace("_", " ")
    if value is None:
        return f"clear the {field}"
    if isinstance(value, bool):
        return field if value else field.replace("is ", "is not ", 1)
    return f"set the {field}" if name in ("card", "archetype") else f"set the {field} to {quoted(str(value), 160)}"


def change_kind(step: Step, change: ChangeKind) -> str:
    entity = step.entity(change.entity, "entity")
    values = traits_given(change.kind, change.fields)
    if entity.kind == change.kind:
        step.draft.put(entity.record.but(**values))
    else:
        if entity.kind == EntityKind.CHARACTER and (
            known := knowledge_of(step.draft.find(Told, By.REFERENCE, entity.uid), entity.uid)
        ):
            message = f"Only a character can hold memories and secrets, and {entity.name} holds {len(known):,}."
            raise refusal(ErrorCode.CONFLICT, message, "kind")
        step.draft.put(Record.CLASSES[change.kind](uid=entity.uid, description=entity.record.description, **values))
        fit_entity(step, entity.uid)
    return f"{entity.name} is {a_kind(change.kind)}"


def knowledge_of(records: list[Told], uid: str) -> list[Told]:
    """Those of the records that only a character could hold."""
    return [
        record
        for record in records
        if not getattr(record, "retconned", False)
        and (uid in record.known_to or (isinstance(record, Memory) and record.subject == uid))
    ]


def retire(step: Step, change: RetireEntity) -> str:
    """Take an entity out of canon, with every claim that refers to it."""
    draft, entity = step.draft, step.entity(change.entity, "entity")
    claims = [claim for claim in draft.find(Claim, By.REFERENCE, entity.uid) if entity.uid in claim.entities]
    step.touches.add(f"about:{entity.uid}")
    introductions = [revelation for name in entity.names for revelation in name.revelations]
    for claim in claims:
        if isinstance(claim, Placement) and claim.subject != entity.uid and not claim.retconned:
            # Were it closed, whoever had seen the move would find the thing back where it was before.
            draft.put(claim.but(object=None, **told(told_both(claim.revelations, introductions))))
        else:
            draft.close(claim.uid)
    for plan in draft.find(Plan, By.REFERENCE, entity.uid):
        if isinstance(plan, PresenceSchedule) and entity.uid in plan.entities:
            draft.close(plan.uid)
        elif entity.uid in plan.entities:
            others = [uid for uid in plan.entities if uid != entity.uid]
            draft.put(plan.but(entities=others, **told(told_both(plan.revelations, introductions))))
    draft.put(entity.record.but(retired_because=change.reason))
    return f"Retire {entity.name}, with {len(claims):,} claim{'s' * (len(claims) != 1)}: {change.reason}"
