"""Holds an outline against canon."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum

from graph.access.viewer import Viewer
from graph.canon.claims import Claim
from graph.canon.view import View
from graph.errors import RefusedError, quoted
from graph.gate.draft import Draft
from graph.gate.lookups import By
from graph.gate.models import Review
from graph.outlines.arcs import Arc, Ending, Milestone, Step
from graph.outlines.models import Written
from graph.outlines.shelves import OUTLINES
from graph.state.predicates import Readings, check_expression
from graph.state.records import ValueDeclaration
from graph.store.database import Database
from graph.stories.models import Story
from nlp.articles import in_passing
from nlp.names import fold
from play.copilot.grounds import Ground
from play.copilot.outlines.footing import Figure, Footing

ROLES = ("protagonists", "antagonists", "supporting", "places")
FRIENDLY = ("ALLY_OF", "ALLIED_WITH", "FRIEND_OF")


class StepStatus(StrEnum):
    OPEN = "OPEN"
    SUGGESTED = "SUGGESTED"
    CLOSED = "CLOSED"
    REACHED = "REACHED"
    WAITING = "WAITING"
    ADOPTED = "ADOPTED"


class OutlineProblemKind(StrEnum):
    GONE = "GONE"
    RETCONNED = "RETCONNED"
    ALLIED_ANTAGONIST = "ALLIED_ANTAGONIST"
    UNREACHABLE = "UNREACHABLE"
    FEW_ENDINGS = "FEW_ENDINGS"
    BROKEN_CONDITION = "BROKEN_CONDITION"


@dataclass(frozen=True)
class Problem:
    kind: OutlineProblemKind
    message: str
    grounds: Sequence[Ground] = ()


@dataclass(frozen=True)
class Judged:
    step: Step
    status: StepStatus
    needs: list[Figure]
    claim: Claim | None = None
    review: Review | None = None
    # Why it is suggested, or closed.
    reason: str | None = None
    grounds: Sequence[Ground] = ()

    @property
    def has_happened(self) -> bool:
        return self.status in (StepStatus.REACHED, StepStatus.ADOPTED) or getattr(self.step, "is_reached", False)


@dataclass(frozen=True)
class Checked:
    node: Written
    arc: Arc
    roles: dict[str, list[Figure]]
    milestones: list[Judged]
    endings: list[Judged]
    problems: list[Problem]
    grounds: list[Ground]


def checked_outlines(
    database: Database, viewer: Viewer, view: View, story: Story, nodes: Sequence[Written] | None = None
) -> list[Checked]:
    """A story's outlines, oldest first, or only those given."""
    nodes = OUTLINES.of_story(database, viewer, view, story.uid) if nodes is None else nodes
    footing = Footing.under(database, viewer, view, OUTLINES, nodes)
    draft = Draft(database, replace(view, clock=replace(view.clock, now=view.at)))
    return [_Check(footing, draft, Arc.read(each.document)).of(each) for each in nodes]


