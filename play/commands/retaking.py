"""Commands that change what was played: undo, edit, swipe and fork."""

from graph.errors import ErrorCode, ForbiddenError, quoted, refusal
from graph.stage.rulings import Thing, ruling_of
from graph.stage.sittings import Sitting
from graph.stories import timelines, transcripts
from graph.stories.lifecycle import must_take_turns
from graph.stories.models import Speaker, Turn, TurnKind
from graph.stories.writing import Writing, write
from play.commands.calls import Call, Command
from play.commands.directing import Titled
from play.drivers.contract import Task
from play.loop.outcomes import Cue

# How far back the start of an exchange is looked for.
_REACH = 20


def _is_answer(sitting: Sitting, turn: Turn) -> bool:
    return turn.speaker in (Speaker.GM, Speaker.CHARACTER) and turn.author == sitting.story.driver


def _last_exchange(call: Call, writing: Writing) -> tuple[Sitting, list[Turn]]:
    """The last turn that someone wrote, and the driver's answers to it. A player gets it only if it is their own."""
    seat = call.seat
    sitting = seat.sitting(writing.transaction)
    must_take_turns(sitting.story, sitting.scene)
    turns = sitting.turns(writing.transaction, sitting.length - _REACH)
    if not turns:
        raise refusal(ErrorCode.CONFLICT, "This scene has no turn yet.")
    start = max((at for at, each in enumerate(turns) if not _is_answer(sitting, each)), default=len(turns) - 1)
    is_own = turns[start].entity in seat.view.knowers or (turns[start].speaker, turns[start].author) == (
        Speaker.SYSTEM,
        seat.viewer.name,
    )
    if not (seat.viewer.sees_all or is_own):
        raise ForbiddenError("A player may change only their own last turn, and the answer to it.")
    return sitting, turns[start:]


def undo(call: Call) -> None:
    def take_back(writing: Writing) -> list[Turn]:
        sitting, (first, *answers) = _last_exchange(call, writing)
        # A scene's first word says where it is, so that stays.
        start = answers[0] if answers and (first.position, first.speaker) == (0, Speaker.SYSTEM) else first
        if (start.position, start.speaker) == (0, Speaker.SYSTEM) and not (start.ruling or {}).get("checks"):
            raise refusal(ErrorCode.CONFLICT, "This is where the scene begins, and the one before it is sealed.")
        return transcripts.take_back(writing, sitting, start.position)

    turns = write(call.seat.store, call.seat.viewer, call.seat.universe, take_back)
    call.played.notes.append(f"Undone: {quoted(turns[0].text)}" + ", and its answer." * (len(turns) > 1))


def edit(call: Call) -> None:
    def rewrite(writing: Writing) -> Turn:
        sitting, (own, *_) = _last_exchange(call, writing)
        if own.speaker == Speaker.SYSTEM:
            raise refusal(ErrorCode.CONFLICT, "A ruling cannot be edited. /undo takes it back.")
        if call.seat.viewer.narrator:
            raise ForbiddenError("The narrator's words are screened as they come. /undo, and narrate again.")
        if own.ruling:
            call.played.notes[:] = [
                "What was ruled on it is withdrawn. To have it ruled on again, /undo and say it again."
            ]
        return transcripts.rewrite(writing, sitting, own, text=call.need())

    call.played.turns.append(write(call.seat.store, call.seat.viewer, call.seat.universe, rewrite))


def swipe(call: Call) -> Cue | None:
    if call.words and not (call.words.isascii() and call.words.isdigit() and len(call.words) < 9):
        raise call.misuse()

    def swiped(writing: Writing) -> Turn | Cue:
        sitting, (*_, last) = _last_exchange(call, writing)
        if call.words:
            return transcripts.choose_swipe(writing, sitting, last, int(call.words) - 1)
        if not (_is_answer(sitting, last) and call.seat.driver.uses_model):
            raise refusal(ErrorCode.CONFLICT, "The last turn is no answer of the narrator's. /continue asks for one.")
        transcripts.must_be_free(sitting, last.position)
        transcripts.must_take_swipes(last)
        ruling = ruling_of(last)
        speaker = Thing(uid=last.entity) if last.entity else ruling.speaker if ruling else None
        task = Task.CLOSE if last.kind == TurnKind.CLOSING else Task.REPLY if last.position > 1 else Task.OPEN
        return Cue(last.source, Task.SPEAK if speaker else task, speaker, is_swipe=True)

    result = write(call.seat.store, call.seat.viewer, call.seat.universe, swiped)
    if isinstance(result, Cue):
        return result
    call.played.turns.append(result)
    return None


def fork(call: Call) -> None:
    number, _, rest = call.words.partition(" ")
    keep = int(number) if number.isascii() and number.isdigit() and len(number) < 9 else None
    title = Titled.read({"title": (call.words if keep is None else rest.strip()) or None}, "input").title
    sitting = call.leading(
        "fork a scene", lambda writing, now: timelines.fork(writing, now, now.length if keep is None else keep, title)
    )
    _say_where(call, sitting)


def timeline(call: Call) -> None:
    if call.words:
        _say_where(
            call, call.leading("change timelines", lambda writing, now: timelines.select(writing, now, call.words))
        )
        return
    for each in timelines.timelines_of(call.seat.sitting(call.seat.store, active=False)):
        parted = f", which parts after turn {each.inherits}" * bool(each.parent)
        call.played.notes.append(f"{each.ordinal}. {each.title}{parted}" + " (selected)" * each.is_selected)


def _say_where(call: Call, sitting: Sitting) -> None:
    title = next(each.title for each in timelines.timelines_of(sitting) if each.is_selected)
    call.played.notes.append(f"{quoted(title)} is selected, and goes on after turn {sitting.length}.")


COMMANDS = {
    "undo": Command("/undo", "Take back the last turn and its answer.", undo),
    "edit": Command("/edit TEXT", "Reword the last turn that was not the narrator's.", edit, takes_prose=True),
    "swipe": Command("/swipe [N]", "Have the last answer written again, or go back to the Nth.", swipe),
    "fork": Command("/fork [TURN] [TITLE]", "Begin another timeline after a turn, or after the last.", fork),
    "timeline": Command("/timeline [N]", "List the scene's timelines, or select one.", timeline),
}
