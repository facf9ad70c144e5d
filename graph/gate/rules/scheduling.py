"""Scheduled events, deadlines and presence schedules."""

import json
from collections.abc import Mapping, Sequence
from typing import Any, TypeVar

from graph.canon.records import Authority
from graph.errors import ErrorCode, listed, quoted, refusal
from graph.gate.changes import Change
from graph.gate.details import Details
from graph.gate.lookups import By
from graph.gate.step import Step
from graph.gate.story_changes import CancelPlan, MeetDeadline, Planned, ScheduleEvent, SetDeadline, SetPresence
from graph.library.traits import EntityKind
from graph.time.plans import Deadline, DeadlineStatus, Plan, PresenceSchedule, ScheduledEvent
from graph.time.presence import check_blocks
from graph.time.recurrence import check_every
from graph.time.times import Time
from nlp.names import fold

P = TypeVar("P", bound=Plan)

_ITS_OWN = ("title", "entities", "ends", "ends_precision", "every", "stops", "consequences", "weekly", "course")


def check_consequences(changes: Sequence[Mapping[str, Any]], *path: str) -> None:
    """Their shape is checked now, and their mentions when they fall due."""
    for at, raw in enumerate(changes):
        if Change.read(raw, *path, str(at)).name in ("moveClock", "setTimekeeping", "declareState"):
            raise refusal(ErrorCode.INVALID, "A consequence cannot move the clock or change declarations.", *path, at)


def make_plan(
    step: Step, plan: P, change: Planned, mentions: Sequence[str] | None, field: str, due: Time | None
) -> str:
    if change.consequences and step.proposal.author.authority is not Authority.GM:
        # They are staged in a keeper's name and view, which would lend both to whoever wrote them.
        raise refusal(ErrorCode.INVALID, "Only a keeper gives a plan consequences.", "consequences")
    check_consequences(change.consequences or (), "consequences")
    plan.title, plan.consequences = change.title, json.dumps(change.consequences) if change.consequences else None
    plan.entities = list(dict.fromkeys(step.entity(each, field, at).uid for at, each in enumerate(mentions or ())))
    plan.ends, plan.ends_precision = (due.start, due.precision) if due else (None, None)
    count = len(change.consequences or ())
    return _open(step, plan, change.details) + f", with {count} consequence{'s' * (count != 1)}" * bool(count)


def _open(step: Step, plan: Plan, details: Details | None) -> str:
    """Put a plan into the draft, unless that audience already has it."""
    if details and details.valid_from:
        raise refusal(ErrorCode.INVALID, "A plan holds from when it is made.", "details", "validFrom")
    audience, now = step.audience(details), step.draft.clock.instant
    step.sign(plan, audience, details)
    if not any(
        each.has_begun(now)
        and each.audience_at(now).covers(audience)
        and all(getattr(each, name, None) == getattr(plan, name, None) for name in _ITS_OWN)
        for each in step.draft.find(type(plan), By.KIND, plan.KIND)
    ):
        plan.uid, plan.order = step.new_id("pln"), step.draft.next_order()
        step.draft.put(plan)
    return plan.line(step.show) + step.secrecy(audience)


def must_be_ahead(step: Step, time: Time, field: str) -> Time:
    if (now := step.draft.clock.reading.time) and time.start <= step.draft.clock.instant:
        message = f"{step.show(time)} has already begun: the clock reads {step.show(now)}."
        raise refusal(ErrorCode.INVALID, message, field)
    return time


def find_plan(step: Step, declared: type[P], ref: str, field: str) -> P:
    """By id or title."""
    kinds = [each for each in (declared, *declared.__subclasses__()) if "KIND" in vars(each)]
    plans = [each for kind in kinds for each in step.draft.find(kind, By.KIND, kind.KIND)]
    pinned = step.proposal.pins.get(field, ref)
    found = [each for each in plans if each.uid == pinned] or [each for each in plans if fold(each.title) == fold(ref)]
    what = declared.__name__.lower()
    if not found or (pinned != ref and found[0].uid != pinned and not step.desk.repin):
        raise refusal(ErrorCode.NOT_FOUND, f"No {what} in this universe is called {quoted(ref)}.", field)
    if len(found) > 1:
        options = listed(f"{each.uid} ({each.line(step.show)})" for each in sorted(found, key=lambda each: each.order))
        raise refusal(ErrorCode.CONFLICT, f"{quoted(ref)} matches several: {options}. Use an id.", field)
    step.pins[field] = found[0].uid
    step.touches.add(f"record:{found[0].uid}")
    return found[0]


def schedule_event(step: Step, change: ScheduleEvent) -> str:
    first, stop = step.time(change.at, "at"), step.time(change.until, "until")
    assert first
    if change.every:
        check_every(step.draft.clock.reckoning, first, change.every, "every")
    else:
        must_be_ahead(step, first, "at")
    if stop and not (change.every and stop.start > first.start):
        raise refusal(ErrorCode.INVALID, "until ends a schedule that repeats, and comes after its first time.", "until")
    event = ScheduledEvent(every=change.every, stops=stop and stop.start, stops_precision=stop and stop.precision)
    return f"Schedule {make_plan(step, event, change, change.involves, 'involves', first)}"


def set_deadline(step: Step, change: SetDeadline) -> str:
    if (change.due is None) == (change.within is None):
        raise refusal(ErrorCode.INVALID, "Give one of due and within.")
    clock = step.draft.clock
    due = step.time(change.due, "due") or clock.reckoning.time_at(
        clock.reckoning.after(clock.now or 0, str(change.within), "within")
    )
    return make_plan(step, Deadline(), change, change.involves, "involves", must_be_ahead(step, due, "due"))


def meet_deadline(step: Step, change: MeetDeadline) -> str:
    deadline, time = find_plan(step, Deadline, change.deadline, "deadline"), step.time(change.at, "at")
    at = time.start if time else step.draft.clock.instant
    if at > step.draft.clock.instant:
        raise refusal(ErrorCode.INVALID, "That is after the clock. Meet the deadline when the time has come.", "at")
    if deadline.status(at) is DeadlineStatus.MISSED:
        message = f"{deadline.line(step.show)}, was missed. If it was met in time, say when."
        raise refusal(ErrorCode.CONFLICT, message, "at" if time else "deadline")
    if deadline.status(at) is DeadlineStatus.PENDING:
        step.draft.put(deadline := deadline.but(met=at))
    return deadline.line(step.show)


def set_presence(step: Step, change: SetPresence) -> str:
    """Replaces the character's schedule for the same audience."""
    character = step.entity(change.character, "character", kind=EntityKind.CHARACTER)
    check_blocks(step.draft.clock.reckoning, change.blocks, "blocks")
    audience = step.audience(change.details)
    weekly = json.dumps([block.model_dump(mode="json", by_alias=True) for block in change.blocks])
    for each in step.draft.find(PresenceSchedule, By.KIND, PresenceSchedule.KIND):
        if (each.entities, each.audience) == ([character.uid], audience) and each.weekly != weekly:
            step.draft.close(each.uid)
    if not change.blocks:
        return f"{character.name} has no presence schedule"
    schedule = PresenceSchedule(title="Presence", entities=[character.uid], weekly=weekly)
    return f"{character.name}: {_open(step, schedule, change.details)}"


def cancel(step: Step, change: CancelPlan) -> str:
    plan = find_plan(step, Plan, change.plan, "plan")
    step.draft.close(plan.uid)
    return f"Cancel: {plan.line(step.show)}"
