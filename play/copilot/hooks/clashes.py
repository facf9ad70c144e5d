"""Goals that cannot all be reached: one hook for each thing that is fought over."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from graph.canon.claims import Fact
from graph.goals.findings import Finding, Reason, claims_of
from graph.goals.goal import Goal, GoalAim
from graph.library.traits import EntityKind
from graph.tensions.climate import Climate
from play.copilot.hooks.hook import HookKind, Tension
from play.copilot.hooks.phrasing import Phrases, opening, told

_BOLDEST_FIRST = (GoalAim.DESTROY, GoalAim.GAIN, GoalAim.OPPOSE, GoalAim.SUPPORT, GoalAim.PROTECT)
_MOST_PARTIES = 5
_QUARREL = (
    "The quarrel over {prize}",
    "{gets} the upper hand, and {other} will not forget it.",
    "Both are worn out, and a third steps in.",
)
# A title, how it ends if the bolder side wins, and a third way.
_WORDS = {
    GoalAim.DESTROY: (
        "A threat to {prize}",
        "{gets} there first, and {prize} cannot be saved.",
        "The blow falls short, and the damage has to be hidden.",
    ),
    GoalAim.GAIN: (
        "The contest for {prize}",
        "{gets} {prize}, and {other} will do much to undo it.",
        "The party ends up with {prize}, and with both sides at the door.",
    ),
    GoalAim.OPPOSE: (
        "The campaign against {prize}",
        "{gets} the upper hand, and few will speak up for {prize}.",
        "A truce is bought, and someone else pays for it.",
    ),
    GoalAim.SUPPORT: _QUARREL,
    GoalAim.PROTECT: _QUARREL,
}


def clashing_goals(climate: Climate) -> Iterator[Tension]:
    over: defaultdict[str, dict[Finding, Reason]] = defaultdict(dict)
    for conflict in climate.analysis.conflicts:
        one, other = conflict.parties
        # Allies who clash are an unstable alliance, and what the players want of each other is their own affair.
        if other not in climate.situation.allies[one] and not climate.party.issuperset(conflict.parties):
            for reason in conflict.reasons:
                if reason.over and reason.over not in climate.gone:
                    over[reason.over].setdefault(conflict, reason)
    for prize, found in over.items():
        yield _clash(climate, prize, sorted(found.items(), key=lambda pair: (-pair[1].weight, -pair[0].strength)))


def _clash(climate: Climate, prize: str, found: Sequence[tuple[Finding, Reason]]) -> Tension:
    say, (conflict, reason) = Phrases(climate.situation), found[0]
    wants = [(each, Goal.from_stored(str(each.goal))) for each in reason.claims if isinstance(each, Fact) and each.goal]
    fact, goal = min(wants, key=lambda pair: _BOLDEST_FIRST.index(pair[1].aim or GoalAim.PROTECT))
    mover = str(fact.subject)
    other = next(uid for uid in conflict.parties if uid != mover)
    parties = list(dict.fromkeys([mover, other, *(uid for each, _ in found for uid in each.parties)]))[:_MOST_PARTIES]
    rest = [uid for uid in parties[2:] if uid != prize]
    title, won, third = _WORDS[goal.aim or GoalAim.PROTECT]
    stakes = [say.said(each) for each in reason.claims if each is not fact][:2]
    is_timed = climate.situation.view.show(fact.end_date)
    return Tension(
        HookKind.CLASHING_GOALS,
        (prize,),
        title.format(prize=say(prize)),
        told(
            say.said(fact),
            *stakes,
            _incident(climate, say, fact, goal, other, prize),
            f"{say.each(rest)} will not stand by." if rest else None,
        ),
        told(f"{say.does(mover, 'has')} only until {is_timed}." if is_timed else _pressure(say, mover, other, goal)),
        (
            opening(won.format(gets=say.does(mover, "gets"), prize=say(prize), other=say(other))),
            told(f"{say.does(other, 'holds')} out, and {say.does(mover, 'turns')} to more desperate means."),
            third.format(prize=say(prize)),
        ),
        tuple(dict.fromkeys([*parties, prize])),
        say.grounds(claims_of(each for _, each in found)),
        (reason.weight + conflict.strength) / 2,
    )


def _incident(climate: Climate, say: Phrases, fact: Fact, goal: Goal, other: str, prize: str) -> str:
    """How it reaches the table."""
    mover = str(fact.subject)
    if mover in climate.party:
        return f"{say.does(other, 'sends')} someone to warn the party off."
    if other in climate.party:
        return f"The party comes upon the first signs of {goal.methods[0] if goal.methods else 'it'}."
    leaders = (uid for uid in climate.leaders[other] if climate.situation.is_a(uid, EntityKind.CHARACTER))
    asks = say.does(next(leaders, other), "asks")
    # Whoever does not know of a goal can only ask who is behind it.
    if fact.secret or climate.situation.entities[mover].audience.secret:
        signs = "has been asking after" if goal.aim is GoalAim.GAIN else "is working against"
        return f"Someone {signs} {say(prize)}, and {asks} the party to find out who."
    if not goal.methods:
        return "Each side makes the party an offer, on the same day."
    return f"{say.does(mover, 'has')} turned to {goal.methods[0]}, and {asks} the party for help."


def _pressure(say: Phrases, mover: str, other: str, goal: Goal) -> str:
    if goal.priority == 1:
        return f"Nothing matters more to {say(mover)}, and {say.does(other, 'is')} in the way."
    return f"{say(mover)} cannot go further without crossing {say(other)}."
