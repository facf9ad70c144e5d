"""What an outline says."""

from enum import StrEnum
from typing import Annotated, Any, ClassVar

import regex
from pydantic import Field

from graph.gate.changes import Change
from graph.inputs import Id, Note
from graph.library.traits import EntityKind
from graph.outlines.documents import MOST_ITEMS, Document, Ids, Names, Notes, Part, must_name
from graph.state.predicates import check_expression
from nlp.names import fold


class ArcTemplate(StrEnum):
    THREE_ACT = "THREE_ACT"
    HEIST = "HEIST"
    MYSTERY = "MYSTERY"
    JOURNEY = "JOURNEY"
    SIEGE = "SIEGE"
    POLITICAL = "POLITICAL"
    DUNGEON = "DUNGEON"
    CUSTOM = "CUSTOM"


class Step(Part):
    """What may come to pass, and can then be adopted."""

    description: Note | None = None
    when: Note | None = None
    # Who must be alive, and what must still exist.
    needs: Names = Field(default_factory=list)
    rests_on: Ids = Field(default_factory=list)
    event: Note | None = None
    is_secret: bool = False
    # As the gate takes them. Their mentions are resolved when they are proposed.
    changes: Annotated[list[dict[str, Any]], Field(max_length=MOST_ITEMS, default_factory=list)]
    # The id that its event has or will have, and the review that proposed it.
    claim: Id | None = None
    review: Id | None = None


class Milestone(Step):
    is_reached: bool = False


class Ending(Step):
    condition: Note | None = None
    after: Names = Field(default_factory=list)
    unless: Names = Field(default_factory=list)
    lost_when: Note | None = None
    fallout: Notes = Field(default_factory=list)


class Arc(Document):
    PARTS = ("milestones", "endings")
    MENTIONS: ClassVar = dict.fromkeys(("protagonists", "antagonists", "supporting", "needs")) | {
        "places": EntityKind.LOCATION
    }
    CLAIMS = ("restsOn",)

    template: ArcTemplate = ArcTemplate.CUSTOM
    theme: Note | None = None
    tone: Note | None = None
    conflict: Note | None = None
    games: Annotated[int, Field(ge=1, le=1_000)] | None = None
    incident: Note | None = None
    protagonists: Names = Field(default_factory=list)
    antagonists: Names = Field(default_factory=list)
    supporting: Names = Field(default_factory=list)
    places: Names = Field(default_factory=list)
    complications: Notes = Field(default_factory=list)
    crises: Notes = Field(default_factory=list)
    milestones: Annotated[list[Milestone], Field(max_length=MOST_ITEMS, default_factory=list)]
    endings: Annotated[list[Ending], Field(max_length=MOST_ITEMS, default_factory=list)]
    rests_on: Ids = Field(default_factory=list)

    def check(self) -> None:
        super().check()
        for key in self.PARTS:
            for at, step in enumerate(getattr(self, key)):
                _check_condition(step.when, key, str(at), "when")
                for place, change in enumerate(step.changes):
                    Change.read(change, key, str(at), "changes", str(place))
        for at, ending in enumerate(self.endings):
            _check_condition(ending.lost_when, "endings", str(at), "lostWhen")
            must_name([*ending.after, *ending.unless], self.milestones, "milestone", ending, "endings", at)


def _check_condition(text: str | None, *path: str) -> None:
    # Only its form: a plan may read a value that is yet to be declared, and the check against canon says so.
    if text:
        check_expression(text, [fold(word) for word in regex.findall(r"\w+", text)], *path)
