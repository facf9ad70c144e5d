"""Three ways to revise a claim: it was badly worded, it ended, or it was never true."""

from typing import Any

from graph.canon.audience import EVERYONE
from graph.canon.claims import Claim, Context, Name, Relationship, State, Worded
from graph.canon.records import Ending
from graph.canon.vocabulary import MOVE
from graph.errors import ErrorCode, RefusedError, quoted, refusal
from graph.gate.changes import Change, CorrectClaim, EndClaim, RenameEntity, Retcon
from graph.gate.dating import undated_moment
from graph.gate.details import Detailed
from graph.gate.lookups import By
from graph.gate.rules import valuing
from graph.gate.rules.naming import current, make_name, respell
from graph.gate.rules.saying import SHAPES, checked_type, make_claim, measures, must_be_context
from graph.gate.rules.structuring import structures
from graph.gate.step import Step
from graph.library.traits import a_kind
from graph.time.times import BEGINNING
from nlp.activation import Activation

_CORRECTABLE = {"text": (Worded, Name), "value": (State,), "type": (Relationship,), "weight": (Relationship,)}


def correct(step: Step, change: CorrectClaim) -> str:
    """Amend a claim under its id. It keeps its audience and provenance, and unless it is dated anew its place."""
    claim = step.standing_claim(change.claim, "claim")
    step.touches.add(f"record:{claim.uid}")
    values: dict[str, Any] = measures(change, type(claim)) | _dates(step, claim, change) | _activation(claim, change)
    values |= (restated := structures(change, claim))
    valuing.guard(step, claim, "Retcon it, or write a new value." if change.value is not None else None)
    for name, declared in _CORRECTABLE.items():
        if (value := getattr(change, name)) is not None:
            if not isinstance(claim, declared):
                raise refusal(ErrorCode.INVALID, f"The {name} of {a_kind(claim.kind)} cannot be corrected.", name)
            values[name] = checked_type(value) if name == "type" else value
    if values.get("type") == MOVE:
        raise refusal(ErrorCode.INVALID, f"{MOVE} is a move. Retcon the relationship instead.", "type")
    if change.confidence is not None:
        values["confidence"] = change.confidence
    if not values:
        raise refusal(ErrorCode.INVALID, "The correction gives nothing to correct.")
    before = step.sentence(claim) + step.span(claim)
    step.check_span(claim.but(**values), "validUntil")
    if isinstance(claim, Name) and "text" in values:
        text = values.pop("text")
        respell(step, claim.but(**values), text, "text")
    else:
        step.draft.put(claim.but(**values))
    after = step.claim(claim.uid)
    if restated and values == restated:
        return f"Correct the {' and '.join(restated)} of {quoted(before)}"
    if values.keys() == {"activation"}:
        return f"Correct when {quoted(before)} is activated"
    return f"Correct {quoted(before)} to {quoted(step.sentence(after) + step.span(after))}"


def _activation(claim: Claim, change: CorrectClaim) -> dict[str, Any]:
    if change.activation:
        must_be_context(type(claim))
        return {"activation": Activation.from_stored(claim.activation or "{}").amended(change.activation).stored()}
    return {"activation": None} if "activation" in change.model_fields_set and isinstance(claim, Context) else {}


def _dates(step: Step, claim: Claim, change: CorrectClaim) -> dict[str, Any]:
    values: dict[str, Any] = {}
    if start := step.time(change.valid_from, "validFrom"):
        if any(each.has_begun(start.start - 1) for each in step.draft.endings(claim)):
            raise refusal(ErrorCode.INVALID, "It cannot begin after it ended.", "validFrom")
        values |= {"moment": start.start, "precision": start.precision}
    if "valid_until" in change.model_fields_set:
        end = step.time(change.valid_until, "validUntil")
        values |= {"ends": end and end.start, "ends_precision": end and end.precision}
        if not (start or claim.date):
            values["moment"] = undated_moment(claim.moment, end)
    if values and claim.slot:
        step.touches.add(f"slot:{claim.slot}")
    return values


