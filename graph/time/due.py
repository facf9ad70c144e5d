"""Something that a commit brought about, and the changes that would make it canon."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from itertools import islice, product
from typing import Any

from graph.canon.audience import Audience
from graph.canon.resolver import resolve
from graph.canon.vocabulary import state_key
from graph.errors import ErrorCode, quoted, refusal
from graph.gate.changes import Change, SetState
from graph.gate.details import Detailed
from graph.gate.draft import Draft
from graph.gate.lookups import By
from graph.gate.story_changes import ChangeValue
from graph.inputs import MOST_CHANGES
from graph.state.records import ValueDeclaration
from graph.time.plans import Contract, Deadline, Plan, ScheduledEvent
from graph.time.times import Span, Time
from nlp.names import fold

Raw = Mapping[str, Any]


class DueKind(StrEnum):
    EVENT = "EVENT"
    DEADLINE = "DEADLINE"
    CONTRACT = "CONTRACT"
    TICK = "TICK"
    SET_PIECE = "SET_PIECE"


@dataclass(frozen=True)
class Due:
    kind: DueKind
    title: str
    # As it is written.
    at: str | None
    changes: Sequence[Raw]
    plan: str | None = None


_OUTCOMES: dict[type[Plan], tuple[DueKind, str]] = {
    ScheduledEvent: (DueKind.EVENT, "{}"),
    Deadline: (DueKind.DEADLINE, "The deadline “{}” was missed."),
    Contract: (DueKind.CONTRACT, "The contract “{}” expired."),
}
_DATABLE = ("createEntity", "renameEntity", "moveEntity", "relate", "setState", "addClaim", "endClaim")


def plans_due(draft: Draft, passed: Sequence[Span]) -> list[Due]:
    """What falls due in some spans of time, in the order of the story."""
    found: list[tuple[Time, Plan]] = []
    draft.load(By.KIND, (declared.KIND for declared in _OUTCOMES) if passed else ())
    for declared, span in product(_OUTCOMES, passed):
        for plan in draft.find(declared, By.KIND, declared.KIND):
            found += [(time, plan) for time in islice(plan.falls_due(draft.clock.reckoning, *span), MOST_CHANGES + 1)]
            check_count(len(found), plan.title)
    found.sort(key=lambda each: (each[0].start, each[1].order))
    return [fallen(draft, plan, time) for time, plan in found]


def check_count(count: int, title: str) -> None:
    if count > MOST_CHANGES:
        message = (
            f"With {quoted(title)}, over {MOST_CHANGES:,} changes would fall due. Move the clock less far, or quietly."
        )
        raise refusal(ErrorCode.TOO_LARGE, message, "changes")


def fallen(draft: Draft, plan: Plan, time: Time | None) -> Due:
    """At a time, or else at the clock."""
    (kind, wording), at = _OUTCOMES[type(plan)], draft.view.show(time)
    subject, others = next(iter(plan.entities), None), plan.entities[1:]
    event = {"addClaim": {"kind": "EVENT", "text": wording.format(plan.title), "subject": subject, "involves": others}}
    audience = plan.audience_at(time.start if time else draft.clock.instant)
    return Due(kind, plan.title, at, list(in_keeping(draft, [event, *plan.changes], at, audience)), plan.uid)


def in_keeping(draft: Draft, changes: Sequence[Raw], at: str | None, audience: Audience) -> Iterator[dict[str, Any]]:
    """The changes with the time and the secrecy of what caused them, unless they have their own."""
    knowers = sorted(uid for uid in audience.characters if draft.with_id(uid))
    for raw in changes:
        ((name, body),) = raw.items()
        details = dict(body.get("details") or {})
        if name in _DATABLE and at and not details.get("validFrom"):
            details["validFrom"] = at
        is_unsaid = details.get("visibility") is None and details.get("knownTo") is None
        if audience.secret and is_unsaid and _takes_an_audience(draft, Change.read(raw).body):
            details |= {"visibility": "SECRET", "knownTo": knowers}
        dated = {"at": at} if name in ("reveal", "revealSelection") and not body.get("at") else {}
        yield {name: {**body, **dated, **({"details": details} if details else {})}}


def _takes_an_audience(draft: Draft, change: object) -> bool:
    """A declared value has its declaration's."""
    if isinstance(change, SetState):
        declaration = draft.get(ValueDeclaration, ValueDeclaration.id_of(fold(state_key(change.key))))
        holder = resolve(change.entity, draft).entity if declaration else None
        return not (declaration and holder and declaration.declared.is_for(holder.kind))
    return isinstance(change, Detailed) and not isinstance(change, ChangeValue)
