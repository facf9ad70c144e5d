"""What a command is, and what it is given."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeVar

from graph.errors import ErrorCode, RefusedError, refusal
from graph.stage.sittings import Sitting, sitting_at
from graph.stories.writing import Writing, write
from play.loop.company import announce, begin_scene
from play.loop.outcomes import Cue, Played
from play.loop.referee import Referee
from play.loop.seats import Seat, todays

T = TypeVar("T")


@dataclass(frozen=True)
class Call:
    seat: Seat
    played: Played
    # What follows the command's name.
    words: str
    usage: str = ""

    def misuse(self) -> RefusedError:
        return refusal(ErrorCode.INVALID, f"Write it as {self.usage}", "input", "text")

    def need(self) -> str:
        if not self.words:
            raise self.misuse()
        return self.words

    def ruling(self, work: Callable[[Referee], T]) -> T:
        """In the scene in play. If there is none, whoever may begin one does."""
        seat = self.seat

        def ruled(writing: Writing) -> tuple[T, Referee]:
            if scene := seat.find_scene(writing.transaction):
                referee = Referee.at(seat, writing, sitting_at(writing.transaction, seat.universe, scene.uid))
            elif seat.viewer.sees_all or seat.driver.uses_model:
                referee = begin_scene(seat, writing, None)
                # In a turn of its own, so that an undo or an edit of the first words does not take it along.
                if referee.has_staged:
                    announce(referee)
            else:
                raise refusal(
                    ErrorCode.CONFLICT, "No scene is in play. The game master begins one with /scene.", "scene"
                )
            return work(referee), referee

        result, referee = write(seat.store, seat.viewer, seat.universe, ruled)
        self.played.turns += referee.turns
        return result

    def leading(self, action: str, work: Callable[[Writing, Sitting], T]) -> T:
        """On the scene in play, for one who may decide for everyone in it."""
        seat = self.seat

        def led(writing: Writing) -> T:
            sitting = seat.sitting(writing.transaction)
            seat.must_lead(todays(writing.transaction, writing.view, sitting.scene.participants), action)
            return work(writing, sitting)

        return write(seat.store, seat.viewer, seat.universe, led)


@dataclass(frozen=True)
class Command:
    usage: str
    help: str
    run: Callable[[Call], Cue | None]
    # One that only reads need not wait for the narrator.
    writes: bool = True
    is_masters: bool = False
    # Its words are a turn's. Any other's are names and numbers, on one short line.
    takes_prose: bool = False
