"""The co-pilot's mysteries."""

from datetime import datetime

import strawberry

from api.context import Info
from api.schema.grounds import Ground
from api.schema.mystery_parts import (
    Clue,
    Investigator,
    MysteryConclusion,
    MysteryProblem,
    MysterySuspect,
    SuspectEvidence,
)
from api.schema.outline_parts import PlannedEntity, copied
from graph.canon.view import View
from graph.mysteries.shelf import MYSTERIES
from graph.outlines.models import Written
from graph.outlines.shelves import called
from graph.stories import models
from nlp.names import fold
from play.copilot.mysteries.checking import Checked, checked_mysteries


@strawberry.type(
    description="The plan of a mystery, held against canon as it is read. Only its placed clues are canon."
)
class Mystery:
    view: strawberry.Private[View]
    node: strawberry.Private[Written]
    id: strawberry.ID
    title: str
    revision: int = strawberry.field(description="How often it was saved.")
    created_at: datetime
    question: str
    stakes: str | None
    truth: str | None
    is_solvable: bool = strawberry.field(description="Whether it has core conclusions, each with three ways.")
    investigators: list[Investigator] = strawberry.field(description="Its own, or else the story's cast.")
    has_own_investigators: bool
    suspects: list[MysterySuspect]
    conclusions: list[MysteryConclusion]
    clues: list[Clue]
    problems: list[MysteryProblem]
    grounds: list[Ground] = strawberry.field(description="The claims in which canon has the truth.")

    @classmethod
    def of(cls, view: View, checked: Checked) -> "Mystery":
        clues = {each.clue.name: Clue.of(view, each) for each in checked.clues}
        folded = {fold(name): each for name, each in clues.items()}

        def evidence(texts: list[str]) -> list[SuspectEvidence]:
            return [SuspectEvidence(text=each, clue=folded.get(fold(each))) for each in texts]

        return cls(
            view=view,
            node=checked.node,
            id=strawberry.ID(checked.node.uid),
            **copied(checked.node, "title revision created_at"),
            **copied(checked.case, "question stakes truth"),
            is_solvable=checked.is_solvable,
            investigators=[
                Investigator(
                    character=PlannedEntity.of(view, who),
                    found=[clues[each.clue.name] for each in checked.clues if who in each.found_by],
                )
                for who in checked.investigators
            ],
            has_own_investigators=bool(checked.case.investigators),
            suspects=[
                MysterySuspect(
                    **copied(each, "name theory is_culprit"),
                    entity=PlannedEntity.of(view, figure) if figure else None,
                    evidence_for=evidence(each.evidence_for),
                    evidence_against=evidence(each.evidence_against),
                )
                for each, figure in checked.suspects
            ],
            conclusions=[MysteryConclusion.of(view, each, clues) for each in checked.conclusions],
            clues=list(clues.values()),
            problems=[
                MysteryProblem(message=each.message, grounds=Ground.each_of(view, each.grounds))
                for each in checked.problems
            ],
            grounds=Ground.each_of(view, checked.grounds),
        )

    @strawberry.field(description="All of it, as `mysteryEdit` takes it.")
    async def yaml(self, info: Info) -> str:
        info.context.viewer.must_keep("see mysteries")
        return await info.context.read(MYSTERIES.as_yaml, self.view, self.node)


@strawberry.type
class MysteryFields:
    view: strawberry.Private[View]
    story: strawberry.Private[models.Story]

    @strawberry.field(description="Oldest first. Keepers only.")
    async def mysteries(self, info: Info) -> list[Mystery]:
        found = await info.context.read(checked_mysteries, info.context.viewer, self.view, self.story)
        return [Mystery.of(self.view, each) for each in found]

    @strawberry.field(description="By id or title. Keepers only.")
    async def mystery(self, info: Info, ref: str) -> Mystery | None:
        viewer = info.context.viewer
        if node := called(await info.context.read(MYSTERIES.of_story, viewer, self.view, self.story.uid), ref):
            (found,) = await info.context.read(checked_mysteries, viewer, self.view, self.story, [node])
            return Mystery.of(self.view, found)
        return None
