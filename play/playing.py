"""Takes one thing that someone types at the table, and does all that follows from it."""

from collections.abc import Mapping
from contextlib import nullcontext
from typing import Any

from graph.access.viewer import Viewer
from graph.errors import ErrorCode, quoted, refusal
from graph.inputs import Input, Prose, Title
from graph.protection.quarantine import QUARANTINED, is_quarantined
from graph.ranges.sealing import NEXT_DAY
from graph.store.database import Store
from graph.store.latches import latched
from nlp.progress import Progress, silent
from play.closing.wrapping import wrap_up
from play.commands import directing, doing, looking, retaking, rolling
from play.commands.calls import Call, Command
from play.loop.acting import take_turn
from play.loop.asking import recalled
from play.loop.outcomes import Cue, Played
from play.loop.referee import Referee
from play.loop.seats import Seat, seat_at, todays
from play.loop.telling import tell

_LONGEST_COMMAND = 1_000


class _Typed(Input):
    text: Prose
    character: Title | None = None
    scene: Title | None = None
    narrate: bool = True


def _help(call: Call) -> None:
    call.played.notes.append('Write what you do, "what you say", or a question. [Next Day] closes the day.')
    call.played.notes += [f"{each.usage}: {each.help}" for each in commands_for(call.seat.viewer)]


COMMANDS = {
    **looking.COMMANDS,
    **doing.COMMANDS,
    **rolling.COMMANDS,
    **retaking.COMMANDS,
    **directing.COMMANDS,
    "help": Command("/help", "This list.", _help, writes=False),
}


def commands_for(viewer: Viewer) -> list[Command]:
    return [each for each in COMMANDS.values() if viewer.sees_all or not each.is_masters]


def play(
    store: Store, viewer: Viewer, universe: str, story: str, raw: Mapping[str, Any], progress: Progress = silent
) -> tuple[Seat, Played]:
    """A story takes one turn at a time, each with its answer, across all processes."""
    given = _Typed.read(raw, "input")
    seat, played = seat_at(store, viewer, universe, story, given.character, given.scene), Played(narrates=given.narrate)
    command, words = _command(given.text)
    if command is None and (answer := recalled(seat, given.text)):
        played.notes += answer
        return seat, played
    writes = command is None or command.writes
    if writes:
        seat.must_play()
        _ = seat.driver  # If it is gone, that is said before anything is recorded.
    with latched(store, f"play/{seat.universe}/{seat.story.uid}") if writes else nullcontext():
        if writes and NEXT_DAY.search(given.text):
            _must_lead_the_day(seat)
        call = Call(seat, played, words, command.usage if command else "")
        cue = command.run(call) if command else _say(call)
        if cue and given.narrate:
            tell(seat, cue, played)
    if played.wraps_up or any(NEXT_DAY.search(each.text) for each in played.turns):
        played.ranges += wrap_up(store, seat.universe, seat.story.uid, progress, by_keeper=seat.viewer.keeps)
    return seat, played


def _command(text: str) -> tuple[Command | None, str]:
    if not text.startswith("/"):
        return None, text
    name, *words = text[1:].split(maxsplit=1) or [""]
    if name.lower() not in COMMANDS:
        raise refusal(
            ErrorCode.NOT_FOUND, f"There is no command {quoted('/' + name)}. /help lists them.", "input", "text"
        )
    command, rest = COMMANDS[name.lower()], "".join(words)
    if command.takes_prose:
        return command, rest
    if len(rest := " ".join(rest.split())) > _LONGEST_COMMAND:
        raise refusal(
            ErrorCode.TOO_LARGE, f"This command takes up to {_LONGEST_COMMAND:,} characters.", "input", "text"
        )
    return command, rest


def _must_lead_the_day(seat: Seat) -> None:
    scene = seat.find_scene(seat.store)
    seat.must_lead(todays(seat.store, seat.view, scene.participants) if scene else seat.party, "close the day")


def _say(call: Call) -> Cue | None:
    seat = call.seat
    if seat.character is None and seat.viewer.sees_all:
        directing.narrate(call, call.words)
        return None

    def act(referee: Referee) -> Cue | None:
        if seat.viewer.narrator and is_quarantined(referee.writing, referee.sitting, call.words, referee.actor):
            call.played.failure, call.played.is_quarantined = QUARANTINED, True
            return None
        return take_turn(referee, call.words)

    return call.ruling(act)
