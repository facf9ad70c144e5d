"""A story's threads."""

from typing import Annotated

import strawberry
from strawberry import UNSET

from api.context import Info
from api.schema import links
from api.schema.agency import AgencyFields
from api.schema.entities import Entity
from api.schema.grounds import Ground, WordedBy
from api.schema.thread_vocabulary import ThreadHorizon, ThreadKind, ThreadOrigin, ThreadStatus
from graph.canon.view import View
from graph.paging import check_size
from graph.stories import models
from graph.threads.storage import MOST_TURNS
from play.copilot.polishing import Draft, polished
from play.copilot.threads.reads import RankedThread, ThreadList, one_thread, thread_list

_WANTED = "one sentence that reminds the game master of what was left open, and with whom"


@strawberry.type(description="A loose end of a story. It is a plan, and no canon.")
class Thread:
    view: strawberry.Private[View]
    thread: strawberry.Private[RankedThread]
    id: strawberry.ID = strawberry.field(description="One that was found keeps its id from read to read.")
    kind: ThreadKind
    origin: ThreadOrigin
    status: ThreadStatus
    title: str
    text: str | None
    note: str | None
    horizon: ThreadHorizon | None
    shared: bool = strawberry.field(description="Whether players' recaps may have its title and what became of it.")
    weight: int = strawberry.field(description="From 1 to 5, the heaviest.")
    score: float = strawberry.field(description="From 0 to 1, by weight, neglect and interest. It only ranks.")
    reason: str = strawberry.field(description="Why it ranks where it does.")
    critical: bool = strawberry.field(description="Of weight 5, or of 4 and either neglected or nearly due.")
    scenes_since: int = strawberry.field(description="How many were played since a turn touched it.")
    games_since: int = strawberry.field(description="The same, of recorded games.")
    interest: int = strawberry.field(description="How many of the players' turns spoke of it.")
    reminder: str | None = strawberry.field(description="A model's wording of it, if one was asked and would do.")

    @classmethod
    def of(cls, view: View, thread: RankedThread, reminder: str | None = None) -> "Thread":
        plain = "kind origin status title text note horizon shared weight score reason critical interest"
        values = {name: getattr(thread, name) for name in (*plain.split(), "scenes_since", "games_since")}
        return cls(view=view, thread=thread, id=strawberry.ID(thread.uid), reminder=reminder, **values)

    @strawberry.field(description="Where it was said or set down, and the last turn that touched it.")
    def grounds(self) -> list[Ground]:
        return Ground.each_of(self.view, self.thread.grounds)

    @strawberry.field(description="A turn that reads as if it were over. It stays open until a keeper says so.")
    def looks_resolved(self) -> Ground | None:
        return next(iter(Ground.each_of(self.view, filter(None, [self.thread.looks_resolved]))), None)

    @strawberry.field
    async def entities(self, info: Info) -> list[Entity]:
        return await links.entities(info, self.view, self.thread.entities)

    @strawberry.field(description="Who said it, if the turn has a character.")
    async def by(self, info: Info) -> Entity | None:
        return await links.entity(info, self.view, self.thread.by)

    @strawberry.field(description="To whom a promise or a task was said, if they are named or the only other speaker.")
    async def to(self, info: Info) -> Entity | None:
        return await links.entity(info, self.view, self.thread.to)


@strawberry.type(description="Some of a story's threads, the most pressing first.")
class Threads:
    nodes: list[Thread]
    total_count: int
    turns_unread: int = strawberry.field(description=f"How many came before the last {MOST_TURNS:,}, which are read.")
    model: str | None = strawberry.field(description="The one that worded the reminders.")
    problem: str | None = strawberry.field(description="Why a model that was asked for did not.")


@strawberry.type
class ThreadFields(AgencyFields):
    view: strawberry.Private[View]
    story: strawberry.Private[models.Story]

    @strawberry.field(description="Its loose ends, found in turns and in canon, and entered. Keepers only.")
    async def threads(
        self,
        info: Info,
        status: ThreadStatus = ThreadStatus.OPEN,
        kind: Annotated[ThreadKind | None, strawberry.argument(description="By default, all but aims.")] = UNSET,
        critical: Annotated[bool, strawberry.argument(description="Only those that are.")] = False,
        first: Annotated[int, strawberry.argument(description="How many, up to 500.")] = 50,
        skip: Annotated[int, strawberry.argument(description="How many to pass over first.")] = 0,
        connection: WordedBy = UNSET,
    ) -> Threads:
        (viewer := info.context.viewer).must_keep("read a story's threads")
        check_size(first)
        wanted = ThreadList(status, kind or None, critical)
        found, unread = await info.context.read(thread_list, self.view, self.story, wanted)
        shown = found[max(skip, 0) :][:first]
        drafts = [Draft(each.title, [each.reason, *(ground.text for ground in each.grounds)]) for each in shown]
        worded = await info.context.read(polished, viewer, self.view.universe, connection or None, _WANTED, drafts)
        nodes = [
            Thread.of(self.view, each, None if text == each.title else text)
            for each, text in zip(shown, worded.texts, strict=True)
        ]
        return Threads(
            nodes=nodes, total_count=len(found), turns_unread=unread, model=worded.model, problem=worded.problem
        )

    @strawberry.field(description="By its id, its title, or a part of that which no other has. Keepers only.")
    async def thread(self, info: Info, ref: str) -> Thread | None:
        info.context.viewer.must_keep("read a story's threads")
        found = await info.context.read(one_thread, self.view, self.story, ref)
        return Thread.of(self.view, found) if found else None
