"""Ranks threads by their weight, how long play has left them alone, and how much the players cared."""

from dataclasses import replace

from graph.errors import quoted
from graph.library.traits import EntityKind
from graph.threads.models import ThreadHorizon, ThreadOrigin, ThreadStatus
from nlp.loose_ends.finding import settling_line
from nlp.loose_ends.lines import Voice, matter_of
from play.copilot.threads.table import Table
from play.copilot.threads.values import HEAVIEST, RankedThread, counted

# After so many scenes, or so many games, a thread is half forgotten.
_SCENES, _GAMES = 4, 1
_PATIENCE = {ThreadHorizon.IMMEDIATE: 0.5, ThreadHorizon.NEAR: 1, ThreadHorizon.LONG_TERM: 3, None: 1}
_KEEN = 4


def ranked(table: Table, thread: RankedThread) -> RankedThread:
    about = [at for at in table.transcript.about(matter_of(thread.matter)) if at >= thread.start]
    # A title is not what anyone said, so its entities stand in for it. Not its places, where anything may happen.
    stand_ins = [uid for uid in thread.entities if (its := table.entity(uid)) and its.kind != EntityKind.LOCATION]
    named = table.lines_naming(stand_ins if thread.origin is not ThreadOrigin.TURN else ())
    touches = sorted({*about, *thread.said_in, *(at for at in named if at >= thread.start)})
    later = [at for at in about if at not in thread.said_in]
    interest = sum(table.lines[at].voice is Voice.PLAYER for at in touches)
    last = table.lines[touches[-1]].scene if touches else table.numbers.get(thread.opened_in or "", -1)
    scenes, games = table.since(last)
    neglect = 1 - 0.5 ** (max(scenes / _SCENES, games / _GAMES) / _PATIENCE[thread.horizon])
    urgency = 1 if thread.pressing else neglect
    is_open = thread.status is ThreadStatus.OPEN
    settled = settling_line(table.transcript, thread.matter, later) if is_open else None
    score = thread.weight / HEAVIEST * (0.4 + 0.4 * urgency + 0.2 * min(interest, _KEEN) / _KEEN)
    measured = replace(
        thread,
        touches=tuple(touches),
        scenes_since=scenes,
        games_since=games,
        interest=interest,
        score=round(score / 2 if settled else score, 3),
        critical=is_open and not settled and (thread.weight == HEAVIEST or (thread.weight == 4 and urgency >= 0.5)),
        looks_resolved=table.ground(*settled) if settled else None,
        grounds=(*thread.grounds, *(table.ground(at) for at in touches[-1:] if at not in thread.said_in)),
    )
    standing = _neglect(measured) if is_open else _ending(table, thread)
    return replace(measured, standing=standing, reason=f"{standing} {_importance(measured)}")


def _ending(table: Table, thread: RankedThread) -> str:
    if thread.status is ThreadStatus.DISMISSED:
        return "Dismissed."
    at = table.numbers.get(thread.closed_in or "")
    return "Resolved." if at is None else f"Resolved in {quoted(table.scenes[at].title)}."


def _neglect(thread: RankedThread) -> str:
    games = f" and {counted(thread.games_since, 'game')}" if thread.games_since else ""
    if thread.scenes_since:
        neglect = f"Untouched for {counted(thread.scenes_since, 'scene')}{games}"
    elif thread.touches:
        neglect = "Touched in the latest scene"
    else:
        neglect = "Newly entered" if thread.origin is ThreadOrigin.KEEPER else "Not yet come up in play"
    return " ".join(f"{part}." for part in (thread.due, neglect) if part)


def _importance(thread: RankedThread) -> str:
    parts = (
        f"Weight {thread.weight} of {HEAVIEST}",
        len(thread.said_in) > 1 and f"Said in {counted(len(thread.said_in), 'turn')}",
        thread.interest and f"The players spoke of it in {counted(thread.interest, 'turn')}",
    )
    return " ".join(f"{part}." for part in parts if part)
