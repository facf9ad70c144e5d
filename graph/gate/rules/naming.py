"""Names and aliases."""

from graph.canon.audience import Audience
from graph.canon.claims import Claim, Name
from graph.canon.entity import Entity
from graph.canon.records import Authority
from graph.canon.resolver import is_lookup
from graph.errors import ErrorCode, quoted, refusal
from graph.gate.changes import RenameEntity
from graph.gate.details import Details
from graph.gate.rules.crediting import Credits
from graph.gate.rules.repeating import say
from graph.gate.step import Step
from graph.ids import is_entity_id
from nlp.names import is_deixis, is_voice, name_key


def check_name(name: str, *path: str | int) -> None:
    """Refuse a name that the resolver would never bind."""
    if is_entity_id(name):
        cause = "it has the form of an id"
    elif not is_lookup(name):
        cause = "it is too long, has no letter or digit, or is a stray path"
    elif is_voice(name) or is_deixis(name):
        cause = "it is a narrating voice or a pronoun"
    else:
        return
    raise refusal(ErrorCode.INVALID, f"{quoted(name)} cannot be a name: {cause}.", *path)


def check_free(step: Step, name: str, entity: Entity | None, *path: str) -> None:
    """Refuse a name that would make a namesake by accident."""
    key = name_key(name)
    if entity and entity.called(key):
        return
    for other in step.draft.named(key):
        message = f"{other.name} ({other.uid}) already answers to {quoted(name)}. Merge them, or ask for a namesake."
        raise refusal(ErrorCode.NAME_TAKEN, message, *path)


def current(step: Step, uid: str) -> Entity:
    entity = step.draft.with_id(uid)
    if entity is None:
        raise refusal(ErrorCode.INVALID, f"{step.draft.name_of(uid)} would be left without a name. Retire it instead.")
    return entity


def give_alias(step: Step, uid: str, alias: str, audience: Audience, details: Details | None) -> None:
    """Have an audience know an entity by a name. A secret claim of that name stays secret, rationale and all."""
    key = name_key(alias)
    entity, now = current(step, uid), step.draft.clock.instant
    new = Name(subject=uid, text=alias, is_alias=True)
    step.date(new, details)
    begins, dates = now if new.moment is None else max(new.moment, now), (new.date, new.end_date)
    held = [name for name in entity.called(key) if name is entity.names[0] or name.has_begun(begins)]
    held += [name for name in entity.names if name.key == key and any(dates) and (name.date, name.end_date) == dates]
    if not any(name.audience_at(now).covers(audience) for name in held):
        # To spread a secret name, or to share another's, is for a person to decide.
        step.goes_against_canon |= bool(step.draft.named(key))
        step.open(new, audience, details)
        if step.proposal.author.authority is Authority.SOURCE and not entity.audience.covers(audience):
            # The readers of one file come to know of an entity that others may have described.
            Credits(step, audience).withhold([entity])


def aliases_called(entity: Entity, alias: str, *path: str | int) -> list[Name]:
    key = name_key(alias)
    if key == entity.names[0].key:
        raise refusal(ErrorCode.INVALID, f"{quoted(alias)} is its name, not an alias.", *path)
    if not (names := [name for name in entity.names if name.key == key]):
        raise refusal(ErrorCode.NOT_FOUND, f"{entity.name} has no alias {quoted(alias)}.", *path)
    return names


def respell(step: Step, name: Name, text: str, field: str) -> None:
    spelt = " ".join(text.split())
    check_name(spelt, field)
    check_free(step, spelt, step.draft.with_id(str(name.subject)), field)
    step.draft.put(name.but(text=spelt))


def make_name(step: Step, change: RenameEntity) -> Claim:
    entity = step.entity(change.entity, "entity")
    check_name(change.name, "name")
    if not change.distinct:
        check_free(step, change.name, entity, "name")
    # What takes the place of an alias is an alias.
    is_alias = isinstance(step.replacing, Name) and step.replacing.is_alias
    return say(
        step,
        Name(subject=entity.uid, text=change.name, is_alias=is_alias),
        step.audience(change.details),
        change.details,
    )


def rename(step: Step, change: RenameEntity) -> str:
    before = step.entity(change.entity, "entity")
    name = make_name(step, change)
    exposed = " Everyone can now see it." if before.audience.secret and not name.secret else ""
    return f"Rename {before.name} to {name.text}{step.span(name)}{step.secrecy(name.audience)}.{exposed}"
