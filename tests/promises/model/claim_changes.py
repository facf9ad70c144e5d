"""What the changes that make or revise claims do, in the model."""

from dataclasses import replace

from tests.promises.model.draft import refuse_if
from tests.promises.model.snapshot import PUBLIC, SYMMETRIC, Claim, Ending, covers, either, state_key


def rename(draft, change):
    entity = draft.bind(change["entity"])
    if not change.get("distinct"):
        draft.must_be_free(change["name"], entity)
    is_alias = bool(draft.replacing and draft.replacing.is_alias)
    return draft.say(Claim("NAME", entity, change["name"], is_alias=is_alias), draft.audience(change))


def move(draft, change):
    entity = draft.bind(change["entity"])
    parent = (draft.bind(change["parent"]),) if change["parent"] else ()
    return draft.say(Claim("PLACEMENT", entity, others=parent), draft.audience(change))


def relate(draft, change):
    subject, other = draft.bind(change["subject"]), draft.bind(change["object"])
    type = state_key(change["type"]).upper()
    if type == "LOCATED_IN":
        return draft.say(Claim("PLACEMENT", subject, others=(other,)), draft.audience(change))
    refuse_if(subject == other, "INVALID")
    return draft.say(Claim("RELATIONSHIP", subject, type, (other,)), draft.audience(change))


def set_state(draft, change):
    claim = Claim("STATE", draft.bind(change["entity"]), change["value"], key=state_key(change["key"]))
    return draft.say(claim, draft.audience(change))


def add_claim(draft, change):
    is_memory = change["kind"] == "MEMORY"
    subject = draft.bind(change["subject"], "CHARACTER" if is_memory else None)
    others = tuple(each for each in dict.fromkeys(map(draft.bind, change.get("involves", ()))) if each != subject)
    audience = either(draft.audience(change, frozenset()), {subject}) if is_memory else draft.audience(change)
    return draft.say(Claim(change["kind"], subject, change["text"], others), audience)


SAYING = {"renameEntity": rename, "moveEntity": move, "relate": relate, "setState": set_state, "addClaim": add_claim}


def correct(draft, change):
    claim = draft.claim(change["claim"])
    draft.touches.add(claim.id)
    field = {"STATE": "value", "RELATIONSHIP": "type", "PLACEMENT": None}.get(claim.kind, "text")
    refuse_if(field not in change, "INVALID")
    if claim.kind == "NAME":
        draft.must_be_free(change["text"], claim.subject)
    draft.put(claim, text=state_key(change[field]).upper() if field == "type" else change[field])


def end(draft, change):
    claim = draft.claim(change["claim"])
    draft.touches.add(claim.id)
    refuse_if(claim == draft.names(claim.subject)[0], "INVALID")
    audience = draft.audience(change)
    if not any(covers(ending.audience, audience) for ending in draft.endings(claim)):
        draft.put(Ending(draft.new_id("ending"), claim.id, audience, draft.commit))


def retcon(draft, change):
    claim = draft.claim(change["claim"], or_retconned=not change["replaceWith"])
    if change["replaceWith"]:
        ((name, replacement),) = change["replaceWith"].items()
        # The replacement may still find its entity by the name that it replaces.
        draft.put(claim, retconned=claim.kind != "NAME")
        draft.replacing = claim
        made = SAYING[name](draft, replacement)
        draft.put(claim, retconned=True, replaced_by=made.id)
        draft.replacing = None
        for ending in draft.endings(claim) if made.order == (*claim.order[:2], claim.order[2] + 1) else ():
            draft.put(replace(ending, id=draft.new_id("ending")), claim=made.id)
    else:
        draft.put(claim, retconned=True)
    draft.must_have_a_name(claim.subject)


def reveal(draft, change):
    claim = draft.claim(change["claim"], or_retconned=True)
    draft.touches.add(claim.id)
    draft.tell(claim, draft.characters(change["to"]) or PUBLIC)


def _is_its_own(claim, entity):
    mutual = claim.kind == "RELATIONSHIP" and claim.text in SYMMETRIC
    return claim.kind != "MEMORY" and entity in (claim.about if mutual else {claim.subject})


def _chosen_claims(draft, change):
    return [draft.claim(id, or_retconned=True) for id in change.get("claims", ())]


def reveal_selection(draft, change):
    audience = draft.characters(change["characters"]) or PUBLIC
    entities = list(map(draft.bind, change.get("entities", ())))
    draft.touches.update(("about", entity) for entity in entities)
    own = [claim for entity in entities for claim in draft.standing() if _is_its_own(claim, entity)]
    for claim in own + _chosen_claims(draft, change):
        if claim.audience is not PUBLIC:
            for value in (claim, *draft.endings(claim)):
                draft.tell(value, audience)


def conceal_selection(draft, change):
    characters = draft.characters(change["characters"])
    names = [name for mention in change.get("entities", ()) for name in draft.names(draft.bind(mention))]
    for claim in names + _chosen_claims(draft, change):
        refuse_if(characters and claim.audience is PUBLIC, "INVALID")
        left = claim.audience - characters if characters else frozenset()
        draft.put(claim, audience=left | {claim.subject} if claim.kind == "MEMORY" else left)


CLAIM_CHANGES = SAYING | {
    "correctClaim": correct,
    "endClaim": end,
    "retcon": retcon,
    "reveal": reveal,
    "revealSelection": reveal_selection,
    "concealSelection": conceal_selection,
}
