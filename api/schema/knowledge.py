"""Who knows what, and who believes otherwise."""

from collections.abc import Iterable

import strawberry
from strawberry import UNSET

from api.context import Info
from api.schema.claims import Claim, Memory, claim_of
from api.schema.connections import After, Connection, First, long_list, page_of
from api.schema.entities import Entity, entity_of
from api.schema.vocabulary import StoryTime, story_time
from graph.canon.view import View
from graph.surroundings import gaps, knowers, misbeliefs
from graph.surroundings.gaps import GapKind
from graph.surroundings.knowers import Means

strawberry.enum(
    Means,
    name="KnownBy",
    description="PUBLIC: everyone knows. TOLD: it was made known or revealed to them. OWN_MEMORY: it is their memory.",
)
strawberry.enum(
    GapKind,
    name="KnowledgeDifferenceKind",
    description="UNHEARD: the other does not know the claim. NEWER: nor that, and believes an earlier value. "
    "ENDED: the other knows the claim, but not of its ending. "
    "OUTDATED: the knower still believes it, and the other knows that it ended or gave way.",
)

KNOWERS = "In the order that they learnt it. In a character's view, only the viewer's own characters and everyone."


@strawberry.type(description="Someone who knows something at the view's time.")
class Knower:
    character: Entity | None = strawberry.field(description="Null for everyone.")
    how: Means
    since: StoryTime | None = strawberry.field(description="Null if they always knew, or learnt it at no given date.")


def knowers_of(view: View, found: Iterable[knowers.Knower]) -> list[Knower]:
    return [
        Knower(
            character=entity_of(view, each.character) if each.character else None,
            how=each.how,
            since=story_time(view, each.since),
        )
        for each in found
    ]


@strawberry.type(description="A claim that no longer holds, and those who think that it does.")
class Misbelief:
    belief: strawberry.Private[misbeliefs.Misbelief]
    claim: Claim
    is_public: bool = strawberry.field(description="Whether it is what anyone believes who was told no secret.")

    @strawberry.field(description="By name.")
    def characters(self, info: Info, first: First = 50, after: After = UNSET) -> Connection[Entity]:
        page, view = page_of(first, after, str, str), self.belief.view
        pages, counts = misbeliefs.holder_pages, misbeliefs.holder_counts
        return long_list(info, self.belief, page, pages, counts, lambda each: entity_of(view, each))


@strawberry.type(description="Who knows a claim, and who believes otherwise.")
class ClaimKnowledge:
    view: strawberry.Private[View]
    claim: Claim

    @strawberry.field(description=f"They also know of every entity that it refers to. {KNOWERS}")
    async def knowers(self, info: Info) -> list[Knower]:
        return knowers_of(self.view, await info.context.read(knowers.claim_knowers, self.view, self.claim.claim))

    @strawberry.field(description="The newest 500 memories of it. Their owners need not know the claim itself.")
    async def memories(self, info: Info) -> list[Memory]:
        found = await info.context.read(knowers.memories_of, self.view, self.claim.claim)
        return [memory for each in found if isinstance(memory := claim_of(self.view, each), Memory)]

    @strawberry.field(
        description="Who still holds an earlier value in its slot, or has not heard that it ended; the latest value "
        "first. Null in a character's view."
    )
    async def misled(self, info: Info) -> list[Misbelief] | None:
        found = await info.context.read(misbeliefs.misbeliefs, self.view, self.claim.claim)
        if found is None:
            return None
        return [
            Misbelief(belief=each, claim=claim_of(self.view, each.claim), is_public=each.is_public) for each in found
        ]


@strawberry.type(description="Something that one character knows or believes, and another does not.")
class KnowledgeDifference:
    kind: GapKind
    claim: Claim = strawberry.field(description="In the knower's view.")
    other_believes: Claim | None = strawberry.field(description="What holds its slot instead, in the other's view.")

    @classmethod
    def of(cls, gap: gaps.Gap, found: gaps.Difference) -> "KnowledgeDifference":
        instead = claim_of(gap.theirs, found.instead) if found.instead else None
        return cls(kind=found.kind, claim=claim_of(gap.mine, found.claim), other_believes=instead)
