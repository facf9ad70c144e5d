"""The threads that are in a story's turns and in canon, before a keeper has had a say."""

from collections.abc import Iterator, Sequence

from graph.canon.arrangements import arrangements
from graph.canon.claims import Fact, Settlement
from graph.ids import derived_id
from graph.library.traits import EntityKind
from graph.threads.models import ThreadKind, ThreadOrigin, ThreadStatus
from graph.threads.storage import settlements
from graph.time.plans import Contract, ContractStage, Deadline, DeadlineStatus, Plan
from nlp.loose_ends.finding import Saying, loose_ends
from nlp.loose_ends.lines import Voice
from play.copilot.grounds import Ground, GroundKind
from play.copilot.threads.table import Table, clipped
from play.copilot.threads.values import HEAVIEST, RankedThread

MOST_FOUND = 200
_MOST_GROUNDS = 3
_LONGEST_TITLE = 150
_NEAR_DAYS = 3
_EXCHANGE = 8
_ADDRESSED = (ThreadKind.PROMISE, ThreadKind.QUEST)


def in_turns(table: Table) -> list[RankedThread]:
    """The heaviest, and of those the latest, if there are too many."""
    every = loose_ends(table.lines)
    kept = sorted(every, key=lambda sayings: (_weight(sayings), sayings[-1].line))[-MOST_FOUND:]
    kept.sort(key=lambda sayings: sayings[0].line)
    named = table.named([sayings[0].sentence.text for sayings in kept])
    return [_said(table, sayings, names) for sayings, names in zip(kept, named, strict=True)]


def in_canon(table: Table) -> list[RankedThread]:
    found = arrangements(table.database, [(table.view, Deadline.KIND), (table.view, Contract.KIND)])
    plans = [each for its in found for each in its if isinstance(each, Plan)]
    facts = settlements(table.database, table.view)
    table.load(uid for each in (*plans, *facts) for uid in each.entities)
    return [*_planned(table, plans), *_mysteries(table, facts)]


def _weight(sayings: Sequence[Saying]) -> int:
    """What is said in three turns matters more than it seemed. The heaviest weight is a keeper's to give."""
    repeated = len({each.line for each in sayings}) >= 3
    return min(max(each.weight for each in sayings) + repeated, HEAVIEST - 1)


def _said(table: Table, sayings: Sequence[Saying], named: dict[str, str]) -> RankedThread:
    first = sayings[0]
    line, kind = table.lines[first.line], ThreadKind(first.kind)
    ids = [derived_id("thr", table.turns[each.line].uid, each.kind.value, sorted(each.topic)) for each in sayings]
    to = _hearer(table, first, named) if kind in _ADDRESSED and first.sentence.spoken else None
    who = " to ".join(entity.name for uid in (line.who, to) if (entity := table.entity(uid))) if line.who else ""
    words = clipped(first.headline, _LONGEST_TITLE)
    words = f"“{words}”" if first.sentence.spoken else words
    return RankedThread(
        uid=ids[0],
        kind=kind,
        origin=ThreadOrigin.TURN,
        title=f"{clipped(who, 45)}: {words}" if who else words,
        weight=_weight(sayings),
        entities=table.ids([line.who, to, *named]),
        grounds=tuple(table.ground(each.line, each.sentence.text) for each in sayings[:_MOST_GROUNDS]),
        by=line.who,
        to=to,
        matter=first.what,
        gist=first.what,
        sayings=tuple(dict.fromkeys(ids)),
        opened_in=table.scenes[line.scene].uid,
        start=first.line,
        said_in=tuple(dict.fromkeys(each.line for each in sayings)),
        by_players=line.voice is Voice.PLAYER,
    )


def _hearer(table: Table, saying: Saying, named: dict[str, str]) -> str | None:
    """The character who is called by name, or else the only other who has just been speaking."""
    line, text = table.lines[saying.line], saying.sentence.text.rstrip(".!?")
    for uid, name in named.items():
        is_called = text.startswith(f"{name},") or text.endswith(f", {name}") or f", {name}," in text
        if is_called and uid != line.who and (entity := table.entity(uid)) and entity.kind == EntityKind.CHARACTER:
            return uid
    before = table.lines[max(saying.line - _EXCHANGE, 0) : saying.line]
    others = {each.who for each in before if each.scene == line.scene} - {line.who, None}
    return others.pop() if len(others) == 1 else None


def _planned(table: Table, plans: Sequence[Plan]) -> Iterator[RankedThread]:
    view = table.view
    for plan in plans:
        if isinstance(plan, Deadline):
            kind, weight, is_over = ThreadKind.QUEST, 4, plan.status(view.at) is DeadlineStatus.MET
        else:
            assert isinstance(plan, Contract)
            stage = plan.steps_by(view.at)[-1].stage
            is_offer = stage in (ContractStage.OFFERED, ContractStage.TERMS)
            kind, weight = (ThreadKind.HOOK, 2) if is_offer else (ThreadKind.PROMISE, 3)
            is_over = stage is ContractStage.EXPIRED
        due = None if is_over else plan.due
        yield RankedThread(
            uid=derived_id("thr", table.story.uid, plan.uid),
            kind=kind,
            origin=ThreadOrigin.CANON,
            title=plan.title,
            weight=weight,
            status=ThreadStatus.RESOLVED if is_over else ThreadStatus.OPEN,
            entities=table.ids(plan.entities),
            grounds=(Ground(GroundKind.PLAN, plan.uid, plan.line(view.clock.reckoning.show)),),
            matter=plan.title,
            due=f"{'It was' if due.start <= view.at else 'It is'} due {view.show(due)}" if due else None,
            pressing=due is not None and due.start <= view.at + _NEAR_DAYS * view.clock.reckoning.axis.day_length,
        )


def _mysteries(table: Table, facts: Sequence[Fact]) -> Iterator[RankedThread]:
    explained = {frozenset(each.depends_on) for each in facts if each.settles == Settlement.EXPLANATION}
    for fact in (each for each in facts if each.settles == Settlement.MYSTERY):
        yield RankedThread(
            uid=derived_id("thr", table.story.uid, fact.uid),
            kind=ThreadKind.QUESTION,
            origin=ThreadOrigin.CANON,
            title=clipped(str(fact.text), _LONGEST_TITLE),
            status=ThreadStatus.RESOLVED if frozenset(fact.depends_on) in explained else ThreadStatus.OPEN,
            entities=table.ids(fact.entities),
            grounds=(Ground(GroundKind.CLAIM, fact.uid, str(fact.text)),),
            matter=str(fact.text),
        )
