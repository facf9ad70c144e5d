"""Whether a mystery can still be solved, and what the players have of it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from graph.access.viewer import Viewer
from graph.canon.view import View
from graph.errors import listed, quoted
from graph.mysteries.cases import Case, ClueKind, Conclusion, Suspect
from graph.mysteries.shelf import MYSTERIES
from graph.outlines.models import Written
from graph.store.database import Database
from graph.stories.models import Story
from nlp.articles import in_passing
from nlp.names import fold
from play.copilot.grounds import Ground
from play.copilot.mysteries.clues import Traced, traced
from play.copilot.mysteries.suggesting import Suggestion, suggestions
from play.copilot.mysteries.ways import WAYS_NEEDED, Way, ways_among
from play.copilot.outlines.footing import Figure, Footing


@dataclass(frozen=True)
class Weighed:
    conclusion: Conclusion
    about: list[Figure]
    clues: list[Traced]
    ways: list[Way]
    # How many more ways it needs. One that is not core needs none.
    short: int
    suggestions: list[Suggestion]


@dataclass(frozen=True)
class Problem:
    message: str
    grounds: Sequence[Ground] = ()


@dataclass(frozen=True)
class Checked:
    node: Written
    case: Case
    investigators: list[Figure]
    suspects: list[tuple[Suspect, Figure | None]]
    clues: list[Traced]
    conclusions: list[Weighed]
    problems: list[Problem]
    grounds: list[Ground]

    @property
    def is_solvable(self) -> bool:
        core = [each for each in self.conclusions if each.conclusion.is_core]
        return bool(core) and not any(each.short for each in core)


def checked_mysteries(
    database: Database, viewer: Viewer, view: View, story: Story, nodes: Sequence[Written] | None = None
) -> list[Checked]:
    """A story's mysteries, oldest first, or only those given."""
    nodes = MYSTERIES.of_story(database, viewer, view, story.uid) if nodes is None else nodes
    footing = Footing.under(database, viewer, view, MYSTERIES, nodes, *(story.cast if nodes else ()))
    return [_checked(footing, story, each) for each in nodes]


def investigators_of(footing: Footing, story: Story, case: Case) -> list[Figure]:
    return [each for each in footing.figures(case.investigators or story.cast) if each.kind]


def _checked(footing: Footing, story: Story, node: Written) -> Checked:
    case = Case.read(node.document)
    investigators = investigators_of(footing, story, case)
    clues = [traced(footing, each, investigators) for each in case.clues]
    conclusions = []
    for conclusion in case.conclusions:
        its = [each for each in clues if fold(conclusion.name) in map(fold, each.clue.points_to)]
        ways = ways_among(its)
        short = max(0, WAYS_NEEDED - len(ways)) if conclusion.is_core else 0
        advice = suggestions(footing, case, conclusion, its, ways, investigators) if short else []
        conclusions.append(Weighed(conclusion, footing.figures(conclusion.about), its, ways, short, advice))
    suspects = [(each, footing.figure(each.entity) if each.entity else None) for each in case.suspects]
    problems = [_shortfall(each) for each in conclusions if each.short]
    problems += _flaws(footing, case, investigators)
    return Checked(node, case, investigators, suspects, clues, conclusions, problems, footing.grounds(case.rests_on))


def _shortfall(weighed: Weighed) -> Problem:
    count, used = len(weighed.ways), [way.clue for way in weighed.ways]
    said = [
        f"{quoted(weighed.conclusion.name)} can be reached {('in no way', 'one way', 'two ways')[count]}, not three."
    ]
    idle = [each for each in weighed.clues if each not in used and each.clue.kind is not ClueKind.RED_HERRING]
    for each in idle:
        shared = listed(in_passing(it.name) for it in each.sources if it in (way.source for way in weighed.ways))
        twin = f"It shares a holder, {shared}, with another." if shared else "It is the same secret as another."
        said.append(f"{quoted(each.clue.name)}: {each.reason or twin}")
    return Problem(" ".join(said), [ground for each in idle for ground in each.grounds])


def _flaws(footing: Footing, case: Case, investigators: Sequence[Figure]) -> Iterator[Problem]:
    if not any(each.is_core for each in case.conclusions):
        yield Problem("It has no core conclusion, so there is nothing to solve.")
    if not investigators:
        yield Problem("It has no investigators and the story has no cast, so no clue counts as found.")
    for what, grounds in footing.fallen(case.rests_on):
        yield Problem(f"The truth rests on {what}", grounds)
    for clue in case.clues:
        if not clue.points_to and clue.kind is not ClueKind.RED_HERRING:
            yield Problem(f"The clue {quoted(clue.name)} points to no conclusion.")