@dataclass
class _Check:
    footing: Footing
    draft: Draft
    arc: Arc
    broken: list[Problem] = field(default_factory=list)
    milestones: dict[str, Judged] = field(default_factory=dict)

    def of(self, node: Written) -> Checked:
        roles = {role: self.footing.figures(getattr(self.arc, role)) for role in ROLES}
        self.milestones = {fold(each.name): self._judged(each) for each in self.arc.milestones}
        endings = [self._judged(each) for each in self.arc.endings]
        problems = list(self._retconned())
        # Once it has ended, the dead and the roads not taken are only its history.
        if not any(each.has_happened for each in endings):
            problems += [*self._gone(roles), *self._allied(roles), *self._closed(endings), *self.broken]
        grounds = self.footing.grounds(self.arc.rests_on)
        return Checked(node, self.arc, roles, list(self.milestones.values()), endings, problems, grounds)

    def _judged(self, step: Step) -> Judged:
        claim, review = self.footing.standing(step.claim), self.footing.review(step.review, step.claim)
        judged = Judged(step, StepStatus.OPEN, self.footing.figures(step.needs), claim, review)
        if claim or review:
            return replace(judged, status=StepStatus.ADOPTED if claim else StepStatus.WAITING)
        if isinstance(step, Milestone) and step.is_reached:
            return replace(judged, status=StepStatus.REACHED)
        holds, after = self._holds(step, step.when), step.after if isinstance(step, Ending) else []
        if obstacle := next(self._obstacles(judged), None):
            return replace(judged, status=StepStatus.CLOSED, reason=obstacle[0], grounds=obstacle[1])
        if (holds if step.when else after) and all(self.milestones[fold(each)].has_happened for each in after):
            reason = f"{quoted(step.when)} holds." if step.when else "The milestones before it are reached."
            return replace(judged, status=StepStatus.SUGGESTED, reason=reason)
        return judged

    def _obstacles(self, judged: Judged) -> Iterator[tuple[str, Sequence[Ground]]]:
        step = judged.step
        yield from ((f"{each.loss}.", each.grounds) for each in judged.needs if each.fate)
        yield from ((f"It rests on {what}", grounds) for what, grounds in self.footing.fallen(step.rests_on))
        if not isinstance(step, Ending):
            return
        for each in (self.milestones[fold(name)] for name in step.unless):
            if each.has_happened:
                yield f"{quoted(each.step.name)} was reached.", self.footing.grounds([each.step.claim or ""])
        for each in (self.milestones[fold(name)] for name in step.after):
            if each.status is StepStatus.CLOSED:
                yield f"It comes after {quoted(each.step.name)}, which is closed. {each.reason}", each.grounds
        if self._holds(step, step.lost_when):
            yield f"{quoted(str(step.lost_when))} holds.", ()
        for other in self.arc.endings:
            if claim := self.footing.standing(other.claim):
                yield f"The arc ended with {quoted(other.name)}.", [self.footing.ground(claim)]

    def _holds(self, step: Step, condition: str | None) -> bool:
        if not condition:
            return False
        declared = self.draft.find(ValueDeclaration, By.KIND, ValueDeclaration.KIND)
        try:
            check_expression(condition, [each.title for each in declared if each.declared.is_for(None)])
            return bool(Readings(self.draft).evaluate(condition))
        except RefusedError as error:
            message = f"A condition of {quoted(step.name)} cannot be worked out. {error}"
            self.broken.append(Problem(OutlineProblemKind.BROKEN_CONDITION, message))
            return False

    def _retconned(self) -> Iterator[Problem]:
        for what, grounds in self.footing.fallen(self.arc.rests_on):
            yield Problem(OutlineProblemKind.RETCONNED, f"The outline rests on {what}", grounds)
        for step in (*self.arc.milestones, *self.arc.endings):
            if (claim := self.footing.claims.get(step.claim or "")) and claim.retconned:
                message = f"{quoted(step.name)} was adopted, and its event was retconned."
                yield Problem(OutlineProblemKind.RETCONNED, message, [self.footing.ground(claim)])

    def _gone(self, roles: dict[str, list[Figure]]) -> Iterator[Problem]:
        parts = ("a protagonist", "an antagonist", "of the supporting cast", "one of its places")
        for role, part in zip(ROLES, parts, strict=True):
            for each in (each for each in roles[role] if each.fate):
                yield Problem(OutlineProblemKind.GONE, f"{each.name}, {part}, {each.fate}.", each.grounds)

    def _allied(self, roles: dict[str, list[Figure]]) -> Iterator[Problem]:
        heroes = {each.uid: each for each in roles["protagonists"]}
        foes = {each.uid: each for each in roles["antagonists"] if not each.fate}
        for tie in self.footing.ties(foes if heroes else ()):
            for foe, hero in (tie.entities, tie.entities[::-1]):
                if tie.type in FRIENDLY and foe in foes and hero in heroes:
                    message = f"{foes[foe].name}, an antagonist, is on the side of {in_passing(heroes[hero].name)}."
                    yield Problem(OutlineProblemKind.ALLIED_ANTAGONIST, message, [self.footing.ground(tie)])

    def _closed(self, endings: Sequence[Judged]) -> Iterator[Problem]:
        for what, steps in (("milestone", self.milestones.values()), ("ending", endings)):
            for each in (each for each in steps if each.status is StepStatus.CLOSED):
                message = f"The {what} {quoted(each.step.name)} can no longer be reached. {each.reason}"
                yield Problem(OutlineProblemKind.UNREACHABLE, message, each.grounds)
        left = [each.step.name for each in endings if each.status is not StepStatus.CLOSED]
        if len(left) < 2:
            said = f"Only one ending is left, {quoted(left[0])}" if left else "No ending can be reached"
            yield Problem(OutlineProblemKind.FEW_ENDINGS, f"{said}. Add another, so that the players' choices count.")
