"""A move as the sentence of an event."""

from collections.abc import Collection, Sequence
from itertools import chain, count

from graph.goals.goal import GoalAim
from graph.library.traits import EntityKind
from play.copilot.factions.board import Board
from play.copilot.factions.moves import MoveOutcome
from play.copilot.factions.schemes import Scheme
from play.copilot.hooks.phrasing import opening

# What it was for, and how it reads once it is done.
_AIMS = {
    GoalAim.GAIN: ("to get hold of {}", "and at last got hold of {}"),
    GoalAim.DESTROY: ("to bring down {}", "and at last brought down {}"),
    GoalAim.OPPOSE: ("to undermine {}", "and left {} with few friends"),
    GoalAim.PROTECT: ("to safeguard {}", "and made {} secure for now"),
    GoalAim.SUPPORT: ("to strengthen {}", "and put {} on a firm footing"),
}
_TAKING = {
    EntityKind.CHARACTER: ("to win over {}", "and at last won over {}"),
    EntityKind.LOCATION: ("to take control of {}", "and at last took control of {}"),
    EntityKind.FACTION: ("to take control of {}", "and at last took control of {}"),
}
# By whether it went well, and whether an opponent is named.
_ENDS = {
    (True, True): (
        "and caught {} unprepared",
        "and {} could not stop it",
        "and {} answered too late",
        "and {} gave ground",
    ),
    (True, False): ("and made a start", "and gained ground", "and only the last step remained"),
    (False, True): ("but {} saw it coming", "but {} stood firm", "but {} got there first", "but {} turned it aside"),
    (False, False): ("but nothing came of it", "but it fell short", "but the moment was wrong", "but luck ran out"),
}


def _from(items: Sequence[str], start: int) -> list[str]:
    at = start % len(items)
    return [*items[at:], *items[:at]]


def fresh(texts: Sequence[str], told: Collection[str]) -> str:
    """The first that canon does not have, since saying an event again would change nothing."""
    again = (f"{texts[0].removesuffix('.')} (attempt {number})." for number in count(2))
    return next(each for each in chain(texts, again) if each not in told)


def event_text(
    board: Board, scheme: Scheme, deeds: Sequence[str], outcome: MoveOutcome, step: int, foe: str | None, variant: int
) -> str:
    say, pursuit = board.say, scheme.pursuit
    taking = _TAKING.get(EntityKind(board.situation.entities[pursuit.target].kind))
    purpose, done = (pursuit.aim is GoalAim.GAIN and taking) or _AIMS[pursuit.aim]
    target = "their own position" if pursuit.target == pursuit.party else say(pursuit.target)
    went_well, who = outcome is not MoveOutcome.SETBACK, say(pursuit.party)
    # A target who resists has been named already.
    foe = None if foe == pursuit.target else foe
    if outcome is MoveOutcome.ACHIEVED:
        ends = [f"{done.format(target)}{f', despite {say(foe)}' if foe else ''}"]
        deeds = _from(deeds, -1)
    else:
        if went_well and not foe:
            options = [_ENDS[True, False][2 if step == scheme.steps - 1 else min(step - 1, 1)]]
        else:
            options = _from(_ENDS[went_well, bool(foe)], variant)
        who = f"T{purpose.format(target)[1:]}, {who}"
        ends = [each.format(say(foe) if foe else "") for each in options]
        # The boldest deed is kept for the end.
        deeds = _from(deeds[:-1], scheme.step + scheme.setbacks)
    texts = [opening(f"{who} {deed}, {end}.") for end in ends for deed in deeds]
    return fresh(texts, board.events(pursuit.party))
