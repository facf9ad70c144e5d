"""What a commit does to progress clocks: the ticks that it earns, and the set pieces of those that it fills."""

import heapq
from collections.abc import Iterator, Sequence
from itertools import repeat

from cypher.statements import statement
from graph.canon.audience import EVERYONE, NOBODY
from graph.canon.claims import State
from graph.canon.vocabulary import WORLD, state_slot
from graph.gate.draft import Draft
from graph.gate.lookups import By
from graph.state.declarations import Advance, ProgressClock
from graph.state.predicates import Readings
from graph.state.records import ValueDeclaration
from graph.state.values import value_in
from graph.time.due import Due, DueKind, check_count, in_keeping
from graph.time.recurrence import occurrences
from graph.time.times import Span

_HOLDERS = statement("queries/state/holders")


def clocks_due(before: Draft, after: Draft, passed: Sequence[Span], written: Sequence[str]) -> Iterator[Due]:
    """From canon before and after the commit, the story time that it passed, and the entities that it wrote of."""
    was, now, at = Readings(before), Readings(after), after.view.show(after.view.clock.time)
    # Declaring a clock sets nothing off, whatever holds already.
    earlier = {each.uid for each in before.find(ValueDeclaration, By.KIND, ValueDeclaration.KIND)}
    declarations = after.find(ValueDeclaration, By.KIND, ValueDeclaration.KIND)
    for declaration in sorted(declarations, key=lambda each: each.order):
        clock = declaration.declared
        if not isinstance(clock, ProgressClock) or declaration.uid not in earlier:
            continue
        started = _started(after, declaration)
        for holder in _holders(after, clock, [*started, *written]):
            key, value = declaration.title, now.value(declaration.title, holder)
            title = f"{after.name_of(holder)}'s {key}" if holder else key
            if value >= clock.max and _was_filled(before, after, clock, state_slot(holder or WORLD, key)):
                yield Due(DueKind.SET_PIECE, title, at, _set_piece(after, clock, holder))
            holding = [rule for rule in clock.advance if now.holds(rule.when, holder)]
            timed = [rule for rule in holding if rule.every and holder in started]
            # Players may read why a value changed, and a condition may speak of what is hidden.
            steps = [(_ticked(after, declaration, clock, timed, passed, value) - value, "Time passed.")]
            steps += [
                (rule.by, "Its condition came true.")
                for rule in holding
                if not (rule.every or was.holds(rule.when, holder))
            ]
            for by, why in steps:
                if (moved := clock.clamp(value + by)) != value:
                    change = {"key": key, "entity": holder, "by": round(moved - value, 6), "why": why}
                    yield Due(DueKind.TICK, title, at, [{"changeValue": change}])
                    value = moved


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


def _was_filled(before: Draft, after: Draft, clock: ProgressClock, slot: str) -> bool:
    """Whether a clock that is full became so in this commit. One that a merge or a split brought was full already."""
    state = after.holder(slot)
    if state is None or ((earlier := before.get(State, state.uid)) and earlier.slot != slot):
        return False
    return value_in(clock, before.holder(slot)) != clock.max


def _ticked(
    draft: Draft,
    declaration: ValueDeclaration,
    clock: ProgressClock,
    rules: Sequence[Advance],
    passed: Sequence[Span],
    value: float,
) -> float:
    """Where the rules take a value, tick by tick in the order of the story. It stops on filling."""
    reckoning = draft.clock.reckoning
    first = declaration.first_tick(reckoning)
    ticks = (
        zip(
            (time.start for time in occurrences(reckoning, first, str(rule.every), max(start, first.start), end)),
            repeat(rule.by),
        )
        for start, end in passed
        for rule in rules
    )
    only_falls = all(rule.by < 0 for rule in rules)
    for count, (_, by) in enumerate(heapq.merge(*ticks)):
        check_count(count, declaration.title)
        value = clock.clamp(value + by)
        if value == (clock.min if only_falls else clock.max):
            break
    return value


def _set_piece(draft: Draft, clock: ProgressClock, holder: str | None) -> list[dict[str, object]]:
    if (piece := clock.set_piece) is None:
        return []
    event = {"addClaim": {"kind": "EVENT", "text": piece.text, "subject": holder}}
    # With no date it stands at the clock, after all that was written before it.
    return list(in_keeping(draft, [event, *piece.changes], None, NOBODY if piece.secret else EVERYONE))
