"""The signs of each risk. docs/threads.md lists the same rules and thresholds."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from re import Pattern

from graph.errors import listed
from graph.threads.models import ThreadStatus
from nlp.loose_ends.aims import ADRIFT, FORCES, SWAMPED, refusal_of, saying
from nlp.loose_ends.lines import Voice
from play.copilot.agency.aims import Aim, AimState
from play.copilot.grounds import Ground
from play.copilot.threads.table import Table
from play.copilot.threads.values import USUAL, RankedThread, counted, in_quotes

RECENT_SCENES = 3
_MOST_GROUNDS = 6
# A phrase is a habit if so many turns have it, and so large a share of that voice's.
_OFTEN, _SHARE = 2, 0.02
_MANY, _TOO_MANY = 8, 13


@dataclass(frozen=True)
class Sign:
    reason: str
    suggestion: str
    grounds: tuple[Ground, ...] = ()
    is_strong: bool = False


@dataclass(frozen=True)
class Recent:
    """The last scenes of a story, with all its threads and the players' aims."""

    table: Table
    # The first recent scene, and the first recent line.
    scene: int
    start: int
    threads: Sequence[RankedThread]
    aims: Sequence[Aim]

    @property
    def open(self) -> list[RankedThread]:
        return [each for each in self.threads if each.status is ThreadStatus.OPEN]

    @property
    def scenes(self) -> int:
        return len(self.table.scenes) - self.scene

    def has(self, scene: str | None) -> bool:
        return self.table.numbers.get(scene or "", -1) >= self.scene

    def lines(self, voice: Voice) -> list[int]:
        return [at for at in range(self.start, len(self.table.lines)) if self.table.lines[at].voice is voice]

    def habit(self, phrase: Pattern[str], voice: Voice) -> list[Ground]:
        found = [self.table.ground(*each) for each in saying(self.table.lines, phrase, voice, self.start)]
        return found if len(found) >= max(_OFTEN, len(self.lines(voice)) * _SHARE) else []


def railroading(recent: Recent) -> Iterator[Sign]:
    table = recent.table
    judged = [each for each in recent.aims if each.state is not AimState.NEW]
    unmet = sorted((each for each in judged if each.state is not AimState.TAKEN_UP), key=lambda each: not each.is_held)
    if len(unmet) >= 2 and len(unmet) > len(judged) / 2:
        yield Sign(
            f"Play has not taken up {len(unmet)} of the players' {len(judged)} aims.",
            f"Open the next scene with a way towards {in_quotes(unmet[0].text)}, and let it change your plans.",
            _some(ground for each in unmet for ground in each.grounds),
            is_strong=len(unmet) >= 4 and len(unmet) >= len(judged) * 0.75,
        )
    answered = [at for at in recent.lines(Voice.PLAYER) if table.voice_after(at) is Voice.GM]
    refused = [(at, no) for at in answered if (no := refusal_of(table.lines, at))]
    if len(refused) >= max(3, len(answered) * 0.15):
        yield Sign(
            f"The game master said no in {len(refused)} of {len(answered)} answers to players.",
            f"Put a price on it instead of a no, and offer {in_quotes(table.lines[refused[-1][0]].text)} again.",
            _some(ground for at, no in reversed(refused) for ground in (table.ground(at), table.ground(*no))),
            is_strong=len(refused) >= len(answered) * 0.4,
        )
    if forced := recent.habit(FORCES, Voice.GM):
        yield Sign(
            f"The narration chose for the players in {counted(len(forced), 'turn')}.",
            f"Where you would say {in_quotes(forced[-1].text)}, give two ways on with different costs, and ask.",
            _some(forced),
        )


def stagnation(recent: Recent) -> Iterator[Sign]:
    aim = next((each for each in recent.aims if each.is_held), next(iter(recent.aims), None))
    stake = in_quotes(aim.text) if aim else "something that the party holds dear"
    revive = f"Have someone act on {recent.open[0].mention} in the next scene." if recent.open else None
    if not any(each.weight >= USUAL or each.due for each in recent.open):
        yield Sign(
            f"No open thread weighs {USUAL} or more, or has a date." if recent.open else "No thread is open.",
            f"Put {stake} at risk, and give it a deadline.",
            _threads(recent.open),
        )
    moved = any(
        recent.has(each.opened_in) or recent.has(each.closed_in) or (each.touches and each.touches[-1] >= recent.start)
        for each in recent.threads
        if each.status is not ThreadStatus.DISMISSED
    )
    if revive and not moved and recent.scenes >= RECENT_SCENES:
        reason = f"No thread was opened, touched or resolved in the last {recent.scenes} scenes."
        yield Sign(reason, revive, _threads(recent.open), is_strong=True)
    if adrift := recent.habit(ADRIFT, Voice.PLAYER):
        reason = f"The players asked what to do in {counted(len(adrift), 'turn')}."
        yield Sign(reason, revive or f"Bring them news that threatens {stake}.", _some(adrift))


def overload(recent: Recent) -> Iterator[Sign]:
    weighty = [each for each in recent.open if each.weight >= USUAL]
    # Those that look finished can go first, and then those that the players have cared least about.
    spare = sorted(recent.open, key=lambda each: (not each.looks_resolved, each.pressing, each.interest, each.weight))
    shed = f"Resolve or dismiss {_titles(spare[:2])}, and open nothing new next game."
    if len(weighty) >= _MANY:
        reason = f"{len(weighty)} open threads weigh {USUAL} or more."
        yield Sign(reason, shed, _threads(weighty), is_strong=len(weighty) >= _TOO_MANY)
    if len(due := [each for each in recent.open if each.pressing]) >= 3:
        suggestion = f"Put off {due[-1].mention}, or tell the players that they cannot meet them all."
        yield Sign(f"{len(due)} threads are overdue or due within three days.", suggestion, _threads(due))
    opened = [each for each in weighty if recent.has(each.opened_in)]
    if len(opened) >= 6 and not any(recent.has(each.closed_in) for each in recent.threads):
        reason = f"Recent play opened {len(opened)} threads of weight {USUAL} or more, and resolved none."
        yield Sign(reason, f"Let them finish {opened[0].mention}.", _threads(opened))
    if swamped := recent.habit(SWAMPED, Voice.PLAYER):
        leads = _titles(recent.open[:2]) or "the two leads that matter most"
        reason = f"The players said that there is too much to follow in {counted(len(swamped), 'turn')}."
        yield Sign(reason, f"Begin the next game with a recap that names only {leads}.", _some(swamped))


def _some(grounds: Iterable[Ground]) -> tuple[Ground, ...]:
    return tuple(dict.fromkeys(grounds))[:_MOST_GROUNDS]


def _threads(threads: Iterable[RankedThread]) -> tuple[Ground, ...]:
    return _some(each.ground for each in threads)


def _titles(threads: Iterable[RankedThread]) -> str:
    return listed(each.mention for each in threads)
