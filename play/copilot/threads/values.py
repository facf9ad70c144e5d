"""A thread as it is read."""

from dataclasses import dataclass
from textwrap import shorten

from graph.threads.models import ThreadHorizon, ThreadKind, ThreadOrigin, ThreadStatus
from play.copilot.grounds import Ground, GroundKind

LIGHTEST, USUAL, HEAVIEST = 1, 3, 5
_LONGEST_QUOTED = 120
_INNER_QUOTES = str.maketrans('“”"', "‘’'")


@dataclass(frozen=True)
class RankedThread:
    uid: str
    kind: ThreadKind
    origin: ThreadOrigin
    title: str
    weight: int = USUAL
    status: ThreadStatus = ThreadStatus.OPEN
    text: str | None = None
    note: str | None = None
    horizon: ThreadHorizon | None = None
    shared: bool = False
    key: str | None = None
    entities: tuple[str, ...] = ()
    grounds: tuple[Ground, ...] = ()
    # Who said it and to whom, where that is known.
    by: str | None = None
    to: str | None = None
    # The words by which later turns are known to touch it, and the ids of the times that it was said.
    matter: str = ""
    sayings: tuple[str, ...] = ()
    # Of one whose title is a quotation, the heart of it.
    gist: str | None = None
    opened_in: str | None = None
    closed_in: str | None = None
    # The first of the lines read that can have touched it, and those in which it was said.
    start: int = 0
    said_in: tuple[int, ...] = ()
    # Such as "Due on Day 9", and whether that is near or past.
    due: str | None = None
    pressing: bool = False
    # Whether a player raised it.
    by_players: bool = False

    # The rest is worked out by `ranking`.
    touches: tuple[int, ...] = ()
    scenes_since: int = 0
    games_since: int = 0
    # How many of the players' turns took it up.
    interest: int = 0
    score: float = 0
    critical: bool = False
    # When it is due and when it was last touched, or else how it ended. The reason adds its weight and the rest.
    standing: str = ""
    reason: str = ""
    looks_resolved: Ground | None = None

    @property
    def ground(self) -> Ground:
        return Ground(GroundKind.THREAD, self.uid, self.title)

    @property
    def mention(self) -> str:
        """As it is named within a sentence."""
        return f"the {self.kind.lower()} {in_quotes(self.gist or self.title)}"

    @property
    def claims(self) -> tuple[str, ...]:
        return tuple(each.uid for each in self.grounds if each.kind is GroundKind.CLAIM)


def in_quotes(text: str) -> str:
    """Cut after a word, if it must be, and with no quotation marks that could be taken for its own."""
    plain = text[: 2 * _LONGEST_QUOTED].translate(_INNER_QUOTES).rstrip(".")
    short = shorten(plain, _LONGEST_QUOTED, placeholder="…")
    return f"“{short if len(short) > 1 else plain[:_LONGEST_QUOTED]}”"


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"
