"""What comes of one thing that a player types."""

from dataclasses import dataclass, field

from graph.stage.rulings import Thing
from graph.stories.models import Turn
from play.drivers.contract import Task


@dataclass(frozen=True)
class Cue:
    """What is to be told next, and where."""

    scene: str
    task: Task = Task.REPLY
    speaker: Thing | None = None
    # It is another swipe of the scene's last turn.
    is_swipe: bool = False


@dataclass
class Played:
    # Whether a model is to answer. Several players may want to act before it does.
    narrates: bool = True
    # Those that were added or changed, in order.
    turns: list[Turn] = field(default_factory=list)
    # For the one who typed it, and recorded nowhere.
    notes: list[str] = field(default_factory=list)
    # Why nothing was told in answer. The turns are saved all the same.
    failure: str | None = None
    is_quarantined: bool = False
    pauses: bool = False
    # The ids of the ranges that were wrapped up while the player waited.
    ranges: list[str] = field(default_factory=list)
    wraps_up: bool = False
