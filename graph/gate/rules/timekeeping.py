"""How a universe tells the time, and what time it is."""

from collections.abc import Iterator
from datetime import UTC, datetime

from cypher.statements import statement
from graph.errors import ErrorCode, RefusedError, quoted, refusal
from graph.gate.draft import Draft
from graph.gate.lookups import By
from graph.gate.step import Step
from graph.gate.story_changes import ClockAction, MoveClock, SetTimekeeping
from graph.state.declarations import ProgressClock
from graph.state.records import ValueDeclaration
from graph.time.plans import PresenceSchedule, ScheduledEvent
from graph.time.presence import check_blocks
from graph.time.reckoning import Policy, Reckoning, check_zone
from graph.time.records import CLOCK, TIMEKEEPING, ClockSetting, Timekeeping
from graph.time.recurrence import check_every
from graph.time.times import BEGINNING, Precision, Time

_STORED = statement("queries/time/stored")


def set_timekeeping(step: Step, change: SetTimekeeping) -> str:
    step.must_see_all("change how time is kept")
    draft, was, now = step.draft, step.draft.clock.reckoning, step.draft.clock.now
    edited = Reckoning(
        change.policy or was.policy,
        check_zone(change.time_zone, "timeZone") if change.time_zone else was.zone,
        change.calendar if "calendar" in change.model_fields_set else was.calendar,
    )
    if edited.policy is Policy.GAME and edited.calendar:
        raise refusal(ErrorCode.INVALID, "Game time counts sessions, and has no calendar.", "calendar")
    record, setting = Timekeeping.of(edited), draft.get(ClockSetting, CLOCK)
    if draft.get(Timekeeping, TIMEKEEPING) or edited != was:
        draft.put(record)
    step.goes_against_canon = True
    for cause in times_moved(draft, was, draft.clock.kept.time if setting and change.now is None else None):
        raise refusal(ErrorCode.CONFLICT, f"{cause}.")

    is_real = edited.policy is Policy.REAL
    if start := step.time(change.now, "now"):
        latest, is_another_axis = draft.clock.latest(), now is None or _moves_the_clock(was, edited, was.time_at(now))
        if is_another_axis and latest is not None and latest > start.start:
            message = f"Canon reaches to {was.show(was.time_at(latest))}, which would then lie in the future."
            raise refusal(ErrorCode.CONFLICT, message, "now")
        # On another axis, nothing has been passed.
        _set(step, start.start, setting, quiet=is_another_axis)
        if is_another_axis:
            _wind(draft)
    elif is_real != (was.policy is Policy.REAL) and (is_real or setting):
        _set(step, _origin(edited, draft.view.clock.wall) if now is None else now, None, quiet=now is None)
        if now is None:
            _wind(draft)
    return f"Keep {record.title}"


def _origin(reckoning: Reckoning, wall: int) -> int:
    """Where a running clock starts if nobody says: today, or the first day of an invented calendar."""
    return 0 if reckoning.calendar else reckoning.instant_of(datetime.fromtimestamp(wall, UTC))


def _moves_the_clock(was: Reckoning, edited: Reckoning, now: Time) -> bool:
    # In another time zone, the present is still the present.
    return not (was.axis.zone and edited.axis.zone) and was.moves(edited, now)


def times_moved(draft: Draft, was: Reckoning, clock: Time | None) -> Iterator[str]:
    """What would come to mean something else, now that the draft tells the time in another way."""
    edited = draft.clock.reckoning
    if edited == was:
        return
    rows = draft.database.run(_STORED, ask=draft.view.ask(without=list(draft.written)))
    events = draft.find(ScheduledEvent, By.KIND, ScheduledEvent.KIND)
    records = (each for each in (*draft.written.values(), *events) if each and not isinstance(each, ClockSetting))
    times = [
        *(Time(row["start"], Precision(row["precision"])) for row in rows),
        *(t for each in records for t in each.times()),
    ]
    for time in times:
        if was.moves(edited, time):
            yield f"That would move {was.show(time)}, a time that canon already has"
    if clock and _moves_the_clock(was, edited, clock):
        yield f"That would move the clock, which reads {was.show(clock)}. Say what time it is now"
    yield from rules_broken(draft)


