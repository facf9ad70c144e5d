"""Repeating what canon already says, to the same audience and of the same time, changes nothing."""

from collections.abc import Sequence

from graph.canon.audience import Audience
from graph.canon.claims import Claim, Event, Placement, Relationship, restructured
from graph.canon.records import Ending
from graph.gate.details import Details
from graph.gate.lookups import By
from graph.gate.step import Step
from graph.time.times import BEGINNING


def say(step: Step, claim: Claim, audience: Audience, details: Details | None) -> Claim:
    """Open the claim, unless canon already says it. Returns whichever stands."""
    step.date(claim, details)
    claim.derive()
    said = _said_in_slot(step, claim, audience) if claim.slot else _said_elsewhere(step, claim, audience)
    return said or step.open(claim, audience, details)


def _same_dates(one: Claim, other: Claim) -> bool:
    return (one.date, one.end_date) == (other.date, other.end_date)


def _said_in_slot(step: Step, claim: Claim, audience: Audience) -> Claim | None:
    step.touches.add(f"slot:{claim.slot}")
    if step.replacing:
        return None
    at, is_dated = BEGINNING if claim.moment is None else claim.moment, bool(claim.date or claim.end_date)
    last = step.draft.last(str(claim.slot), at)
    if last is None:
        if isinstance(claim, Placement) and claim.object is None and not is_dated:
            step.sign(claim, audience, None)
            return claim
    elif step.draft.has_ended(last, at):
        step.goes_against_canon |= last.gist == claim.gist
    elif (
        last.gist == claim.gist and last.audience_at(at).covers(audience) and (not is_dated or _same_dates(last, claim))
    ):
        # The same value at a later date is news: it still holds then, whatever is learnt of the time between.
        return last
    else:
        step.affects.append(last.uid)
        step.superseded[claim.slot] = last
    return None


def _said_elsewhere(step: Step, claim: Claim, audience: Audience) -> Claim | None:
    draft, at = step.draft, claim.date.start if claim.date else step.draft.clock.instant
    may_be_stored = draft.minted.isdisjoint(claim.entities)
    for same in sorted(draft.find(Claim, By.GIST, claim.gist, load=may_be_stored), key=lambda each: each.order):
        if step.replacing and same.uid == step.replacing.uid:
            continue
        endings = [each for each in draft.endings(same) if each.has_begun(at)]
        if same.retconned or not _unheard(endings, audience):
            step.goes_against_canon = True
            continue
        amendments = _amendments(same, claim, at)
        if amendments is None:
            continue
        known_to = same.audience_at(max(at, draft.clock.instant) if amendments else at)
        if known_to == audience if amendments else known_to.covers(audience):
            # To those who never heard that it ended, a second claim would be a twin of the first.
            for ending in endings:
                draft.close(ending.uid)
            if amendments:
                draft.put(same := same.but(**amendments))
            return same
    return None


def _amendments(same: Claim, claim: Claim, at: int) -> dict[str, object] | None:
    """What it takes for a claim with the same words to say the new one too. None if it is of another time."""
    reweighs = isinstance(claim, Relationship) and claim.weight not in (None, same.weight)
    amendments: dict[str, object] = {"weight": claim.weight} if reweighs else {}
    amendments |= restructured(same, claim)
    if _same_dates(same, claim) and (claim.date or claim.end_date):
        return amendments
    # An event that has another date happened again.
    if claim.end_date or same.has_ended((), at) or (isinstance(claim, Event) and claim.date and same.date):
        return None
    if claim.date and not (same.date and same.has_begun(at)):
        return amendments | {"moment": claim.moment, "precision": claim.precision}
    return amendments if same.has_begun(at) else None


def _unheard(endings: Sequence[Ending], audience: Audience) -> bool:
    """Whether the claim has ended for no more than a part of the audience."""
    return all(ending.audience != audience and audience.covers(ending.audience) for ending in endings)
