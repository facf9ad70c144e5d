"""What a mystery says."""

from enum import StrEnum
from typing import Annotated, ClassVar

from pydantic import Field

from graph.errors import ErrorCode, quoted, refusal
from graph.inputs import Id, Note, Title
from graph.library.traits import EntityKind
from graph.outlines.documents import MOST_ITEMS, Document, Ids, Names, Notes, Part, must_name

MOST_CLUES = 100


class ClueKind(StrEnum):
    CORE = "CORE"
    BONUS = "BONUS"
    RED_HERRING = "RED_HERRING"
    FLOATING = "FLOATING"


class Suspect(Part):
    entity: Title | None = None
    theory: Note | None = None
    is_culprit: bool = False
    # Each the name of a clue, or the keeper's own words.
    evidence_for: Notes = Field(default_factory=list)
    evidence_against: Notes = Field(default_factory=list)


class Conclusion(Part):
    text: Note | None = None
    is_core: bool = True
    about: Names = Field(default_factory=list)


class Clue(Part):
    text: Note | None = None
    kind: ClueKind = ClueKind.CORE
    points_to: Names = Field(default_factory=list)
    # It can be had from any one of them.
    holders: Names = Field(default_factory=list)
    how: Note | None = None
    # On a body or in ruins, so that it outlasts its holder, who need not know it.
    in_remains: bool = False
    about: Names = Field(default_factory=list)
    # The id that its claim has or will have, and the review that last placed it.
    secret: Id | None = None
    review: Id | None = None


class Case(Document):
    PARTS = ("clues", "conclusions", "suspects")
    MENTIONS: ClassVar = dict.fromkeys(("entity", "about", "holders")) | {"investigators": EntityKind.CHARACTER}
    CLAIMS = ("restsOn", "secret")

    question: Note
    stakes: Note | None = None
    truth: Note | None = None
    # The claims in which canon has the truth.
    rests_on: Ids = Field(default_factory=list)
    investigators: Names = Field(default_factory=list)
    suspects: Annotated[list[Suspect], Field(max_length=MOST_ITEMS, default_factory=list)]
    conclusions: Annotated[list[Conclusion], Field(max_length=MOST_ITEMS, default_factory=list)]
    clues: Annotated[list[Clue], Field(max_length=MOST_CLUES, default_factory=list)]

    def check(self) -> None:
        super().check()
        for at, clue in enumerate(self.clues):
            must_name(clue.points_to, self.conclusions, "conclusion", clue, "clues", at, "pointsTo")
            if not (clue.text or clue.secret):
                message = f"The clue {quoted(clue.name)} needs a text, or the id of a secret that canon has."
                raise refusal(ErrorCode.INVALID, message, "clues", at, "text")
