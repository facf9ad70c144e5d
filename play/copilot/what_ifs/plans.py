"""The deadlines, contracts and scheduled events that fall due, are met or are put in doubt."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import combinations

from graph.state.records import ValueDeclaration
from graph.time.due import DueKind
from graph.time.plans import Contract, ContractStage, Deadline, DeadlineStatus, Plan, ScheduledEvent
from graph.what_ifs.trials import Fallen
from nlp.names import fold
from play.copilot.grounds import Ground, GroundKind
from play.copilot.what_ifs.contrasts import Contrast
from play.copilot.what_ifs.reports import Consequence
from play.copilot.what_ifs.reports import ConsequenceKind as Kind
from play.copilot.what_ifs.reports import ConsequenceTerm as Term
from play.copilot.what_ifs.ties import HOSTILE

_MOST_EFFECTS = 5
_NOUNS = {Deadline: "deadline", Contract: "contract", ScheduledEvent: "event"}
_OUTCOMES = {
    DueKind.EVENT: "“{}” comes to pass",
    DueKind.DEADLINE: "The deadline “{}” is missed",
    DueKind.CONTRACT: "The contract “{}” expires",
    DueKind.TICK: "The clock “{}” ticks",
    DueKind.SET_PIECE: "The clock “{}” is full",
}


def fell_due(both: Contrast, fallen: Sequence[Fallen]) -> Iterator[Consequence]:
    """What repeats is told once."""
    alike: defaultdict[tuple[DueKind, str, str | None], list[Fallen]] = defaultdict(list)
    for each in fallen:
        alike[each.due.kind, each.due.title, each.due.plan].append(each)
    for (kind, title, uid), times in alike.items():
        first, last = times[0], times[-1]
        basis = both.before.plans.get(uid or "") or _declaration(kind, title)
        text = _OUTCOMES[kind].format(title.rstrip("."))
        if times[1:]:
            text += f" {len(times):,} times" + (f", from {first.due.at} to {last.due.at}" if first.due.at else "")
        elif first.due.at:
            text += f" on {first.due.at}"
        # The first change of a plan only records that it fell due.
        effects = [
            each if each.endswith((".", ")")) else f"{each}." for each in last.summaries[bool(uid) :][:_MOST_EFFECTS]
        ]
        at = both.after.view.clock.reckoning.parse(first.due.at).start if first.due.at else both.after.view.at
        yield both.follows(both.term_of(at), Kind.DUE, " ".join([f"{text}.", *effects]), *filter(None, [basis]))


def _declaration(kind: DueKind, title: str) -> Ground | None:
    # An entity's own clock is titled with its name.
    key = title.rpartition("'s ")[2]
    is_a_clock = kind in (DueKind.TICK, DueKind.SET_PIECE)
    return Ground(GroundKind.PLAN, ValueDeclaration.id_of(fold(key)), f"The clock “{key}”") if is_a_clock else None


def plans(both: Contrast) -> Iterator[Consequence]:
    for was in both.before.plans.values():
        if not _is_pending(was, both.before.view.at):
            continue
        called, now = f"The {_NOUNS[type(was)]} “{was.title.rstrip('.')}”", both.after.plans.get(was.uid)
        if now is None:
            yield both.follows(Term.IMMEDIATE, Kind.PLAN, f"{called} is called off.", was)
        elif isinstance(now, Deadline) and now.status(both.after.view.at) is DeadlineStatus.MET:
            yield both.follows(Term.IMMEDIATE, Kind.PLAN, f"{called} is met.", was)
        elif _is_pending(now, both.after.view.at):
            yield from _doubts(both, called, was)


def _is_pending(plan: Plan, instant: int) -> bool:
    if isinstance(plan, Deadline):
        return plan.status(instant) is DeadlineStatus.PENDING
    if isinstance(plan, Contract):
        return plan.steps_by(instant)[-1].stage is not ContractStage.EXPIRED
    if isinstance(plan, ScheduledEvent) and plan.every:
        return plan.stops is None or instant < plan.stops
    return plan.ends is not None and instant < plan.ends


def _doubts(both: Contrast, called: str, plan: Plan) -> Iterator[Consequence]:
    term, is_contract = both.term_of(plan.ends), isinstance(plan, Contract)
    if isinstance(plan, Deadline):
        called += f", due {both.before.view.show(plan.due)},"
    if lost := [uid for uid in plan.entities if uid in both.lost]:
        text = f"{called} {'cannot be kept' if is_contract else 'is in doubt'} without {both.names(lost)}."
        yield both.follows(term, Kind.PLAN, text, plan, *lost)
    elif headless := [uid for uid in plan.entities if uid in both.leaderless]:
        text = f"{called} is in doubt while nobody speaks for {both.names(headless)}."
        yield both.follows(term, Kind.PLAN, text, plan, *headless)
    elif taken := [uid for uid in plan.entities if both.after.holders(uid).keys() - both.before.holders(uid).keys()]:
        holders = dict.fromkeys(each for uid in taken for each in both.after.holders(uid))
        text = f"{called} now turns on {both.names(holders)}, who would hold {both.names(taken)}."
        yield both.follows(term, Kind.PLAN, text, plan, *taken)
    for pair in combinations(plan.entities, 2) if is_contract else ():
        if both.after.between(*pair, HOSTILE) and not both.before.between(*pair, HOSTILE):
            text = f"{called} is unlikely to last, now that {both.names(pair)} are enemies."
            yield both.follows(term, Kind.PLAN, text, plan, *pair)
