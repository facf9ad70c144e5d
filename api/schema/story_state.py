"""Declared values and endings."""

import strawberry
from strawberry import UNSET

from api.context import Info
from api.schema.claims import Claim, State, claim_of
from api.schema.connections import After, Connection, First, long_list, page_of
from graph.canon.claim_reads import slot_counts, slot_pages
from graph.canon.view import View
from graph.canon.vocabulary import WORLD, state_key, state_slot
from graph.state import values
from graph.state.declarations import Meter, Track, ValueKind, ValueVisibility
from graph.state.endings import Prospect
from nlp.names import fold


@strawberry.type(description="A meter, clock or track. Of a veiled one, a character's view has the band and no number.")
class StoryValue:
    view: strawberry.Private[View]
    held: strawberry.Private[values.StoryValue]
    key: str
    label: str | None
    description: str | None
    kind: ValueKind
    visibility: ValueVisibility
    text: str | None = strawberry.field(description="What to show: the value, or else the band. Null if it has none.")
    band: str | None = strawberry.field(description="Of a veiled value.")
    number: float | None
    min: float | None
    max: float | None
    items: list[str] | None = strawberry.field(description="Of a track that is a list.")
    options: list[str] | None = strawberry.field(description="What a track may hold. Null in a character's view.")
    owners: list[str] | None = strawberry.field(description="The agents who may write it. Null in a character's view.")

    @classmethod
    def of(cls, view: View, held: values.StoryValue) -> "StoryValue":
        declared, value = held.declaration.declared, held.value
        meter = declared if held.is_open and isinstance(declared, Meter) else None
        return cls(
            view=view,
            held=held,
            key=held.declaration.title,
            label=declared.label,
            description=declared.description if held.is_open else None,
            kind=ValueKind(held.declaration.value_kind),
            visibility=declared.visibility,
            text=held.band if value is None else declared.write(value),
            band=held.band,
            number=value if isinstance(value, int | float) else None,
            min=meter.min if meter else None,
            max=meter.max if meter else None,
            items=list(value) if isinstance(value, tuple) else None,
            options=list(declared.values) if view.sees_all and isinstance(declared, Track) else None,
            owners=list(declared.owners) if view.sees_all else None,
        )

    @strawberry.field(description="The state that holds it. Null while it has its default, or if it is veiled.")
    def state(self) -> State | None:
        state = claim_of(self.view, self.held.state) if self.held.state else None
        return state if isinstance(state, State) else None

    @strawberry.field(description="The states that the view has of it, last first, each with who wrote it and why.")
    def history(self, info: Info, first: First = 50, after: After = UNSET) -> Connection[Claim]:
        slot = (self.view, state_slot(self.held.entity or WORLD, self.key))
        page = page_of(first, after, str)
        return long_list(info, slot, page, slot_pages, slot_counts, lambda viewed: claim_of(self.view, viewed))


async def values_in(info: Info, view: View, entity: str | None, kind: str | None, key: str | None) -> list[StoryValue]:
    found = await info.context.load(values.values_of, (view, entity, kind))
    wanted = fold(state_key(key[:1_000])) if isinstance(key, str) else None
    return [StoryValue.of(view, each) for each in found if wanted in (None, each.declaration.title)]


_KEEPERS = "Null in a character's view."


@strawberry.type(description="A way that the story may end.")
class StoryEnding:
    key: str
    title: str
    tease: str | None
    visibility: ValueVisibility
    is_locked: bool
    is_eligible: bool | None = strawberry.field(description=_KEEPERS)
    score: float | None = strawberry.field(description=_KEEPERS)
    is_intended: bool | None = strawberry.field(description=_KEEPERS)
    problem: str | None = strawberry.field(description="Why its condition or score cannot be worked out.")

    @classmethod
    def of(cls, prospect: Prospect) -> "StoryEnding":
        record, declared = prospect.declaration, prospect.declaration.declared
        return cls(
            key=record.title,
            title=declared.title or record.title,
            tease=declared.tease,
            visibility=declared.visibility,
            is_locked=record.locked,
            is_eligible=prospect.is_eligible,
            score=prospect.score,
            is_intended=prospect.is_intended,
            problem=prospect.problem,
        )
