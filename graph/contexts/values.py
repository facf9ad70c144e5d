"""What is asked of context assembly, and what it gives."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import StrEnum

from graph.canon.claim_reads import Viewed
from graph.canon.entity import Entity
from graph.canon.view import View
from graph.errors import ErrorCode, refusal
from graph.evidence.models import Passage
from graph.inputs import LONGEST_NAME
from nlp.activating_chats import MOST_MESSAGES, SCAN_DEPTH, Message

BUDGET = 2_000
# As in SillyTavern, until a persona is chosen.
USER = "User"
LARGEST_BUDGET = 1_000_000
LONGEST_CHAT = 10_000
LONGEST_PROMPT = 1_000_000


@dataclass(frozen=True)
class ContextRequest:
    """Any mix of a character, a scene and messages. With none, the context is of the world alone."""

    character: str | None = None
    # By id or title, or by number with its story.
    scene: str | None = None
    story: str | None = None
    # Oldest first. With none, the scene's last turns stand in.
    messages: Sequence[Message] = ()
    budget: int = BUDGET
    # What the model is given anyway, and so need not be told again.
    prompt: str = ""
    # Who `{{user}}` stands for.
    user: str = USER
    scan_depth: int = SCAN_DEPTH
    recursive: bool = True
    by_meaning: bool = True
    # Whether passages and earlier turns may be quoted, which are not canon.
    evidence: bool = False
    # In play: where the scene has moved to, and the slots in which it has newer values than canon.
    place: str | None = None
    overruled: frozenset[str] = frozenset()
    # Someone is waiting for a turn, so one short search has to do.
    is_quick: bool = False

    def check(self) -> None:
        for name, size, most, unit in (
            ("budget", self.budget, LARGEST_BUDGET, "tokens"),
            ("scanDepth", self.scan_depth, MOST_MESSAGES, "messages"),
            ("messages", len(self.messages), LONGEST_CHAT, "items"),
            ("prompt", len(self.prompt), LONGEST_PROMPT, "characters"),
            ("user", len(self.user), LONGEST_NAME, "characters"),
        ):
            if size < 0:
                raise refusal(ErrorCode.INVALID, f"{name} cannot be negative.", name)
            if size > most:
                raise refusal(ErrorCode.TOO_LARGE, f"{name} has {size:,} {unit}; the limit is {most:,}.", name)
        for name, ref in (("character", self.character), ("scene", self.scene), ("story", self.story)):
            if ref and ref.encode(errors="ignore").decode() != ref:
                raise refusal(ErrorCode.INVALID, f"{name} has half of a surrogate pair, which is not text.", name)
        if self.story is not None and self.scene is None:
            raise refusal(ErrorCode.INVALID, "story only says where to find a scene. Give the scene too.", "story")


class Reason(StrEnum):
    CHARACTER = "CHARACTER"
    SCENE = "SCENE"
    CAST = "CAST"
    PLACE = "PLACE"
    SURROUNDING = "SURROUNDING"
    NEARBY = "NEARBY"
    NAMED = "NAMED"
    WORLD = "WORLD"
    KEY = "KEY"
    CONSTANT = "CONSTANT"
    STICKY = "STICKY"
    MEANING = "MEANING"


class CutReason(StrEnum):
    BUDGET = "BUDGET"
    IN_PROMPT = "IN_PROMPT"
    REPEATED = "REPEATED"
    LIMIT = "LIMIT"
    FILTER = "FILTER"
    DELAY = "DELAY"
    COOLDOWN = "COOLDOWN"
    GROUP = "GROUP"
    CHANCE = "CHANCE"


_WHY_CUT = {
    CutReason.BUDGET: "the budget has no room for it",
    CutReason.IN_PROMPT: "the prompt has it already",
    CutReason.REPEATED: "another entry says the same",
    CutReason.LIMIT: "only so many of a kind are read",
    CutReason.FILTER: "its filter leaves out this character or this kind of generation",
    CutReason.DELAY: "the chat is shorter than its delay",
    CutReason.COOLDOWN: "it is cooling down",
    CutReason.GROUP: "another entry of its group was chosen",
    CutReason.CHANCE: "it lost its roll",
}


class Part(StrEnum):
    """Of the text, in order."""

    WORLD = "WORLD"
    SCENE = "SCENE"
    ENTITY = "ENTITY"
    LORE = "LORE"
    RELATED = "RELATED"
    EVIDENCE = "EVIDENCE"


def _labelled(labels: Sequence[str]) -> str:
    return f"[{'; '.join(labels)}]"


@dataclass(frozen=True)
class Section:
    part: Part
    title: str
    labels: tuple[str, ...] = ()
    # Where it stands within its part. No two share one.
    place: int = 0

    @property
    def heading(self) -> str:
        return f"## {self.title} {_labelled(self.labels)}" if self.labels else f"## {self.title}"


@dataclass(frozen=True)
class Why:
    reason: Reason
    words: str
    # The lower, the sooner it takes the budget.
    rank: float = 0.0

    def later(self, by: float) -> "Why":
        return Why(self.reason, self.words, self.rank + by)


@dataclass(frozen=True)
class Entry:
    """One line of a context."""

    section: Section
    text: str
    why: Why
    labels: tuple[str, ...] = ()
    # Where it stands in its section.
    place: tuple[int, int] = (0, 0)
    # Prose as it is stored, by which a prompt is found to have it. Anything else is found only as the same line.
    stored: str = ""
    # Prose that can lose its end and stay true.
    is_divisible: bool = False
    is_shortened: bool = False
    entity: Entity | None = None
    claim: Viewed | None = None
    # Or a turn.
    passage: Passage | None = None

    @property
    def line(self) -> str:
        return f"- {_labelled(self.labels)} {self.text}" if self.labels else f"- {self.text}"


@dataclass(frozen=True)
class Cut:
    entry: Entry
    reason: CutReason

    @property
    def words(self) -> str:
        return _WHY_CUT[self.reason]


@dataclass(frozen=True)
class Remarks:
    """What each step has to report beside its entries."""

    cuts: list[Cut] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class PromptContext:
    # The character's, at the scene's time. Whatever is read on from an entry must be read in it.
    view: View
    text: str
    tokens: int
    budget: int
    date: str | None
    # In the order of the text.
    entries: list[Entry]
    cuts: list[Cut]
    problems: list[str]
