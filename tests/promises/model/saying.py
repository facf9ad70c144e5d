"""Where a new claim stands in story time, and whether it is news."""

from dataclasses import replace

from tests.promises.model.audiences import covers, tellings
from tests.promises.model.draft import refuse_if
from tests.promises.model.times import ALWAYS, has_passed, start
from tests.promises.model.values import Claim, beneath, name_key

TIMELESS = {"FACT", "CONTEXT", "AXIOM"}


def dates_of(change):
    details = change.get("details") or {}
    return details.get("validFrom"), details.get("validUntil")


def beginning_before_it_ends(claim):
    """One that would not is refused if it has a date, and otherwise goes before all else."""
    if not has_passed(claim.until, claim.moment):
        return claim
    refuse_if(claim.date, "INVALID")
    return replace(claim, moment=ALWAYS)


def dated(draft, claim, change):
    (date, until), old = dates_of(change), draft.replacing
    if date:
        moment = start(date)
    elif old:
        moment, date = old.moment, old.date
    else:
        moment = ALWAYS if claim.kind in TIMELESS else draft.clock
    if old and not until and not (date and has_passed(old.until, moment)):
        until = old.until
    return beginning_before_it_ends(replace(claim, moment=moment, date=date, until=until))


def open_claim(draft, claim, audience):
    old = draft.replacing
    order = (*old.order[:2], old.order[2] + 1) if old else draft.next_order()
    rank = old.rank if old and claim.slot and old.slot == claim.slot else order
    return draft.put(
        replace(claim, id=draft.new_id("claim")),
        told=old.told if old and old.audience == audience else tellings(audience),
        commit=draft.commit,
        order=order,
        rank=beneath(order) if claim.is_alias else rank,
    )


def say(draft, claim, audience, change):
    """Open a claim, unless its audience is already told as much."""
    claim = dated(draft, claim, change)
    said = _said_in_its_slot if claim.slot else _said_before
    return said(draft, claim, audience) or open_claim(draft, claim, audience)


def _said_in_its_slot(draft, claim, audience):
    draft.touches.add(claim.slot)
    if draft.replacing:
        return None
    if claim.kind == "PLACEMENT" and not (claim.others or any(claim.dates) or draft.last(claim.slot, claim.moment)):
        return claim
    held = draft.holder(claim.slot, claim.moment)
    is_said = held and held.meaning == claim.meaning and covers(held.audience_at(claim.moment), audience)
    return held if is_said and claim.dates in (held.dates, (None, None)) else None


def _said_before(draft, claim, audience):
    """The same claim, if it holds or ended only for some of that audience, and then holds again."""
    at = claim.moment if claim.date else draft.clock
    for same in sorted(draft.standing(), key=lambda each: each.order):
        if same.meaning != claim.meaning or (draft.replacing and same.id == draft.replacing.id):
            continue
        endings = [ending for ending in draft.endings(same) if ending.moment <= at]
        unheard = all(ending.audience != audience and covers(audience, ending.audience) for ending in endings)
        if unheard and (said := _as_one(same, claim, audience, at, draft.clock)):
            for ending in endings:
                del draft[ending.id]
            return draft.put(said)
    return None


def _as_one(same, claim, audience, at, clock):
    """The one claim that says what two with the same words do, unless they tell of two times or to others."""
    is_known = covers(same.audience_at(at), audience)
    if any(claim.dates) and claim.dates == same.dates:
        return is_known and same
    if claim.until or has_passed(same.until, at) or (claim.kind == "EVENT" and claim.date and same.date):
        return None
    if claim.date and (not same.date or same.moment > at):
        # It learns its date, or that it began sooner. That would be news to any who are not told now.
        return same.audience_at(max(at, clock)) == audience and replace(same, moment=claim.moment, date=claim.date)
    return is_known and same.moment <= at and same


def give_alias(draft, entity, text, audience, change):
    alias, names = dated(draft, Claim("NAME", entity, text, is_alias=True), change), draft.names(entity)
    by_then = [name for name in draft.called(entity, text) if name.moment <= max(alias.moment, draft.clock)]
    as_dated = [name for name in names if any(alias.dates) and name.dates == alias.dates]
    said = (name for name in (names[0], *by_then, *as_dated) if name_key(name.text) == name_key(text))
    if not any(covers(name.audience_at(draft.clock), audience) for name in said):
        open_claim(draft, alias, audience)
