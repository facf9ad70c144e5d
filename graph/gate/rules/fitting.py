"""Keeps states within their declarations, when either is changed under the other."""

from collections.abc import Iterator, Sequence

from graph.canon.audience import NOBODY
from graph.canon.claims import State
from graph.canon.vocabulary import state_slot
from graph.errors import ErrorCode, RefusedError, quoted, refusal
from graph.gate.details import Details
from graph.gate.draft import Draft, Effect
from graph.gate.lookups import By
from graph.gate.rules.repeating import say
from graph.gate.rules.valuing import audience_of
from graph.gate.step import Step
from graph.state.declarations import Declared
from graph.state.records import ValueDeclaration
from graph.state.values import value_in
from nlp.names import fold


def _states(draft: Draft, key: str, declared: Declared, entity: str | None = None) -> list[State]:
    states = draft.find(State, By.SLOT, state_slot(entity, key)) if entity else draft.find(State, By.STATE_KEY, key)
    draft.load(By.ENTITY, filter(None, (state.subject for state in states)))
    holders = (draft.with_id(state.subject) if state.subject else None for state in states)
    return [
        state for state, holder in zip(states, holders, strict=True) if declared.is_for(holder.kind if holder else None)
    ]


def fit_states(step: Step, key: str, declared: Declared, entity: str | None = None) -> None:
    """Bring the states that the key already has under its declaration: their audience, and today's values."""
    draft, audience = step.draft, audience_of(declared)
    states = _states(draft, key, declared, entity)
    for state in states if audience.secret else ():
        if state.audience != NOBODY:
            draft.put(state.but(**NOBODY.properties()))
    slots = dict.fromkeys(str(state.slot) for state in states)
    draft.load(By.SLOT, slots)
    for state in filter(None, map(draft.holder, slots)):
        try:
            declared.parse(state.value)
        except RefusedError as error:
            message = f"{quoted(step.sentence(state))} does not fit the declaration of {key}: {error}"
            raise refusal(ErrorCode.CONFLICT, message) from None
        fitted = State(subject=state.subject, key=key, value=declared.write(value_in(declared, state)))
        say(step, fitted, audience, Details(rationale="Its declaration changed."))


def fit_entity(step: Step, uid: str) -> None:
    """For an entity that has come to be of a kind, and so under that kind's declarations."""
    entity = step.draft.with_id(uid)
    for each in step.draft.find(ValueDeclaration, By.KIND, ValueDeclaration.KIND) if step.draft.view.sees_all else ():
        if entity and each.declared.is_for(entity.kind):
            fit_states(step, each.title, each.declared, uid)


def unsettled_values(draft: Draft, effects: Sequence[Effect]) -> Iterator[str]:
    """The values that undoing a commit would leave known to more than their declarations allow."""
    for key in dict.fromkeys(
        fold(after.key) if isinstance(after, State) else after.title
        for _, after in effects
        if isinstance(after, ValueDeclaration) or (isinstance(after, State) and after.audience != NOBODY)
    ):
        declaration = draft.get(ValueDeclaration, ValueDeclaration.id_of(key))
        if declaration is None or not audience_of(declared := declaration.declared).secret:
            continue
        if any(state.audience != NOBODY for state in _states(draft, key, declared)):
            yield f"{key} would be {declared.visibility.lower()} with values that players know. Declare it again"
