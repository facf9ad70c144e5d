"""Contracts: from an offer, through terms, to sealed, transformed or expired."""

import json

from graph.errors import ErrorCode, quoted, refusal
from graph.gate.rules.scheduling import find_plan, make_plan, must_be_ahead
from graph.gate.step import Step
from graph.gate.story_changes import MoveContract, OfferContract
from graph.time.plans import Contract, ContractStage, ContractStep
from graph.time.times import has_come

_NEXT = {
    ContractStage.OFFERED: (ContractStage.TERMS, ContractStage.EXPIRED),
    ContractStage.TERMS: (ContractStage.TERMS, ContractStage.SEALED, ContractStage.EXPIRED),
    ContractStage.SEALED: (ContractStage.TRANSFORMED, ContractStage.EXPIRED),
    ContractStage.TRANSFORMED: (ContractStage.TRANSFORMED, ContractStage.EXPIRED),
    ContractStage.EXPIRED: (),
}


def offer(step: Step, change: OfferContract) -> str:
    expires = step.time(change.expires, "expires")
    contract = Contract(course=json.dumps([ContractStep(ContractStage.OFFERED, change.terms, step.draft.clock.now)]))
    due = expires and must_be_ahead(step, expires, "expires")
    return make_plan(step, contract, change, change.parties, "parties", due)


def move(step: Step, change: MoveContract) -> str:
    contract, clock = find_plan(step, Contract, change.contract, "contract"), step.draft.clock
    if not has_come(contract.steps[-1].moment, clock.instant):
        raise refusal(ErrorCode.CONFLICT, f"{quoted(contract.title)} moves on later in the story.", "contract")
    last = contract.steps_by(clock.instant)[-1]
    terms = change.terms or last.terms
    if (change.to, terms) != (last.stage, last.terms):
        _check(contract, last, change)
        contract = contract.but(course=json.dumps([*contract.steps, ContractStep(change.to, terms, clock.now)]))
    if "expires" in change.model_fields_set:
        if ContractStage.EXPIRED in (last.stage, change.to):
            raise refusal(ErrorCode.CONFLICT, "An expired contract cannot be given more time.", "expires")
        due = (time := step.time(change.expires, "expires")) and must_be_ahead(step, time, "expires")
        contract = contract.but(ends=due and due.start, ends_precision=due and due.precision)
    step.draft.put(contract.but())
    return contract.line(step.show)


def _check(contract: Contract, last: ContractStep, change: MoveContract) -> None:
    if change.to not in _NEXT[last.stage]:
        onward = " or ".join(stage.lower() for stage in _NEXT[last.stage]) or "no further"
        message = f"{quoted(contract.title)} is at {last.stage.lower()}, and goes from there to {onward}."
        raise refusal(ErrorCode.CONFLICT, message.replace("to no further", "no further"), "to")
    if change.to in (ContractStage.SEALED, ContractStage.EXPIRED):
        if change.terms not in (None, last.terms):
            raise refusal(ErrorCode.INVALID, "New terms are a step of their own: terms, or transformed.", "terms")
    elif not (change.terms or (last.terms and last.stage is ContractStage.OFFERED)):
        raise refusal(ErrorCode.INVALID, "That step needs the terms.", "terms")
