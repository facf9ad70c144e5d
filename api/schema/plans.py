"""Plans: scheduled events, deadlines, contracts and presence schedules."""

from operator import itemgetter
from typing import Any, TypeVar

import strawberry
from strawberry.scalars import JSON

from api.context import Info
from api.schema import links
from api.schema.connections import Connection, page_of, ready
from api.schema.evidence import KNOWN_TO, Provenance, knowers, visibility_of
from api.schema.links import AnEntity
from api.schema.vocabulary import StoryTime, story_time
from graph.canon.arrangements import arrangements
from graph.canon.view import View
from graph.gate.details import Visibility
from graph.paging import Slice
from graph.time import plans
from graph.time.plans import ContractStage, DeadlineStatus
from graph.time.presence import Block, Presence, block_at
from graph.time.times import END_OF_TIME

P = TypeVar("P", bound=plans.Plan)


@strawberry.interface(description="Something arranged for a later story time. It is no claim, and not yet history.")
class Plan:
    view: strawberry.Private[View]
    plan: strawberry.Private[Any]
    id: strawberry.ID
    title: str
    visibility: Visibility

    @strawberry.field(description="Those whom it concerns: of a contract, its parties.")
    async def involves(self, info: Info) -> list[AnEntity]:
        return await links.entities(info, self.view, self.plan.entities)

    @strawberry.field(description=KNOWN_TO)
    async def known_to(self, info: Info) -> list[AnEntity]:
        return await knowers(info, self.view, self.plan.audience_at(self.view.heard))

    @strawberry.field(description="The `ChangeInput`s to stage when it falls due. Null in a character's view.")
    def consequences(self) -> list[JSON] | None:
        return self.plan.changes if self.view.sees_all else None

    @strawberry.field
    def provenance(self) -> Provenance:
        return Provenance.of(self.view, self.plan)


@strawberry.type(description="An event that is planned, once or repeatedly.")
class ScheduledEvent(Plan):
    @strawberry.field(description="Its first time.")
    def at(self) -> StoryTime | None:
        return story_time(self.view, self.plan.due)

    @strawberry.field
    def every(self) -> str | None:
        return str(self.plan.every) if self.plan.every else None

    @strawberry.field
    def until(self) -> StoryTime | None:
        return story_time(self.view, self.plan.stop)

    @strawberry.field(description="When it next falls due, if it does.")
    def next(self) -> StoryTime | None:
        ahead = self.plan.falls_due(self.view.clock.reckoning, self.view.at, END_OF_TIME)
        return story_time(self.view, next(ahead, None))


@strawberry.type(description="Something to be done before a time.")
class Deadline(Plan):
    @strawberry.field
    def due(self) -> StoryTime | None:
        return story_time(self.view, self.plan.due)

    @strawberry.field
    def status(self) -> DeadlineStatus:
        return DeadlineStatus(self.plan.status(self.view.at))


@strawberry.type(description="A stage that a contract reached.")
class ContractStep:
    stage: ContractStage
    terms: str | None
    at: StoryTime | None = strawberry.field(description="The clock then, if there was one.")


@strawberry.type(description="A bargain between parties.")
class Contract(Plan):
    @strawberry.field
    def stage(self) -> ContractStage:
        return ContractStage(self.plan.steps_by(self.view.at)[-1].stage)

    @strawberry.field
    def terms(self) -> str | None:
        return str(terms) if (terms := self.plan.steps_by(self.view.at)[-1].terms) else None

    @strawberry.field
    def expires(self) -> StoryTime | None:
        return story_time(self.view, self.plan.due)

    @strawberry.field(description="Oldest first.")
    def steps(self) -> list[ContractStep]:
        time_at = self.view.clock.reckoning.time_at
        return [
            ContractStep(
                stage=stage, terms=terms, at=None if moment is None else story_time(self.view, time_at(moment))
            )
            for stage, terms, moment in self.plan.steps_by(self.view.at)
        ]


@strawberry.type(description="Part of a week.")
class PresenceBlock:
    days: list[str] = strawberry.field(description="Empty for every day.")
    start: str
    end: str
    status: Presence
    activity: str | None

    @classmethod
    def of(cls, block: Block) -> "PresenceBlock":
        return cls(
            days=list(block.days or ()), start=block.start, end=block.end, status=block.status, activity=block.activity
        )


@strawberry.type(description="When a character means to be found. It never becomes a claim.")
class PresenceSchedule(Plan):
    @strawberry.field
    def blocks(self) -> list[PresenceBlock]:
        return [PresenceBlock.of(block) for block in self.plan.blocks]

    @strawberry.field(description="The block that the view's time falls in.")
    def now(self) -> PresenceBlock | None:
        clock = self.view.clock
        has_time = clock.now is not None or self.view.at != clock.instant
        block = block_at(clock.reckoning, self.plan.blocks, self.view.at) if has_time else None
        return PresenceBlock.of(block) if block else None


TYPES: dict[str, type[Plan]] = {getattr(plans, each.__name__).KIND: each for each in Plan.__subclasses__()}


def plan_of(view: View, plan: plans.Plan) -> Any:
    visibility = visibility_of(plan.audience_at(view.heard))
    return TYPES[plan.kind](view=view, plan=plan, id=strawberry.ID(plan.uid), title=plan.title, visibility=visibility)


async def plans_in(info: Info, view: View, declared: type[P]) -> list[P]:
    return [each for each in await info.context.load(arrangements, (view, declared.KIND)) if isinstance(each, declared)]


def plan_list(view: View, found: list[P], first: int | None, after: str | None) -> Connection[Any]:
    """Soonest due first."""
    page = page_of(first, after, int, int)
    rows: list[dict[str, Any]] = [
        {"plan": each, "place": (END_OF_TIME if each.ends is None else each.ends, each.order)} for each in found
    ]
    rest = sorted((row for row in rows if page.after is None or row["place"] > page.after), key=itemgetter("place"))
    return Connection(
        page=page,
        fetch=lambda: ready(Slice.of(rest, page, itemgetter("plan"))),
        count=lambda: ready(len(found)),
        show=lambda plan: plan_of(view, plan),
    )