def end(step: Step, change: EndClaim) -> str:
    claim = step.standing_claim(change.claim, "claim")
    step.touches.add(f"record:{claim.uid}")
    valuing.guard(step, claim)
    if isinstance(claim, Name) and current(step, str(claim.subject)).names[0].uid == claim.uid:
        raise refusal(ErrorCode.INVALID, f"{quoted(str(claim.text))} is its name today. Rename it instead.", "claim")
    # An ending is only seen through its claim, so one that is open to everyone has the claim's audience,
    # and goes on having it when the claim is revealed.
    audience = step.audience(change.details, EVERYONE)
    ending = Ending(uid=step.new_id("end"), claim=claim.uid)
    step.sign(ending, audience, change.details)
    at = BEGINNING if ending.moment is None else ending.moment
    if (start := claim.date) and at < start.start:
        message = f"It cannot end before it begins ({step.show(start)}). If it is never to be, retcon it."
        raise refusal(ErrorCode.INVALID, message, "details", "validFrom")
    heard = (each for each in step.draft.endings(claim) if each.audience_at(step.draft.clock.instant).covers(audience))
    if not claim.has_ended(heard, at):
        step.draft.put(ending)
        step.affects.append(claim.uid)
    return f"No longer true: {step.sentence(claim)}{step.span(ending)}{step.secrecy(audience)}"


def retcon(step: Step, change: Retcon) -> str:
    # To repeat a retcon changes nothing, but a second replacement is another matter.
    claim = (step.standing_claim if change.replace_with else step.claim)(change.claim, "claim")
    valuing.guard(step, claim)
    summary = f"Never true: {step.sentence(claim)}"
    if claim.retconned:
        return summary
    retconned = claim.but(retconned=True, retcon_reason=change.reason)
    if change.replace_with:
        # A name stays until its replacement is in, or its entity could not be found.
        if not isinstance(claim, Name):
            step.draft.put(retconned)
        replacement = _replace(step, claim, change.replace_with)
        if replacement.order == claim.order + 1:  # It is new, and takes the place of one that may have ended.
            start = replacement.date if replacement.date != claim.date else None
            for ending in step.draft.endings(claim):
                if start is None or not ending.has_begun(start.start):
                    step.draft.put(ending.but(uid=step.new_id("end"), claim=replacement.uid))
        retconned = retconned.but(replaced_by=replacement.uid)
        summary += f" Instead: {step.sentence(replacement)}{step.span(replacement)}"
    step.draft.put(retconned)
    if isinstance(claim, Name):
        current(step, str(claim.subject))
    step.affects += _resting_on(step, claim)
    step.told += [uid for uid in claim.known_to if step.draft.with_id(uid)]
    return summary


def _replace(step: Step, claim: Claim, change: Change) -> Claim:
    body = change.body
    try:
        if not isinstance(body, Detailed) or type(body) not in (*SHAPES, RenameEntity):
            message = "A replacement is one of renameEntity, moveEntity, relate, setState and addClaim."
            raise refusal(ErrorCode.INVALID, message)
        step.replacing = claim
        return make_name(step, body) if isinstance(body, RenameEntity) else make_claim(step, body)
    except RefusedError as error:
        raise RefusedError(problem.under("replaceWith", change.name) for problem in error.problems) from None
    finally:
        step.replacing = None


def _resting_on(step: Step, claim: Claim) -> list[str]:
    """The claims and memories that depend on it, however indirectly."""
    found: dict[str, None] = {}
    frontier = [claim.uid]
    while frontier:
        step.draft.load(By.GROUND, frontier)
        resting = (each for uid in frontier for each in step.draft.find(Claim, By.GROUND, uid))
        frontier = list({each.uid: None for each in resting if not each.retconned and each.uid not in found})
        found |= dict.fromkeys(frontier)
    return list(found)