def rules_broken(draft: Draft) -> Iterator[str]:
    """The first schedule or clock whose weekdays, hours or units the calendar does not have."""
    edited, what = draft.clock.reckoning, ""
    try:
        for event in draft.find(ScheduledEvent, By.KIND, ScheduledEvent.KIND):
            if event.every and event.due:
                what = f"The schedule {quoted(event.title)}"
                check_every(edited, event.due, event.every)
        for schedule in draft.find(PresenceSchedule, By.KIND, PresenceSchedule.KIND):
            what = f"The presence schedule of {draft.name_of(schedule.entities[0])}"
            check_blocks(edited, schedule.blocks)
        for each in draft.find(ValueDeclaration, By.KIND, ValueDeclaration.KIND):
            what = f"The clock {each.title}"
            for rule in each.declared.advance if isinstance(each.declared, ProgressClock) else ():
                if rule.every:
                    check_every(edited, each.first_tick(edited), rule.every)
    except RefusedError as error:
        yield f"{what} would no longer fit: {str(error).rstrip('.')}"


def move_clock(step: Step, change: MoveClock) -> str:
    if [change.to, change.by, change.action].count(None) != 2:
        raise refusal(ErrorCode.INVALID, "Give one of to, by and action.")
    clock, setting = step.draft.clock, step.draft.get(ClockSetting, CLOCK)
    was, reckoning = clock.now, clock.reckoning
    step.touches |= {f"record:{CLOCK}", f"record:{TIMEKEEPING}"}
    step.goes_against_canon = True
    if change.action:
        return _act(step, change.action, setting, bool(change.quietly))
    target = step.time(change.to, "to")
    instant = target.start if target else reckoning.after(was or 0, str(change.by), "by")
    if setting is None or instant != was:
        _set(step, instant, setting, quiet=bool(change.quietly))
    if was is None and target:
        _wind(step.draft)
    shown = step.show(reckoning.time_at(instant))
    if was is not None and instant < was:
        return f"Turn the clock back to {shown}. What was written since, dated or not, lies in the future again."
    return f"{'Advance' if change.by else 'Set'} the clock to {shown}"


def _act(step: Step, action: ClockAction, setting: ClockSetting | None, quiet: bool) -> str:
    clock, wall = step.draft.clock, step.draft.view.clock.wall
    if setting is None or clock.reckoning.policy is not Policy.REAL:
        raise refusal(
            ErrorCode.INVALID, "Only a clock that runs in real time is paused, resumed or caught up.", "action"
        )
    if action is ClockAction.CATCH_UP:
        lost = setting.behind + setting.elapsed(wall) * setting.paused
        _set(step, clock.instant + lost, None, quiet=quiet, paused=setting.paused)
    elif setting.paused != (action is ClockAction.PAUSE):
        _set(step, clock.instant, setting, quiet=quiet, paused=not setting.paused)
    verb = {ClockAction.PAUSE: "Pause the clock at", ClockAction.RESUME: "Resume the clock from"}
    return f"{verb.get(action, 'Catch the clock up to')} {step.show(clock.reckoning.time_at(clock.instant))}"


def _set(step: Step, instant: int, was: ClockSetting | None, quiet: bool = False, paused: bool | None = None) -> None:
    """Anchor the clock at an instant. It keeps from its last setting the pause, and the time lost in pauses."""
    reckoning, wall = step.draft.clock.reckoning, step.draft.view.clock.wall
    setting = ClockSetting(uid=CLOCK, secret=False, instant=instant, precision=reckoning.time_at(instant).precision)
    if not quiet:
        # From where it was last set, so that what a running clock has passed since counts too.
        last = step.draft.get(ClockSetting, CLOCK)
        step.draft.clock.note_passed(last.instant if last else BEGINNING, instant)
    if reckoning.policy is Policy.REAL:
        setting.anchored_at = wall
        setting.paused = bool(was and was.paused) if paused is None else paused
        setting.behind = was.behind + was.elapsed(wall) * was.paused if was else 0
    step.draft.put(setting)


def _wind(draft: Draft) -> None:
    """Have progress clocks count from now, when the story's clock starts: no time has passed for them yet."""
    for each in draft.find(ValueDeclaration, By.KIND, ValueDeclaration.KIND):
        if isinstance(each.declared, ProgressClock) and any(rule.every for rule in each.declared.advance):
            draft.put(each.but(wound=draft.clock.now))
