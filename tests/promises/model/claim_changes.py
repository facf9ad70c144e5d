"""What the changes that make or revise claims do, in the model."""

from dataclasses import replace

from tests.promises.model.audiences import covers, either, tellings
from tests.promises.model.draft import refuse_if
from tests.promises.model.saying import beginning_before_it_ends, dates_of, say
from tests.promises.model.times import has_passed, start
from tests.promises.model.values import Claim, Ending, state_key


def rename(draft, change):
    entity = draft.bind(change["entity"])
    if not change.get("distinct"):
        draft.must_be_free(change["name"], entity)
    is_alias = bool(draft.replacing and draft.replacing.is_alias)
    return say(draft, Claim("NAME", entity, change["name"], is_alias=is_alias), draft.audience(change), change)


def move(draft, change):
    entity = draft.bind(change["entity"])
    parent = (draft.bind(change["parent"]),) if change["parent"] else ()
    return say(draft, Claim("PLACEMENT", entity, others=parent), draft.audience(change), change)


def relate(draft, change):
    subject, other = draft.bind(change["subject"]), draft.bind(change["object"])
    type = state_key(change["type"]).upper()
    if type == "LOCATED_IN":
        return say(draft, Claim("PLACEMENT", subject, others=(other,)), draft.audience(change), change)
    refuse_if(subject == other, "INVALID")
    return say(draft, Claim("RELATIONSHIP", subject, type, (other,)), draft.audience(change), change)


def set_state(draft, change):
    claim = Claim("STATE", draft.bind(change["entity"]), change["value"], key=state_key(change["key"]))
    return say(draft, claim, draft.audience(change), change)


def add_claim(draft, change):
    is_memory = change["kind"] == "MEMORY"
    subject = draft.bind(change["subject"], "CHARACTER" if is_memory else None)
    others = tuple(each for each in dict.fromkeys(map(draft.bind, change.get("involves", ()))) if each != subject)
    audience = either(draft.audience(change, frozenset()), {subject}) if is_memory else draft.audience(change)
    return say(draft, Claim(change["kind"], subject, change["text"], others), audience, change)


SAYING = {"renameEntity": rename, "moveEntity": move, "relate": relate, "setState": set_state, "addClaim": add_claim}


def _redated(draft, claim, change):
    if date := change.get("validFrom"):
        claim = replace(claim, moment=start(date), date=date)
        refuse_if(any(ending.moment < claim.moment for ending in draft.endings(claim)), "INVALID")
    return beginning_before_it_ends(replace(claim, until=change.get("validUntil", claim.until)))


def correct(draft, change):
    claim = draft.claim(change["claim"])
    draft.touches.add(claim.id)
    if change.keys() & {"validFrom", "validUntil"}:
        draft.touches.add(claim.slot)
        claim = _redated(draft, claim, change)
    for field in change.keys() & {"text", "value", "type"}:
        refuse_if(
            field != {"STATE": "value", "RELATIONSHIP": "type", "PLACEMENT": None}.get(claim.kind, "text"), "INVALID"
        )
        if claim.kind == "NAME":
            draft.must_be_free(change["text"], claim.subject)
        claim = replace(claim, text=state_key(change[field]).upper() if field == "type" else change[field])
    draft.put(claim)


def end(draft, change):
    claim = draft.claim(change["claim"])
    draft.touches.add(claim.id)
    refuse_if(claim == draft.names(claim.subject)[0], "INVALID")
    audience, (date, until) = draft.audience(change), dates_of(change)
    moment = start(date) if date else draft.clock
    refuse_if(until or (claim.date and moment < claim.moment), "INVALID")
    heard = (each for each in draft.endings(claim) if covers(each.audience_at(draft.clock), audience))
    if not (has_passed(claim.until, moment) or any(each.moment <= moment for each in heard)):
        ending = Ending(claim.id, id=draft.new_id("ending"), commit=draft.commit, told=tellings(audience))
        draft.put(ending, moment=moment, date=date)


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
            # What is dated anew does not take on an end from before it began.
            if made.date == claim.date or ending.moment > made.moment:
                draft.put(replace(ending, id=draft.new_id("ending")), claim=made.id)
    else:
        draft.put(claim, retconned=True)
    draft.must_have_a_name(claim.subject)


CLAIM_CHANGES = SAYING | {"correctClaim": correct, "endClaim": end, "retcon": retcon}
