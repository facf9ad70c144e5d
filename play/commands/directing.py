"""Commands that begin and end scenes, and say who is in them."""

from graph.errors import ErrorCode, quoted, refusal
from graph.inputs import Input, Title
from graph.library.traits import EntityKind
from graph.protection.quarantine import QUARANTINED, is_quarantined
from graph.stage.sittings import Sitting
from graph.stories.lifecycle import must_take_turns
from graph.stories.models import Speaker, TurnKind
from graph.stories.scenes import end_scene
from graph.stories.writing import Writing, write
from play.commands.calls import Call, Command
from play.drivers.contract import Task
from play.loop import fighting
from play.loop.acting import addressed
from play.loop.company import Parting, announce, begin_scene, part
from play.loop.outcomes import Cue
from play.loop.referee import Referee
from play.loop.telling import tell


class Titled(Input):
    title: Title | None = None


def narrate(call: Call, text: str, kind: TurnKind = TurnKind.NARRATION) -> None:
    """In the game master's own words. Those of an assistant are screened as a model's are."""
    call.seat.must_be_master("narrate")

    def record(referee: Referee) -> bool:
        is_held = call.seat.viewer.narrator and is_quarantined(referee.writing, referee.sitting, text, None)
        return is_held or not referee.record(text, kind)

    if call.ruling(record):
        call.played.failure, call.played.is_quarantined = QUARANTINED, True


def go_on(call: Call) -> Cue:
    if not call.seat.driver.uses_model:
        raise refusal(ErrorCode.INVALID, "A person narrates this story, so there is no model to ask.")

    def cue(referee: Referee) -> Cue:
        if referee.sitting.length == 0:
            announce(referee)
        (last,) = referee.sitting.turns(referee.database, referee.sitting.length - 1)
        hearer = (
            addressed(referee, last.text, TurnKind(last.kind)) if last.kind and last.speaker == Speaker.PLAYER else None
        )
        is_new = last.position == 0 and last.speaker == Speaker.SYSTEM
        return Cue(last.source, Task.SPEAK if hearer else Task.OPEN if is_new else Task.REPLY, hearer)

    return call.ruling(cue)


def scene(call: Call) -> Cue:
    seat, title = call.seat, Titled.read({"title": call.words or None}, "input").title
    if not seat.driver.uses_model:
        seat.must_be_master("begin a scene")

    def begin(writing: Writing) -> Referee:
        if (now := seat.find_scene(writing.transaction)) and seat.character:
            raise refusal(ErrorCode.CONFLICT, f"{quoted(now.title)} is still in play. /end ends it.", "scene")
        announce(referee := begin_scene(seat, writing, title))
        return referee

    referee = write(seat.store, seat.viewer, seat.universe, begin)
    call.played.turns += referee.turns
    return Cue(referee.sitting.scene.uid, Task.OPEN)


def end(call: Call) -> None:
    def checked(writing: Writing, sitting: Sitting) -> Sitting:
        must_take_turns(sitting.story, sitting.scene)
        return sitting

    if call.words:
        call.seat.must_be_master("narrate")
    sitting = call.leading("end a scene", checked)

    def settle(referee: Referee) -> None:
        if fighting.fight_of(referee):
            fighting.stop(referee)
            referee.record()

    call.ruling(settle)
    if call.words:
        narrate(call, call.words, TurnKind.CLOSING)
        if call.played.is_quarantined:
            return
    elif sitting.length and call.played.narrates:
        tell(call.seat, Cue(sitting.scene.uid, Task.CLOSE), call.played)
    call.leading("end a scene", lambda writing, now: end_scene(writing, now.scene))
    call.played.notes.append(f"{quoted(sitting.scene.title)} has ended.")
    call.played.wraps_up = True


def _changing(call: Call, *, comes: bool) -> None:
    call.seat.must_be_master("say who is in a scene")

    def rule(referee: Referee) -> None:
        who = referee.require(call.need(), EntityKind.CHARACTER)
        if fighting.fight_of(referee):
            raise refusal(ErrorCode.CONFLICT, "A fight is going on. /fight end stops it.")
        if (who.uid in referee.present) == comes or referee.truth.minted(who.uid):
            cause = (
                "has no record in canon yet"
                if referee.truth.minted(who.uid)
                else f"is {'already' if comes else 'not'} here"
            )
            raise refusal(ErrorCode.CONFLICT, f"{quoted(who.name)} {cause}.")
        company = [*referee.present, who.uid] if comes else [uid for uid in referee.present if uid != who.uid]
        movers = [who.uid] * (comes and referee.place is not None)
        part(
            referee, [Parting(company, referee.place, [who.uid], "arrives." if comes else "has left.", movers)]
        ).record()

    call.ruling(rule)


COMMANDS = {
    "continue": Command("/continue", "Have the narrator go on, or try again after a failure.", go_on),
    "scene": Command("/scene [TITLE]", "Begin the next scene.", scene),
    "end": Command(
        "/end [CLOSING WORDS]", "End the scene, and open a review of what happened in it.", end, takes_prose=True
    ),
    "gm": Command(
        "/gm TEXT",
        "Narrate in your own words.",
        lambda call: narrate(call, call.need()),
        is_masters=True,
        takes_prose=True,
    ),
    "enter": Command(
        "/enter NAME", "Have a character come in.", lambda call: _changing(call, comes=True), is_masters=True
    ),
    "exit": Command(
        "/exit NAME", "Have a character leave.", lambda call: _changing(call, comes=False), is_masters=True
    ),
}
