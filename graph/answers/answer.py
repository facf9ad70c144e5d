"""An answer, its sentences, and what each rests on."""

from dataclasses import dataclass
from enum import StrEnum

from graph.canon.claim_reads import Viewed
from graph.canon.entity import Entity
from graph.canon.view import View
from graph.evidence.models import Passage
from graph.stories.models import Turn
from graph.stories.scene_reads import ViewedScene

NOT_SAID = "Canon does not say."


class AnswerVerdict(StrEnum):
    ANSWERED = "ANSWERED"
    YES = "YES"
    NO = "NO"
    UNCONFIRMED = "UNCONFIRMED"
    AMBIGUOUS = "AMBIGUOUS"
    NOT_SAID = "NOT_SAID"


@dataclass(frozen=True, eq=False)
class Citation:
    """A claim, an entity, a passage, a turn or a scene. For the clock, a plan or a declared value, only text."""

    text: str
    claim: Viewed | None = None
    entity: Entity | None = None
    passage: Passage | None = None
    turn: Turn | None = None
    scene: ViewedScene | None = None

    @property
    def key(self) -> str:
        cited = self.claim.claim if self.claim else self.entity or self.passage or self.turn
        return cited.uid if cited else self.text

    @property
    def is_canon(self) -> bool:
        return not (self.passage or self.turn or self.scene)


@dataclass(frozen=True)
class Line:
    text: str
    citations: tuple[Citation, ...]


@dataclass(frozen=True)
class Finding:
    """What one reading of a question comes to."""

    lines: list[Line]
    verdict: AnswerVerdict = AnswerVerdict.ANSWERED
    # Whether each line is one member of a list, so that they can be counted.
    is_list: bool = False


def found(
    lines: list[Line], verdict: AnswerVerdict = AnswerVerdict.ANSWERED, *, is_list: bool = False
) -> Finding | None:
    return Finding(lines, verdict, is_list) if lines else None


@dataclass(frozen=True)
class Answer:
    # Of the story time that the question named, if it named one.
    view: View
    verdict: AnswerVerdict
    lines: tuple[Line, ...] = ()
    total: int = 0
    entities: tuple[Entity, ...] = ()
    candidates: tuple[Entity, ...] = ()
    closest: tuple[Citation, ...] = ()
    notes: tuple[str, ...] = ()
    model: str | None = None

    @property
    def lead(self) -> str | None:
        return _LEADS.get(self.verdict)

    @property
    def text(self) -> str:
        return " ".join(filter(None, (self.lead, *(line.text for line in self.lines))))


_LEADS = {
    AnswerVerdict.YES: "Yes.",
    AnswerVerdict.NO: "No.",
    AnswerVerdict.UNCONFIRMED: "This rests on text that is not canon.",
    AnswerVerdict.AMBIGUOUS: "That could mean more than one entity.",
    AnswerVerdict.NOT_SAID: NOT_SAID,
}
