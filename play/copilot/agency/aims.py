"""What the players want, and whether play has taken it up."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum

from graph.canon.claims import Fact
from graph.goals.reads import GoalList, goal_pages
from graph.paging import Page
from graph.threads.models import ThreadKind, ThreadOrigin, ThreadStatus
from nlp.loose_ends.aims import aims_said, refusal_of
from nlp.loose_ends.lines import Voice, matter_of, topic_of
from play.copilot.grounds import Ground, GroundKind
from play.copilot.threads.table import Table, clipped
from play.copilot.threads.values import RankedThread

MOST_SAID = 30
MOST_GOALS = 10
# The world has had its chance at an aim after so many turns of its own and so many more scenes, or so many turns alone.
CHANCE, _SCENES, _LONG_CHANCE = 5, 2, 20


class AimState(StrEnum):
    TAKEN_UP = "TAKEN_UP"
    REFUSED = "REFUSED"
    IGNORED = "IGNORED"
    NEW = "NEW"


@dataclass(frozen=True)
class Aim:
    text: str
    origin: ThreadOrigin
    state: AimState
    who: str | None
    grounds: tuple[Ground, ...]
    # Whether it is more than a passing remark: a goal, one that was entered, or one that was said twice.
    is_held: bool = True


def aims_at(table: Table, threads: Sequence[RankedThread], start: int) -> list[Aim]:
    """Those that were entered, those in canon, and those said from a line on."""
    return [*_entered(table, threads, start), *_goals(table, start), *_said(table, start)]


def _entered(table: Table, threads: Sequence[RankedThread], start: int) -> Iterator[Aim]:
    for each in threads:
        if each.kind is ThreadKind.AIM and each.status is ThreadStatus.OPEN:
            state, answer = _met(table, each.touches, max(start, each.start))
            who = next((uid for uid in each.entities if uid in table.party), None)
            yield Aim(each.title, ThreadOrigin.KEEPER, state, who, (each.ground, *answer))


def _goals(table: Table, start: int) -> Iterator[Aim]:
    asks = [(GoalList(table.view, subject=uid), Page(MOST_GOALS)) for uid in table.party]
    claims = [each.claim for page, _ in goal_pages(table.database, asks) for each in page.items]
    goals = [each for each in claims if isinstance(each, Fact)]
    table.load(uid for each in goals for uid in each.involves)
    for goal in goals:
        wanter, text = table.entity(goal.subject), str(goal.text)
        about = table.transcript.about(matter_of(text) - topic_of(wanter.name if wanter else ""))
        state, answer = _met(table, sorted({*about, *table.lines_naming(goal.involves)}), start)
        ground = Ground(GroundKind.CLAIM, goal.uid, text)
        yield Aim(text, ThreadOrigin.CANON, state, goal.subject, (ground, *answer))


def _said(table: Table, start: int) -> Iterator[Aim]:
    for said in aims_said(table.lines, start)[-MOST_SAID:]:
        first, last = said[0], said[-1]
        # The game master tells of the place or the person, and seldom in the player's verb.
        whither = table.transcript.telling(matter_of(first.whither))
        about = {*table.transcript.about(matter_of(first.what)), *table.transcript.with_any(whither)}
        state, answer = _met(table, sorted(about), first.line)
        if refusal := refusal_of(table.lines, last.line):
            state, answer = _met(table, sorted(about), refusal[0] + 1)
            if state is not AimState.TAKEN_UP:
                state, answer = AimState.REFUSED, (table.ground(*refusal),)
        grounds = (*(table.ground(each.line, each.sentence) for each in said[:2]), *answer)
        who = table.lines[first.line].who
        yield Aim(clipped(first.sentence, 150), ThreadOrigin.TURN, state, who, grounds, len(said) > 1)


def _met(table: Table, about: Sequence[int], start: int) -> tuple[AimState, tuple[Ground, ...]]:
    answer = next((at for at in about if at >= start and table.lines[at].voice is not Voice.PLAYER), None)
    if answer is not None:
        return AimState.TAKEN_UP, (table.ground(answer),)
    chances = sum(each.voice is not Voice.PLAYER for each in table.lines[start:])
    scenes = len({each.scene for each in table.lines[start:]}) - 1
    has_waited = chances >= _LONG_CHANCE or (chances >= CHANCE and scenes >= _SCENES)
    return AimState.IGNORED if has_waited else AimState.NEW, ()
