"""What retells a claim, and would be wrong without it."""

from collections.abc import Sequence
from enum import Enum

import strawberry

from api.context import Info
from graph.canon.claims import Claim
from graph.canon.view import View
from graph.gate.draft import Effect
from graph.recaps.keeping import resting_on


@strawberry.enum(description="A kept recap, or the newest summary of a sealed range.")
class RetellingKind(Enum):
    RECAP = "RECAP"
    SUMMARY = "SUMMARY"


@strawberry.type(description="A kept recap or a sealed summary that rests on a claim.")
class Retelling:
    kind: RetellingKind
    id: strawberry.ID
    story_id: strawberry.ID
    text: str = strawberry.field(description="A recap's title, or a summary's text.")


async def outdated_by(info: Info, view: View, effects: Sequence[Effect]) -> list[Retelling]:
    claims = [
        after
        for before, after in effects
        if isinstance(before, Claim) and isinstance(after, Claim) and after.retconned and not before.retconned
    ]
    if not claims:
        return []
    resting = await info.context.read(resting_on, info.context.viewer, view, claims)
    found = [(RetellingKind.RECAP, each.uid, each.story, each.title) for each in resting.recaps]
    found += [(RetellingKind.SUMMARY, each.uid, each.story, each.text) for each in resting.summaries]
    return [
        Retelling(kind=kind, id=strawberry.ID(uid), story_id=strawberry.ID(story), text=text)
        for kind, uid, story, text in found
    ]
