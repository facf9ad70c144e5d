"""Something that a commit brought about, and the changes that would make it canon."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from itertools import islice
from typing import Any

from graph.canon.audience import Audience
from graph.errors import ErrorCode, quoted, refusal
from graph.gate.changes import Change
from graph.gate.details import Detailed
from graph.gate.draft import Draft
from graph.gate.lookups import By
from graph.inputs import MOST_CHANGES
from graph.time.plans import Contract, Deadline, Plan, ScheduledEvent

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


def plans_due(draft: Draft, after: int, through: int) -> list[Due]:
    """What the clock passes on its way from one instant to another, in the order of the story."""
    reckoning, found = draft.clock.reckoning, []
    draft.load(By.KIND, (declared.KIND for declared in _OUTCOMES))
    for plan in (each for declared in _OUTCOMES for each in draft.find(declared, By.KIND, declared.KIND)):
        found += [
            (time, plan.order, plan) for time in islice(plan.falls_due(reckoning, after, through), MOST_CHANGES + 1)
        ]
        check_count(len(found), plan.title)
    return [
        _fallen(plan, reckoning.show(time), plan.audience_at(time.start))
        for time, _, plan in sorted(found, key=lambda each: (each[0].start, each[1]))
    ]


def check_count(count: int, title: str) -> None:
    if count > MOST_CHANGES:
        message = (
            f"With {quoted(title)}, over {MOST_CHANGES:,} changes would fall due. Move the clock less far, or quietly."
        )
        raise refusal(ErrorCode.TOO_LARGE, message, "changes")


def _fallen(plan: Plan, at: str, audience: Audience) -> Due:
    kind, wording = _OUTCOMES[type(plan)]
    subject, others = next(iter(plan.entities), None), plan.entities[1:]
    event = {"kind": "EVENT", "text": wording.format(plan.title), "subject": subject, "involves": others}
    return Due(kind, plan.title, at, list(in_keeping([{"addClaim": event}, *plan.changes], at, audience)), plan.uid)


def in_keeping(changes: Sequence[Raw], at: str | None, audience: Audience) -> Iterator[Raw]:
    """The changes with the time and the secrecy of what caused them, unless they have their own."""
    for raw in changes:
        ((name, body),) = raw.items()
        details = dict(body.get("details") or {})
        if name in _DATABLE and at and not details.get("validFrom"):
            details["validFrom"] = at
        is_unsaid = details.get("visibility") is None and details.get("knownTo") is None
        if audience.secret and is_unsaid and name != "changeValue" and isinstance(Change.read(raw).body, Detailed):
            details |= {"visibility": "SECRET", "knownTo": sorted(audience.characters)}
        dated = {"at": at} if name in ("reveal", "revealSelection") and not body.get("at") else {}
        yield {name: {**body, **dated, **({"details": details} if details else {})}}
