"""Changes that make one claim: a move, a relationship, a state, or a sentence."""

from collections.abc import Callable
from typing import Any

from graph.canon.audience import EVERYONE, NOBODY, Audience
from graph.canon.claims import Axiom, Claim, Context, Memory, Placement, Relationship, State, Worded
from graph.canon.entity import Entity
from graph.canon.records import Authority, Record
from graph.canon.resolver import Channel
from graph.canon.vocabulary import MOVE, is_reserved, relationship_type, state_key
from graph.errors import ErrorCode, listed, quoted, refusal
from graph.gate.changes import AddClaim, Measures, MoveEntity, Relate, SetState
from graph.gate.details import Detailed
from graph.gate.rules import valuing
from graph.gate.rules.repeating import say
from graph.gate.rules.structuring import settlement, structures
from graph.gate.step import Step
from graph.library.traits import EntityKind, a_kind

_MEASURES = {"importance": Memory, "valence": Memory, "certainty": Memory, "domain": Axiom}


def placement(step: Step, entity: Entity, parent: Entity | None, field: str) -> Placement:
    # "He is in the street" read as an item is a slip of extraction. A keeper may put a djinn in a lamp.
    from_prose = step.desk.scene.channel is not Channel.EXACT
    if from_prose and parent and (entity.kind, parent.kind) == (EntityKind.CHARACTER, EntityKind.ITEM):
        message = f"{quoted(parent.name)} is an item, and prose cannot put a character inside one."
        raise refusal(ErrorCode.KIND_MISMATCH, message, field)
    return Placement(subject=entity.uid, object=parent and parent.uid)


def checked_type(text: str) -> str:
    spelt = relationship_type(text)
    if not spelt:
        raise refusal(ErrorCode.INVALID, f"The type {quoted(text)} has no letter or digit.", "type")
    if is_reserved(spelt):
        hint = " Use moveEntity." if spelt == "INSIDE" else ""
        raise refusal(ErrorCode.INVALID, f"The type {spelt} is reserved for Canonry's own edges.{hint}", "type")
    return spelt


def measures(given: Measures, declared: type[Claim]) -> dict[str, Any]:
    values = {name: getattr(given, name) for name in _MEASURES if getattr(given, name) is not None}
    for name in values:
        if declared is not _MEASURES[name]:
            raise refusal(ErrorCode.INVALID, f"Only {a_kind(_MEASURES[name].KIND)} has {name}.", name)
    return values


def must_be_context(declared: type[Claim]) -> None:
    if declared is not Context:
        raise refusal(ErrorCode.INVALID, "Only a context has activation.", "activation")


def _move(step: Step, change: MoveEntity) -> Claim:
    entity = step.entity(change.entity, "entity")
    return placement(step, entity, step.entity(change.parent, "parent") if change.parent else None, "parent")


def _relationship(step: Step, change: Relate) -> Claim:
    spelt = checked_type(change.type)
    subject, other = step.entity(change.subject, "subject"), step.entity(change.object, "object")
    if spelt == MOVE:
        return placement(step, subject, other, "object")
    if subject.uid == other.uid:
        raise refusal(ErrorCode.INVALID, f"Both ends of the relationship are {quoted(subject.name)}.", "object")
    return Relationship(subject=subject.uid, type=spelt, object=other.uid, weight=change.weight)


def _state(step: Step, change: SetState) -> Claim:
    if not (key := state_key(change.key)):
        raise refusal(ErrorCode.INVALID, f"The key {quoted(change.key)} has no letter or digit.", "key")
    return State(subject=step.entity(change.entity, "entity").uid, key=key, value=change.value)


def _worded(step: Step, change: AddClaim) -> Claim:
    declared = Record.CLASSES[change.kind]
    if not issubclass(declared, Worded):
        message = f"addClaim makes a context, fact, memory, event or axiom, not {a_kind(change.kind)}."
        raise refusal(ErrorCode.INVALID, message, "kind")
    if declared is Memory and not change.subject:
        raise refusal(ErrorCode.INVALID, "A memory needs a subject: the character who holds it.", "subject")
    if declared is Axiom and step.proposal.author.authority is Authority.PLAYER:
        raise refusal(ErrorCode.INVALID, "A player cannot propose an axiom.", "kind")
    kind = EntityKind.CHARACTER if declared is Memory else None
    subject = step.entity(change.subject, "subject", kind=kind).uid if change.subject else None
    others = dict.fromkeys(step.entity(each, "involves", at).uid for at, each in enumerate(change.involves or ()))
    involves = [uid for uid in others if uid != subject]
    values = measures(change, declared)
    if change.activation:
        must_be_context(declared)
        values["activation"] = change.activation.stored()
    claim = declared(subject=subject, involves=involves, text=change.text, **values)
    claim.__dict__.update(structures(change, claim) | settlement(change, claim))
    return claim


SHAPES: dict[type, Callable[[Step, Any], Claim]] = {
    MoveEntity: _move,
    Relate: _relationship,
    SetState: _state,
    AddClaim: _worded,
}


def make_claim(step: Step, change: Detailed) -> Claim:
    claim = SHAPES[type(change)](step, change)
    if isinstance(claim, State) and (declared := valuing.declaration_of(step, claim)):
        return valuing.set_value(step, declared, claim, change.details)
    if isinstance(claim, Memory):
        audience = step.audience(change.details, NOBODY) | Audience.of([str(claim.subject)])
    else:
        audience = step.audience(change.details, EVERYONE)
    return say(step, claim, audience, change.details)


def add(step: Step, change: Detailed) -> str:
    claim = make_claim(step, change)
    label = f"{step.draft.name_of(str(claim.subject))} remembers" if isinstance(claim, Memory) else claim.kind.title()
    if isinstance(change, AddClaim) and change.activation and change.activation.keys:
        label += f" on {listed(map(quoted, change.activation.keys))}"
    return f"{label}: {step.sentence(claim)}{step.span(claim)}{step.secrecy(claim.audience)}"
