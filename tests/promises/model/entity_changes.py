"""What the changes that make, join, part and remove entities do, in the model."""

from dataclasses import replace

from tests.promises.model.audiences import PUBLIC, audience_of, covers, knowing_both, news_in
from tests.promises.model.draft import refuse_if
from tests.promises.model.saying import dated, give_alias, open_claim, say
from tests.promises.model.values import Claim, Ending, Entity, beneath, name_key


def _existing(draft, change):
    name, kind = change["name"], change["kind"]
    matches = [] if change.get("distinct") else draft.matches(name, kind)
    matches = draft.of_kind(matches, kind) or matches
    if matches and (change.get("details") or {}).get("visibility") != "SECRET":
        now = draft.clock
        spelt = {entity: draft.called(entity, name) or draft.names(entity) for entity in matches}
        matches = [entity for entity in matches if any(each.audience_at(now) is PUBLIC for each in spelt[entity])]
        refuse_if(not matches, "CONFLICT")
    return draft.bind(name, kind, among=matches) if matches else None


def create(draft, change):
    entity = _existing(draft, change)
    parent = change.get("parent") and draft.bind(change["parent"])
    audience = draft.audience(change)
    if entity is None:
        entity = draft.mint(change["kind"])
        open_claim(draft, dated(draft, Claim("NAME", entity, change["name"]), change), audience)
    elif draft.called(entity, change["name"]):
        give_alias(draft, entity, change["name"], audience, change)
    for alias in change.get("aliases", ()):
        give_alias(draft, entity, alias, audience, change)
    if parent:
        say(draft, Claim("PLACEMENT", entity, others=(parent,)), audience, change)


def _aliases_called(draft, entity, alias):
    name, *others = draft.names(entity)
    refuse_if(name_key(alias) == name_key(name.text), "INVALID")
    found = [each for each in others if name_key(each.text) == name_key(alias)]
    refuse_if(not found, "NOT_FOUND")
    return found


def edit(draft, change):
    entity = draft.bind(change["entity"])
    default = draft.audience_of(entity)
    if "name" in change:
        draft.must_be_free(change["name"], entity)
        # A review respells the name that its reviewer saw, though the clock may since have brought another.
        names = draft.names(entity)
        seen = draft.pins.setdefault((draft.serial, "respelt"), names[0].id)
        draft.put(next((name for name in names if name.id == seen), names[0]), text=change["name"])
    for alias in change.get("removeAliases", ()):
        for name in _aliases_called(draft, entity, alias):
            del draft[name.id]
    audience = draft.audience(change, default)
    for alias in change.get("addAliases", ()):
        give_alias(draft, entity, alias, audience, change)


def _about_another(claim, old, new):
    subject, *others = (new if each == old else each for each in (claim.subject, *claim.others))
    if claim.kind not in ("PLACEMENT", "RELATIONSHIP"):
        others = [each for each in dict.fromkeys(others) if each != subject]
    return replace(claim, subject=subject, others=tuple(others))


def _known_to_another(value, old, new):
    passed_on = [each._replace(hearer=new) for each in value.told if each.hearer == old]
    return replace(value, told=news_in([*(each for each in value.told if each.hearer != old), *passed_on]))


def _knows_as_soon(claim, other):
    return all(covers(claim.audience_at(each.moment), audience_of([each])) for each in other.told)


def merge(draft, change):
    duplicate, survivor = draft.bind(change["duplicate"]), draft.bind(change["into"])
    if duplicate == survivor:
        merged_before = any(entity.merged_into == survivor for entity in draft.all(Entity))
        refuse_if(change["duplicate"] == change["into"] or not merged_before, "INVALID")
        return
    refuse_if(draft[duplicate].kind != draft[survivor].kind, "KIND_MISMATCH")
    refuse_if((draft.audience_of(duplicate) is PUBLIC) != (draft.audience_of(survivor) is PUBLIC), "CONFLICT")
    placements, above = draft.placements(), [duplicate]
    while above[-1] in placements and above.count(above[-1]) == 1:
        above += placements[above[-1]].others
    now = draft.clock
    places = [each for each in draft.in_slot((duplicate, "PLACEMENT", None)) if each.moment <= now]
    outside = [
        replace(each, others=()) if draft.has_ended(each, now) or survivor in each.others else each for each in places
    ]
    for claim in sorted(draft.all(Claim), key=lambda each: each.height, reverse=True):
        moved = _known_to_another(_about_another(claim, duplicate, survivor), duplicate, survivor)
        between = duplicate in claim.about and moved.subject in moved.others
        its_place = (claim.kind, claim.subject) == ("PLACEMENT", duplicate)
        if between and claim.kind == "PLACEMENT":
            known = (each.others for each in outside if _knows_as_soon(each, claim) and not its_place)
            moved = replace(moved, others=next(known, ()))
        if (its_place and survivor in above) or (between and claim.kind == "RELATIONSHIP"):
            del draft[claim.id]
        elif claim.subject == duplicate and claim.kind in ("NAME", "PLACEMENT"):
            draft.put(moved, rank=beneath(draft.next_order()), is_alias=claim.kind == "NAME")
        else:
            draft.put(moved)
    for ending in draft.all(Ending):
        draft.put(_known_to_another(ending, duplicate, survivor))
    for entity in draft.all(Entity):
        if duplicate in (entity.id, entity.merged_into):
            draft.put(entity, merged_into=survivor)


def split(draft, change):
    old, name = draft.bind(change["entity"]), change["name"]
    moving = []
    for id in change["claims"]:
        moving.append(draft.claim(id, or_retconned=True))
        refuse_if(old not in moving[-1].about, "INVALID")
    own = [] if name_key(name) == name_key(draft.names(old)[0].text) else draft.called(old, name)
    default = draft.audience_of(old)
    new = draft.mint(draft[old].kind)
    for claim in moving + own:
        moved = _about_another(claim, old, new)
        if claim.kind == "NAME":
            leads = claim in own[:1]
            moved = replace(moved, is_alias=not leads, rank=claim.order if leads else beneath(claim.order))
        draft.put(_known_to_another(moved, old, new) if (claim.kind, claim.subject) == ("MEMORY", old) else moved)
    draft.must_have_a_name(old)
    refuse_if(set(draft.named(name)) - {new} and not change.get("distinct"), "NAME_TAKEN")
    audience = draft.audience(change, default)
    if not own:
        open_claim(draft, dated(draft, Claim("NAME", new, name), change), audience)
    refuse_if(not covers(audience, draft.audience_of(new)), "INVALID")


def retire(draft, change):
    entity = draft.bind(change["entity"])
    introductions = [each for name in draft.names(entity) for each in name.told]
    draft.touches.add(("about", entity))
    for claim in draft.all(Claim):
        if claim.kind == "PLACEMENT" and entity in claim.others and entity != claim.subject and not claim.retconned:
            # What was inside it goes to the top, and not back to where it had been before.
            draft.put(claim, others=(), told=knowing_both(claim.told, introductions))
        elif entity in claim.about:
            del draft[claim.id]
    draft.put(draft[entity], retired=True)


ENTITY_CHANGES = {
    "createEntity": create,
    "editEntity": edit,
    "mergeEntities": merge,
    "splitEntity": split,
    "retireEntity": retire,
}
