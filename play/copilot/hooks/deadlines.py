"""What is about to fall due, and clocks that are nearly full."""

from collections.abc import Iterator, Sequence

from graph.canon.view import View
from graph.state.declarations import ProgressClock, figure
from graph.state.values import StoryValue
from graph.tensions.climate import Climate
from graph.time.plans import Contract, ContractStage, Deadline, DeadlineStatus, Plan, ScheduledEvent
from graph.time.times import Time
from nlp.names import name_key, words
from play.copilot.grounds import Ground, GroundKind
from play.copilot.hooks.hook import HookHorizon, HookKind, Tension
from play.copilot.hooks.phrasing import Phrases, opening, short, told

# The most that may be left for a hook to be immediate, and near.
_DAYS, _SESSIONS = (3, 21), (1, 3)
_FURTHEST_DAYS = 366
_NEARLY_FULL = 0.5


def _left(view: View, due: Time) -> tuple[str, HookHorizon, float]:
    """How long there is in words, its horizon, and its urgency."""
    if view.clock.now is None:
        return f"It falls on {view.show(due)}, and the clock has not been started.", HookHorizon.LONG_TERM, 0.3
    axis = view.clock.reckoning.axis
    count = axis.split(due.start)[0] - axis.split(view.at)[0]
    unit, (soon, near) = ("session", _SESSIONS) if axis.counts_sessions else ("day", _DAYS)
    horizon = HookHorizon.IMMEDIATE if count <= soon else HookHorizon.NEAR if count <= near else HookHorizon.LONG_TERM
    left = f"There is one {unit} left." if count == 1 else f"There are {count:,} {unit}s left."
    return left if count else "It falls due today.", horizon, 0.25 + 0.75 * near / (near + count)


def deadlines(climate: Climate, plans: Sequence[Plan]) -> Iterator[Tension]:
    view, say = climate.situation.view, Phrases(climate.situation)
    for plan in plans:
        entities = tuple(climate.surviving(plan.entities))
        is_moot = len(entities) < len(plan.entities) if isinstance(plan, Contract) else plan.entities and not entities
        if is_moot or not (due := _next(view, plan)):
            continue
        left, horizon, urgency = _left(view, due)
        title, description, outcomes, weight = _worded(climate, say, plan, entities, str(view.show(due)))
        # Each return of a festival is a hook of its own.
        identity = (plan.uid, due.key) if isinstance(plan, ScheduledEvent) else (plan.uid,)
        ground = Ground(GroundKind.PLAN, plan.uid, plan.line(view.clock.reckoning.show))
        yield Tension(
            HookKind.DEADLINE,
            identity,
            title,
            description,
            left,
            outcomes,
            entities,
            (ground,),
            weight * urgency,
            horizon,
        )


def _next(view: View, plan: Plan) -> Time | None:
    if isinstance(plan, Deadline) and plan.status(view.at) is not DeadlineStatus.PENDING:
        return None
    if isinstance(plan, ScheduledEvent) and plan.every and plan.due and plan.due.start <= view.at:
        reckoning = view.clock.reckoning
        return next(plan.falls_due(reckoning, view.at, view.at + _FURTHEST_DAYS * reckoning.axis.day_length), None)
    is_over = isinstance(plan, Contract) and plan.steps_by(view.at)[-1].stage is ContractStage.EXPIRED
    return plan.due if plan.due and plan.due.start > view.at and not is_over else None


