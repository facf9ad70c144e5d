"""What is written into outlines and mysteries. The fields are those of their types, and null clears one."""

from typing import Annotated

import strawberry
from strawberry import ID, UNSET

from api.schema.change_inputs import ChangeInput
from api.schema.detail_inputs import omissible
from api.schema.vocabulary import Mention
from graph.mysteries.cases import ClueKind
from graph.outlines.arcs import ArcTemplate

Whole = Annotated[str | None, strawberry.argument(description="All of it, in place of `input`.")]
Removed = Annotated[list[str] | None, strawberry.argument(description="The names of parts to take out.")]
Revision = Annotated[int | None, strawberry.argument(description="It is STALE if it has been saved since this one.")]

_PART = "It is added, or changes the one with its name."


@strawberry.input
class _StepTraits:
    name: str
    description: str | None = UNSET
    when: str | None = omissible("A condition on canon, such as `favor >= 60`.")
    needs: list[Mention] | None = omissible("Who must be alive, and what must still exist.")
    rests_on: list[ID] | None = omissible("Claims.")
    event: str | None = omissible("What adopting it records. By default, its description.")
    is_secret: bool | None = UNSET
    changes: list[ChangeInput] | None = omissible("What else adopting it proposes.")


@strawberry.input(description=f"A milestone. {_PART}")
class OutlineMilestoneInput(_StepTraits):
    is_reached: bool | None = omissible("A mark, which changes nothing in canon.")


@strawberry.input(description=f"An ending. {_PART}")
class OutlineEndingInput(_StepTraits):
    condition: str | None = omissible("What brings it about, in words.")
    after: list[str] | None = omissible("The milestones that must come first.")
    unless: list[str] | None = omissible("The milestones that close it.")
    lost_when: str | None = omissible("A condition on canon, by which it is closed.")
    fallout: list[str] | None = UNSET


@strawberry.input(description="What is left out stays as it is. A new outline needs a title.")
class OutlineInput:
    title: str | None = UNSET
    template: ArcTemplate | None = UNSET
    theme: str | None = UNSET
    tone: str | None = UNSET
    conflict: str | None = UNSET
    games: int | None = UNSET
    incident: str | None = UNSET
    protagonists: list[Mention] | None = UNSET
    antagonists: list[Mention] | None = UNSET
    supporting: list[Mention] | None = UNSET
    places: list[Mention] | None = UNSET
    complications: list[str] | None = UNSET
    crises: list[str] | None = UNSET
    milestones: list[OutlineMilestoneInput] | None = UNSET
    endings: list[OutlineEndingInput] | None = UNSET
    rests_on: list[ID] | None = omissible("Claims.")


@strawberry.input(description=f"A suspect or a theory. {_PART}")
class MysterySuspectInput:
    name: str
    entity: Mention | None = omissible("By default, the entity with that name if there is one.")
    theory: str | None = UNSET
    is_culprit: bool | None = UNSET
    evidence_for: list[str] | None = omissible("Each the name of a clue, or any words.")
    evidence_against: list[str] | None = UNSET


@strawberry.input(description=f"A conclusion. {_PART}")
class MysteryConclusionInput:
    name: str
    text: str | None = UNSET
    is_core: bool | None = omissible("True by default.")
    about: list[Mention] | None = omissible("Holders are suggested from among those tied to these.")


@strawberry.input(description=f"A clue, which needs `text` or `secret`. {_PART}")
class ClueInput:
    name: str
    text: str | None = omissible("A true statement, which placing proposes as a secret fact.")
    secret: ID | None = omissible("A claim that canon already has.")
    kind: ClueKind | None = omissible("CORE by default.")
    points_to: list[str] | None = omissible("The names of conclusions.")
    holders: list[Mention] | None = UNSET
    how: str | None = UNSET
    in_remains: bool | None = omissible("It is on a body or in ruins, and outlasts its holder.")
    about: list[Mention] | None = omissible("Whom and what its claim is to involve.")


@strawberry.input(description="What is left out stays as it is. A new mystery needs a title and a question.")
class MysteryInput:
    title: str | None = UNSET
    question: str | None = UNSET
    stakes: str | None = UNSET
    truth: str | None = UNSET
    rests_on: list[ID] | None = omissible("The claims in which canon has the truth.")
    investigators: list[Mention] | None = omissible("By default, the story's cast.")
    suspects: list[MysterySuspectInput] | None = UNSET
    conclusions: list[MysteryConclusionInput] | None = UNSET
    clues: list[ClueInput] | None = UNSET
