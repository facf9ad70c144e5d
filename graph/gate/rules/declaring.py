"""Declaring a universe's meters, clocks, tracks and endings, and choosing among the endings."""

from typing import Any

from graph.canon.audience import EVERYONE, NOBODY
from graph.canon.records import Arrangement
from graph.canon.vocabulary import state_key
from graph.errors import ErrorCode, RefusedError, listed, quoted, refusal
from graph.gate.lookups import By
from graph.gate.rules.fitting import fit_states
from graph.gate.rules.scheduling import check_consequences
from graph.gate.step import Step
from graph.gate.story_changes import ChooseEnding, DeclareState
from graph.state.declarations import ProgressClock, ValueVisibility
from graph.state.endings import judge
from graph.state.predicates import Readings, check_expression
from graph.state.records import INTENT, EndingDeclaration, EndingIntent, ValueDeclaration
from graph.state.state_file import StateFile, read_state_file
from graph.time.recurrence import check_every
from nlp.names import fold


def declare(step: Step, change: DeclareState) -> str:
    """The file is all that the universe declares. A value that it leaves out keeps its states, as plain ones."""
    step.must_see_all("declare story state")
    draft = step.draft
    try:
        declared = read_state_file(change.yaml)
        _check_rules(step, declared)
    except RefusedError as error:
        raise RefusedError(problem.under("yaml") for problem in error.problems) from None
    old = {
        each.uid: each
        for kind in (ValueDeclaration, EndingDeclaration)
        for each in draft.find(Arrangement, By.KIND, kind.KIND)
    }
    for key, (kind, value) in declared.values.items():
        record = ValueDeclaration(uid=ValueDeclaration.id_of(key), title=key, wound=draft.clock.now)
        own = {"value_kind": kind, "rules": value.model_dump_json(exclude_defaults=True)}
        if _put(step, old.pop(record.uid, None), record, own, value.visibility):
            fit_states(step, key, value)
    for key, ending in declared.endings.items():
        finale = EndingDeclaration(uid=EndingDeclaration.id_of(key), title=key)
        _put(
            step,
            old.pop(finale.uid, None),
            finale,
            {"rules": ending.model_dump_json(exclude_defaults=True)},
            ending.visibility,
        )
    for gone in old.values():
        if isinstance(gone, EndingDeclaration) and gone.locked:
            raise refusal(ErrorCode.CONFLICT, f"The ending {gone.title} is locked, and cannot be left out.", "yaml")
        draft.close(gone.uid)
    if (intent := draft.get(EndingIntent, INTENT)) and intent.title not in declared.endings:
        draft.close(INTENT)
    step.goes_against_canon = True
    dropped = f", and no longer {listed(each.title for each in old.values())}" if old else ""
    return f"Declare {listed([*declared.values, *declared.endings]) or 'nothing'}{dropped}"


def _put(step: Step, old: Arrangement | None, new: Arrangement, own: dict[str, Any], shown: ValueVisibility) -> bool:
    if old and all(getattr(old, name) == value for name, value in own.items()):
        return False
    record = old.but(**own) if old else new.but(order=step.draft.next_order(), **own)
    step.sign(record, NOBODY if shown is ValueVisibility.HIDDEN else EVERYONE, None)
    step.touches.add(f"record:{record.uid}")
    step.draft.put(record)
    return True


def _check_rules(step: Step, declared: StateFile) -> None:
    reckoning = step.draft.clock.reckoning
    of_world = {key for key, (_, value) in declared.values.items() if value.is_for(None)}
    for key, (_, clock) in declared.values.items():
        if not isinstance(clock, ProgressClock):
            continue
        own = {other for other, (_, each) in declared.values.items() if each.per in (clock.per, "ENTITY")}
        for rule in clock.advance:
            if rule.when:
                check_expression(rule.when, of_world if clock.is_for(None) else of_world | own, "clocks", key)
            if rule.every:
                check_every(reckoning, reckoning.time_at(step.draft.clock.now or 0), rule.every, "clocks", key)
        check_consequences(clock.set_piece.changes if clock.set_piece else (), "clocks", key, "set_piece")
    for key, ending in declared.endings.items():
        for text in filter(None, (ending.when, ending.score)):
            check_expression(text, of_world, "endings", key)


def choose_ending(step: Step, change: ChooseEnding) -> str:
    step.must_see_all("choose an ending")
    draft, key = step.draft, fold(state_key(change.ending or ""))
    endings = {each.title: each for each in draft.find(EndingDeclaration, By.KIND, EndingDeclaration.KIND)}
    intent = draft.get(EndingIntent, INTENT)
    step.goes_against_canon = True
    for locked in (each for each in endings.values() if each.locked):
        if locked.title != key:
            message = f"The ending {locked.title} is locked. Only undoing commit {locked.since} opens the others."
            raise refusal(ErrorCode.CONFLICT, message, "ending")
        return f"Lock the ending {key}"
    if change.ending is None and not change.lock:
        if intent:
            draft.close(INTENT)
        return "Intend no ending"
    if key not in endings:
        message = f"No ending is called {quoted(change.ending or '')}. There are: {listed(endings) or 'none'}."
        raise refusal(ErrorCode.NOT_FOUND, message, "ending")
    draft.put(EndingIntent(uid=INTENT, secret=True, title=key))
    if not change.lock:
        return f"Intend the ending {key}"
    if not (prospect := judge(Readings(draft), endings[key])).is_eligible:
        cause = prospect.problem or f"{quoted(str(endings[key].declared.when))} does not hold."
        raise refusal(ErrorCode.CONFLICT, f"The ending {key} is not eligible: {cause}", "lock")
    draft.put(endings[key].but(locked=True))
    return f"Lock the ending {key}"
