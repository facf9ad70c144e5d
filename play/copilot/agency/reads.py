"""Weighs the signs of each risk, or says that there is too little to tell."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum

from graph.canon.view import View
from graph.store.database import Database
from graph.stories.models import Story
from graph.threads.models import ThreadKind
from nlp.loose_ends.lines import Voice
from play.copilot.agency import signs
from play.copilot.agency.aims import Aim, AimState, aims_at
from play.copilot.agency.signs import RECENT_SCENES, Recent, Sign
from play.copilot.grounds import Ground
from play.copilot.threads.reads import keepers_table, threads_at
from play.copilot.threads.table import Table
from play.copilot.threads.values import counted

# Fewer recent turns than these, in all or of the players', show no pattern.
_TURNS, _PLAYERS_TURNS = 12, 4


class AgencyRisk(StrEnum):
    RAILROADING = "RAILROADING"
    STAGNATION = "STAGNATION"
    OVERLOAD = "OVERLOAD"


class AgencyLevel(StrEnum):
    TOO_LITTLE_TO_TELL = "TOO_LITTLE_TO_TELL"
    LOW = "LOW"
    MEDIUM = "MEDIUM"
    HIGH = "HIGH"


@dataclass(frozen=True)
class Finding:
    risk: AgencyRisk
    level: AgencyLevel
    reason: str
    # None where the level is low.
    suggestion: str | None = None
    grounds: tuple[Ground, ...] = ()


@dataclass(frozen=True)
class Agency:
    findings: list[Finding]
    aims: list[Aim]
    scenes: int
    turns: int


def agency_of(database: Database, view: View, story: Story) -> Agency:
    """In a keeper's view: one finding for each risk."""
    table = keepers_table(database, view, story)
    every, scene = threads_at(table), _first_recent(table)
    start = table.line_at(table.scenes[scene].uid, 0) if table.scenes else 0
    threads = [each for each in every if each.kind is not ThreadKind.AIM]
    aims = aims_at(table, every, start)
    recent = Recent(table, scene, start, threads, aims)
    turns, players = len(table.lines) - start, len(recent.lines(Voice.PLAYER))
    judged = [each for each in aims if each.state is not AimState.NEW]
    met = [each for each in judged if each.state is AimState.TAKEN_UP]
    live = [each for each in recent.open if each.touches and each.touches[-1] >= start]
    are_open = f"{counted(len(recent.open), 'thread')} open"

    railroading = _weighed(
        AgencyRisk.RAILROADING,
        signs.railroading(recent),
        f"Play has taken up {len(met)} of the players' {counted(len(judged), 'aim')}, and they are seldom refused.",
        [ground for each in met[:3] for ground in each.grounds],
    )
    calm = f"The story has {are_open}, of which recent play touched {len(live)}."
    stagnation = _weighed(AgencyRisk.STAGNATION, signs.stagnation(recent), calm, [each.ground for each in live[:6]])
    calm = f"The story has {are_open}, with {sum(each.pressing for each in recent.open)} due soon."
    overload = _weighed(AgencyRisk.OVERLOAD, signs.overload(recent), calm, [each.ground for each in recent.open[:6]])

    if turns < _TURNS or players < _PLAYERS_TURNS:
        reason = (
            f"Recent play has {counted(turns, 'turn')}, {players} of them the players'. "
            f"It takes {_TURNS} and {_PLAYERS_TURNS}."
        )
        railroading, stagnation = (_untold(each, reason, "Record a game.") for each in (railroading, stagnation))
        if not recent.open:
            overload = _untold(overload, reason, "Record a game, or enter the threads that you have in mind.")
    elif len(judged) < 2 and railroading.level is AgencyLevel.LOW:
        reason = f"Play has had a chance at {counted(len(judged), 'aim')} of the players'. It takes 2."
        railroading = _untold(
            railroading, reason, "Ask each player what their character wants, and enter it as an aim."
        )
    return Agency([railroading, stagnation, overload], aims, recent.scenes, turns)


def _first_recent(table: Table) -> int:
    """Of the last few scenes, or of the last game if that is longer."""
    first = max(len(table.scenes) - RECENT_SCENES, 0)
    game = table.scenes[-1].game if table.scenes else None
    return next((at for at, each in enumerate(table.scenes[:first]) if game and each.game == game), first)


def _weighed(risk: AgencyRisk, found: Iterable[Sign], calm: str, grounds: Iterable[Ground]) -> Finding:
    seen = sorted(found, key=lambda each: not each.is_strong)
    if not seen:
        return Finding(risk, AgencyLevel.LOW, calm, None, tuple(grounds))
    return Finding(
        risk,
        AgencyLevel.HIGH if seen[0].is_strong or len(seen) > 1 else AgencyLevel.MEDIUM,
        " ".join(each.reason for each in seen),
        " ".join(dict.fromkeys(each.suggestion for each in seen)),
        tuple(ground for each in seen for ground in each.grounds),
    )


def _untold(finding: Finding, reason: str, suggestion: str) -> Finding:
    return Finding(finding.risk, AgencyLevel.TOO_LITTLE_TO_TELL, reason, suggestion)
