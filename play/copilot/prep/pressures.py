"""What presses on the next game: dates, threads, hooks, the factions and the players' agency."""

from collections.abc import Collection, Iterator, Sequence

from graph.canon.arrangements import arrangements
from graph.canon.claim_reads import claims_by_id
from graph.canon.view import View
from graph.store.database import Database
from graph.threads.models import ThreadOrigin
from graph.time.plans import Contract, Deadline, Plan, ScheduledEvent
from nlp.loose_ends.lines import topic_of
from play.copilot.agency.reads import Agency, AgencyLevel
from play.copilot.factions.moves import FactionTurn
from play.copilot.grounds import GroundKind
from play.copilot.hooks.hook import Hook, HookHorizon, HookKind
from play.copilot.hooks.phrasing import short
from play.copilot.hooks.ranking import varied
from play.copilot.prep.sheet import WIDTH, Item, brief
from play.copilot.threads.values import RankedThread, counted

_TIMED = (HookKind.DEADLINE, HookKind.CLOCK)
# Further than anything that is near, in days or in sessions.
_LOOKING_AHEAD = 32


def due_items(database: Database, view: View, hooks: Sequence[Hook]) -> Iterator[Item]:
    """Soonest first. A date comes whether or not its hook was dismissed."""
    near = [each for each in hooks if each.kind in _TIMED and each.horizon is not HookHorizon.LONG_TERM]
    dated = [each for each in near if each.kind is HookKind.DEADLINE]
    kinds = (Deadline.KIND, ScheduledEvent.KIND, Contract.KIND) if dated else ()
    arranged = (each for some in arrangements(database, [(view, kind) for kind in kinds]) for each in some)
    reckoning = view.clock.reckoning
    through = view.at + _LOOKING_AHEAD * reckoning.axis.day_length
    plans = {each.uid: each for each in arranged if isinstance(each, Plan)}
    goals = claims_by_id(database, [(view, each.grounds[0].uid) for each in dated if each.grounds[0].uid not in plans])
    times = {uid: next(each.falls_due(reckoning, view.at, through), each.due) for uid, each in plans.items()}
    times |= {each.claim.uid: each.claim.end_date for each in goals if each}
    found = []
    for hook in near:
        if hook.kind is HookKind.CLOCK:
            found.append((hook.horizon is not HookHorizon.IMMEDIATE, through, _due(hook.situation, hook, hook.key)))
        elif time := times.get((ground := hook.grounds[0]).uid):
            days = reckoning.axis.split(time.start)[0] - reckoning.axis.split(view.at)[0]
            left = f"in {counted(days, 'session' if reckoning.axis.counts_sessions else 'day')}" if days else "today"
            day = str(view.show(time))
            text = f"{day[0].upper()}{day[1:]}, {left}: {_what(plans.get(ground.uid), ground.text)}"
            found.append((hook.horizon is not HookHorizon.IMMEDIATE, time.start, _due(text, hook, ground.uid)))
    yield from (item for _, _, item in sorted(found, key=lambda each: (*each[:2], each[2].text)))


def _what(plan: Plan | None, goal: str) -> str:
    if plan is None:
        return f"a goal runs out. {goal}"
    if isinstance(plan, Contract):
        return f"the contract “{plan.title}” runs out."
    return f"the deadline “{plan.title}”." if isinstance(plan, Deadline) else short(plan.title)


def _due(text: str, hook: Hook, uid: str) -> Item:
    return Item(brief(text, 2 * WIDTH), hook.grounds, frozenset({hook.key, uid}), hook.entities)


def thread_items(threads: Sequence[RankedThread]) -> Iterator[Item]:
    """One that names a deadline or a contract tells of it, so the two are not both on the sheet."""
    plans = ((each, it) for each in threads for it in each.grounds if it.kind is GroundKind.PLAN)
    dated = [(it.uid, topic_of(each.matter)) for each, it in plans if each.origin is ThreadOrigin.CANON]
    for each in sorted(threads, key=lambda each: not each.critical):
        # One that was saved from a hook has all the hook's grounds, which other items may rest on too.
        own = [it.uid for it in each.grounds if it.kind in (GroundKind.PLAN, GroundKind.CLAIM) and not each.key]
        marks = [each.kind.lower(), *["critical"] * each.critical, *["looks resolved"] * bool(each.looks_resolved)]
        topic = topic_of(each.title)
        own += [uid for uid, its in dated if its and (its == topic or (len(its) > 1 and its <= topic))]
        yield Item(
            f"{brief(each.title, 160).removesuffix('.')} ({', '.join(marks)}). {each.standing}",
            (each.ground, *each.grounds),
            frozenset({each.uid, each.key or each.uid, *own}),
            each.entities,
        )


def hook_items(hooks: Sequence[Hook], taken: Collection[str]) -> Iterator[Item]:
    """Immediate ones first. What has a date or a clock is told with what falls due."""
    left = [each for each in hooks if each.key not in taken and each.kind not in _TIMED]
    for horizon in HookHorizon:
        its = [each for each in left if each.horizon is horizon]
        best = varied(its, 6)
        for each in (*best, *(each for each in its if each not in best)):
            secret = [each.grounds[0].uid] if each.kind is HookKind.DANGEROUS_SECRET else []
            text = f"{horizon.replace('_', ' ').capitalize()}: {each.description}"
            yield Item(text, each.grounds, frozenset({each.key, *secret}), each.entities)


def faction_items(turn: FactionTurn, near: Collection[str]) -> Iterator[Item]:
    """First those that end a scheme, and then those of factions that the sheet has named."""
    for move in sorted(turn.moves, key=lambda each: (each.step < each.steps, each.faction not in near)):
        marks = ", ".join([f"{move.step} of {move.steps} steps", *["in secret"] * move.is_secret])
        yield Item(f"{brief(move.text, 2 * WIDTH - 30)} ({marks})", move.grounds)


def agency_items(agency: Agency) -> Iterator[Item]:
    for level in (AgencyLevel.HIGH, AgencyLevel.MEDIUM):
        for each in (each for each in agency.findings if each.level is level):
            text = f"{brief(each.reason, WIDTH - 20)} {each.suggestion}"
            yield Item(f"{each.risk.capitalize()} ({level.lower()}): {text}", each.grounds)