def _worded(
    climate: Climate, say: Phrases, plan: Plan, entities: Sequence[str], due: str
) -> tuple[str, str, tuple[str, ...], float]:
    """A title, a description, the outcomes, and how much such a plan weighs."""
    name = short(plan.title, 120).removesuffix(".")
    if isinstance(plan, Contract):
        step = plan.steps_by(climate.situation.view.at)[-1]
        is_open = step.stage in (ContractStage.OFFERED, ContractStage.TERMS)
        description = told(
            f"“{name}”, {'still unsigned ' * is_open}between {say.each(entities)}, runs out on {due}.",
            step.terms and f"The terms: {short(step.terms)}",
            "Someone is needed to carry the last offer.",
        )
        outcomes = (
            f"It is {'sealed' if is_open else 'renewed'} in time, on harder terms.",
            "It lapses, and each side blames the other.",
        )
        return f"“{name}” runs out", description, outcomes, 0.85
    pursuits = [each for uid in entities for each in climate.situation.pursuits.get(uid, ())]
    wreckers = [
        each.party for each in pursuits if each.aim in ("DESTROY", "OPPOSE") and each.party not in climate.party
    ]
    foes = say.each(dict.fromkeys(wreckers)) if wreckers else None
    if isinstance(plan, Deadline):
        description = told(
            f"“{name}” must be done before {due}.",
            f"{foes} need only cause a delay." if foes else "Something that it needs has gone missing.",
        )
        outcomes = (
            "It is done in time, by calling in a favour that will be remembered.",
            f"It is missed{', and what was planned for that follows' * bool(plan.changes)}.",
        )
        return f"Time runs short: {name}", description, outcomes, 1.0
    description = told(
        f"On {due}: {short(plan.title)}",
        f"All eyes will be on {say.each(entities)}." if entities else None,
        f"{foes} could not ask for a better moment." if foes else "The party is asked to see that nothing goes wrong.",
    )
    return name, description, ("It passes off, narrowly.", "It goes wrong in front of everyone."), 0.7


def goal_deadlines(climate: Climate, plans: Sequence[Plan]) -> Iterator[Tension]:
    view, say = climate.situation.view, Phrases(climate.situation)
    planned = {(uid, each.ends) for each in plans if isinstance(each, Deadline) for uid in each.entities}
    for party, goals in climate.situation.goals.items():
        for fact, goal in goals:
            is_told = any((uid, fact.ends) in planned for uid in fact.involves)
            if is_told or not fact.end_date or not climate.gone.isdisjoint(fact.involves):
                continue
            left, horizon, urgency = _left(view, fact.end_date)
            line = f" So far {say.does(party, 'has')} stopped short of {goal.refuses[0]}." if goal.refuses else ""
            yield Tension(
                HookKind.DEADLINE,
                (fact.uid,),
                opening(f"{say.does(party, 'is')} running out of time"),
                told(
                    say.said(fact),
                    f"On {view.show(fact.end_date)} it will be too late, and haste makes for mistakes.{line}",
                ),
                left,
                (
                    told(f"{say.does(party, 'acts')} too soon, and a trail is left to follow."),
                    told(f"{say.does(party, 'pays')} dearly for outside help."),
                    "The day passes, and the chance with it.",
                ),
                tuple(fact.entities),
                say.grounds([fact]),
                urgency * (1 - 0.1 * goal.priority),
                horizon,
            )


def clocks(climate: Climate, values: Sequence[StoryValue]) -> Iterator[Tension]:
    say = Phrases(climate.situation)
    for each in values:
        clock, holder = each.declaration.declared, each.entity
        if not (isinstance(clock, ProgressClock) and isinstance(each.value, int | float)) or holder in climate.gone:
            continue
        share = (each.value - clock.min) / (clock.max - clock.min)
        if not _NEARLY_FULL <= share < 1:
            continue
        label = clock.label or each.declaration.title.replace("_", " ").capitalize()
        title = f"{label} ({say(holder)})" if holder else label
        is_last = each.value + max([1, *(rule.by for rule in clock.advance)]) >= clock.max
        pace = next((rule.every for rule in clock.advance if rule.every and rule.by > 0), None)
        state = say.grounds([each.state.claim]) if each.state else ()
        yield Tension(
            HookKind.CLOCK,
            (each.declaration.uid, holder or ""),
            title,
            told(
                f"“{title}” stands at {figure(each.value)} of {figure(clock.max)}.",
                f"When it fills: {short(clock.set_piece.text)}" if clock.set_piece else None,
            ),
            told(
                "One more tick fills it." if is_last else "It is at least half full.",
                pace and f"It ticks every {pace.removeprefix('every ')}.",
            ),
            ("The party reads the sign, and sets the clock back.", "It fills while they are busy elsewhere."),
            (holder,) if holder else _named(climate, f"{label} {clock.set_piece.text if clock.set_piece else ''}"),
            state,
            share,
            HookHorizon.IMMEDIATE if is_last else HookHorizon.NEAR,
            "Show the party a sign of it while there is still time to act.",
        )


def _named(climate: Climate, text: str) -> tuple[str, ...]:
    """A clock of the world's refers to no entity, except in its words."""
    said, entities = f" {' '.join(words(text))} ", climate.situation.entities
    found = (uid for uid, each in entities.items() if f" {name_key(each.name)} " in said)
    return tuple(climate.in_order(climate.surviving(found)))
