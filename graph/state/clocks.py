"""What a commit does to progress clocks: the ticks that it earns, and the set pieces of those that it fills."""

import math
from collections.abc import Iterator, Sequence
from itertools import islice

from cypher.statements import statement
from graph.canon.audience import EVERYONE, NOBODY
from graph.gate.draft import Draft
from graph.gate.lookups import By
from graph.inputs import MOST_CHANGES
from graph.state.declarations import Advance, ProgressClock
from graph.state.predicates import Readings
from graph.state.records import ValueDeclaration
from graph.time.due import Due, DueKind, in_keeping
from graph.time.recurrence import occurrences

_HOLDERS = statement("queries/state/holders")


def clocks_due(before: Draft, after: Draft, passed: tuple[int, int] | None, written: Sequence[str]) -> Iterator[Due]:
    """From canon before and after the commit, the story time that it passed, and the entities that it wrote of."""
    was, now = Readings(before), Readings(after)
    declarations = after.find(ValueDeclaration, By.KIND, ValueDeclaration.KIND)
    for declaration in sorted(declarations, key=lambda each: each.order):
        clock = declaration.declared
        # Declaring a clock sets nothing off, whatever holds already.
        if not isinstance(clock, ProgressClock) or declaration.since == after.view.head:
            continue
        started = _started(after, declaration)
        ticks = {rule: _ticks(after, declaration, clock, rule, passed) for rule in clock.advance if rule.every}
        for holder in _holders(after, clock, [*started, *written]):
            value, title = now.value(declaration.title, holder), _title(after, declaration, holder)
            if was.value(declaration.title, holder) < clock.max <= value:
                yield _set_piece(after, clock, title, holder)
            for rule in clock.advance:
                if rule.every:
                    times = ticks[rule] if holder in started and now.holds(rule.when, holder) else 0
                else:
                    times = now.holds(rule.when, holder) and not was.holds(rule.when, holder)
                if clock.clamp(value + times * rule.by) != value:
                    why = (
                        f"{rule.every.removeprefix('every ')}, {times:,} time{'s' * (times != 1)}" if rule.every else ""
                    )
                    change = {"key": declaration.title, "entity": holder, "by": max(-1e12, min(times * rule.by, 1e12))}
                    cause = {"why": f"Every {why}." if why else f"It came true that {rule.when}"[:2_000]}
                    yield Due(DueKind.TICK, title, _now(after), [{"changeValue": change | cause}])


def _started(draft: Draft, declaration: ValueDeclaration) -> list[str | None]:
    """Time moves the world's clock, and an entity's once it has been given a value."""
    if declaration.declared.is_for(None):
        return [None]
    return [row["subject"] for row in draft.database.run(_HOLDERS, ask=draft.view.ask(key=declaration.title))]


def _holders(draft: Draft, clock: ProgressClock, uids: Sequence[str | None]) -> list[str | None]:
    if clock.is_for(None):
        return [None]
    draft.load(By.ENTITY, filter(None, uids))
    entities = filter(None, map(draft.with_id, filter(None, uids)))
    return list(dict.fromkeys(each.uid for each in entities if clock.is_for(each.kind)))


def _ticks(
    draft: Draft, declaration: ValueDeclaration, clock: ProgressClock, rule: Advance, passed: tuple[int, int] | None
) -> int:
    if passed is None or not rule.by:
        return 0
    reckoning = draft.clock.reckoning
    first = declaration.first_tick(reckoning)
    due = occurrences(reckoning, first, str(rule.every), max(passed[0], first.start), passed[1])
    return sum(1 for _ in islice(due, min(math.ceil((clock.max - clock.min) / abs(rule.by)), MOST_CHANGES)))


def _title(draft: Draft, declaration: ValueDeclaration, holder: str | None) -> str:
    return f"{draft.name_of(holder)}'s {declaration.title}" if holder else declaration.title


def _now(draft: Draft) -> str | None:
    return draft.view.show(draft.view.clock.time)


def _set_piece(draft: Draft, clock: ProgressClock, title: str, holder: str | None) -> Due:
    if (piece := clock.set_piece) is None:
        return Due(DueKind.SET_PIECE, title, _now(draft), [])
    event = {"addClaim": {"kind": "EVENT", "text": piece.text, "subject": holder}}
    changes = in_keeping([event, *piece.changes], _now(draft), NOBODY if piece.secret else EVERYONE)
    return Due(DueKind.SET_PIECE, title, _now(draft), list(changes))
