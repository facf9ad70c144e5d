"""Two entities that are one, and one that is two."""

from collections.abc import Sequence
from typing import Any

from graph.canon.audience import audience_of
from graph.canon.claims import Claim, Memory, Name, Placement, Relationship
from graph.canon.entity import Entity
from graph.canon.records import EntityRecord, Record
from graph.canon.tree import climb
from graph.errors import ErrorCode, quoted, refusal
from graph.gate.changes import MergeEntities, SplitEntity
from graph.gate.lookups import By
from graph.gate.rules.creating import absorb, mint
from graph.gate.rules.fitting import fit_entity
from graph.gate.rules.naming import aliases_called, check_free, check_name, current
from graph.gate.rules.valuing import guard
from graph.gate.step import Step
from graph.library.traits import EntityKind, a_kind, traits_of
from nlp.names import name_key


def merge(step: Step, change: MergeEntities) -> str:
    draft = step.draft
    duplicate, survivor = step.entity(change.duplicate, "duplicate"), step.entity(change.into, "into")
    if duplicate.uid == survivor.uid:
        if change.duplicate != change.into and draft.find(EntityRecord, By.REFERENCE, survivor.uid):
            return f"Merge {change.duplicate} into {survivor.name}"
        raise refusal(ErrorCode.INVALID, f"{survivor.name} cannot be merged into itself.", "into")
    _check_alike(duplicate, survivor, draft.clock.instant)

    referrers = draft.find(Record, By.REFERENCE, duplicate.uid)
    places = [each for each in referrers if isinstance(each, Placement) and each.subject == duplicate.uid]
    # Where the duplicate was says nothing of the survivor, if that was somewhere within it.
    is_within = any(each.object == survivor.uid for each in climb(duplicate.uid, draft.placement_of)[0])
    for record in sorted(referrers, key=_standing, reverse=True):
        moved = record.repointed(duplicate.uid, survivor.uid)
        is_between = isinstance(moved, Placement | Relationship) and moved.subject == moved.object
        is_its_place = isinstance(record, Placement) and record.subject == duplicate.uid
        if (is_within and is_its_place) or (is_between and isinstance(record, Relationship)):
            draft.close(record.uid)
            continue
        if is_between and isinstance(record, Placement):
            # Were it closed, the placement that it superseded would hold again.
            moved = moved.but(object=None if is_its_place else _outside(step, record, places))
        if isinstance(record, Name | Placement) and record.subject == duplicate.uid:
            # Beneath all that the survivor has, in their old order: they count only in a view where it has none.
            moved = moved.but(rank=-draft.next_order(), **({"is_alias": True} if isinstance(record, Name) else {}))
        draft.put(moved)
    draft.put(duplicate.record.but(merged_into=survivor.uid))

    values = traits_of(duplicate.record) | {
        name: getattr(duplicate.record, name) for name in ("description", "archetype", "card")
    }
    absorb(step, survivor, values, duplicate.audience, None)
    exposes = survivor.record.description and not survivor.audience.covers(duplicate.audience)
    warning = f". Those who knew only of {duplicate.name} will see {survivor.name}'s description." if exposes else ""
    return f"Merge {duplicate.name} into {survivor.name}{warning}"


def _standing(record: Record) -> tuple[str, int]:
    return (record.sequence or "", record.rank or 0) if isinstance(record, Claim) else ("", 0)


def _outside(step: Step, inside: Placement, places: Sequence[Placement]) -> str | None:
    """Where the duplicate is, for all who know that the survivor was inside it."""
    now = step.draft.clock.instant
    standing = (each for each in places if not each.retconned and each.has_begun(now))
    last = max((each for each in standing if _known_with(each, inside)), key=_standing, default=None)
    return last.object if last and last.object != inside.subject and not step.draft.has_ended(last) else None


def _known_with(one: Placement, other: Placement) -> bool:
    return all(one.audience_at(each.moment).covers(audience_of([each.hearer])) for each in other.revelations)


def _check_alike(duplicate: Entity, survivor: Entity, now: int) -> None:
    if duplicate.kind != survivor.kind:
        message = f"{duplicate.name} is {a_kind(duplicate.kind)} and {survivor.name} is {a_kind(survivor.kind)}."
        raise refusal(ErrorCode.KIND_MISMATCH, f"{message} Change one's kind first.", "into")
    if (is_secret := duplicate.audience_at(now).secret) != survivor.audience_at(now).secret:
        hidden, shown = (duplicate, survivor) if is_secret else (survivor, duplicate)
        message = f"{hidden.name} is secret and {shown.name} is public. Reveal or conceal one first."
        raise refusal(ErrorCode.CONFLICT, message, "into")


def split(step: Step, change: SplitEntity) -> str:
    """Mint an entity, and move some of another's names and claims to it under their ids."""
    entity, key = step.entity(change.entity, "entity"), name_key(change.name)
    kind = change.kind or entity.kind
    check_name(change.name, "name")
    moving = _selected(step, change, entity, kind)
    # An alias that is to be the new name moves, and keeps its audience and evidence.
    own = [] if key == entity.names[0].key else entity.called(key)
    moving |= {name.uid: name for name in own}

    uid = step.entity_id()
    step.draft.minted.add(uid)
    for claim in moving.values():
        turned: dict[str, Any] = claim.references(entity.uid, uid)
        if isinstance(claim, Name):
            leads = bool(own) and claim is own[0]
            turned |= {"is_alias": not leads, "rank": claim.order if leads else -claim.order}
        step.draft.put(claim.repointed(entity.uid, uid) if _remembered_by(claim, entity) else claim.but(**turned))
    current(step, entity.uid)
    if not change.distinct:
        check_free(step, change.name, None, "name")
    mint(step, kind, {"description": change.description or None})
    audience = step.audience(change.details, entity.audience_at(step.draft.clock.instant))
    if not own:
        step.open(Name(subject=uid, text=change.name), audience, change.details)
    if not audience.covers(current(step, uid).audience_at(step.draft.clock.instant)):
        message = f"A name that moves to {change.name} is known more widely than that. Conceal it first."
        raise refusal(ErrorCode.INVALID, message, "details")
    fit_entity(step, uid)
    return f"Split {change.name} from {entity.name}, with {len(moving):,} of its claims"


def _remembered_by(claim: Claim, entity: Entity) -> bool:
    return isinstance(claim, Memory) and claim.subject == entity.uid


def _selected(step: Step, change: SplitEntity, entity: Entity, kind: str) -> dict[str, Claim]:
    moving: dict[str, Claim] = {}
    for at, uid in enumerate(change.claims or ()):
        claim = moving[uid] = step.claim(uid, "claims", at)
        if entity.uid not in claim.entities:
            raise refusal(
                ErrorCode.INVALID, f"{quoted(step.sentence(claim))} is not about {entity.name}.", "claims", at
            )
        guard(step, claim)
        if _remembered_by(claim, entity) and kind != EntityKind.CHARACTER:
            raise refusal(ErrorCode.KIND_MISMATCH, f"A memory cannot move to {a_kind(kind)}.", "claims", at)
    for at, alias in enumerate(change.aliases or ()):
        moving |= {name.uid: name for name in aliases_called(entity, alias, "aliases", at)}
    return moving
