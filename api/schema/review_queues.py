"""A review as a keeper works through it."""

from collections import Counter
from typing import TYPE_CHECKING, Annotated

import strawberry
from strawberry import ID, UNSET

from api.context import Info
from api.schema import links
from api.schema.connections import After, Connection, First, page_of, ready
from api.schema.links import AnEntity
from api.schema.payloads import as_sent
from api.schema.values import EntityRef
from graph.access.views import present_views
from graph.canon.view import View
from graph.gate import doubts, models
from graph.gate.queues import Queue, Queued, Standing, Wanted
from graph.gate.review_reads import ViewedChange
from graph.library.traits import EntityKind

if TYPE_CHECKING:
    from api.schema.reviews import Change

strawberry.enum(models.Mark, name="ChangeMark", description="What a keeper means to do with an open change.")
strawberry.enum(
    Standing,
    name="ChangeStanding",
    description="An open change is TO_REJECT if marked so; else BLOCKED if it has a problem or waits for another; "
    "else TO_COMMIT if it and all that it needs are marked ACCEPT; else READY.",
)


@strawberry.input(description="Which of a review's changes. They must meet all that is given.")
class QueueFilter:
    standings: list[Standing] | None = UNSET
    group: ID | None = UNSET
    name: str | None = strawberry.field(default=UNSET, description="Part of the name of their group.")
    positions: list[int] | None = UNSET


@strawberry.type(description="The changes that are about one entity or one name, or about none.")
class ChangeGroup:
    view: strawberry.Private[View]
    id: ID
    name: str | None
    new_kind: EntityKind | None = strawberry.field(description="If an open change of the review mints the entity.")
    size: int = strawberry.field(description="How many of its changes the filter finds, on all pages.")

    @strawberry.field(description="As canon has it today.")
    async def entity(self, info: Info) -> AnEntity | None:
        return await links.entity(info, self.view, self.id)


@strawberry.type(description="An entity that a mention may mean.")
class MentionCandidate:
    view: strawberry.Private[View]
    id: ID
    name: str
    kind: EntityKind

    @strawberry.field(description="Null if an earlier change of the review is yet to mint it.")
    async def entity(self, info: Info) -> AnEntity | None:
        return await links.entity(info, self.view, self.id)


@strawberry.type(description="A mention that did not bind. To settle it, put a candidate's id in its place.")
class MentionDoubt:
    path: list[str] = strawberry.field(description="Where it is in the change's `input`.")
    mention: str
    kind: EntityKind | None = strawberry.field(description="The kind that it must be, if any.")
    candidates: list[MentionCandidate] = strawberry.field(description="Its namesakes, or else near spellings.")


@strawberry.type(description="A change that mints an entity.")
class EntityMaker:
    position: int
    name: str = strawberry.field(description="The entity's.")


@strawberry.type(description="A change in its place in the queue.")
class QueuedChange:
    view: strawberry.Private[View]
    queue: strawberry.Private[Queue]
    queued: strawberry.Private[Queued]
    viewed: strawberry.Private[ViewedChange]
    standing: Standing
    group: ChangeGroup

    @strawberry.field
    def change(self) -> Annotated["Change", strawberry.lazy("api.schema.reviews")]:
        from api.schema.reviews import Change

        return Change.of(self.view, self.viewed)

    @strawberry.field(description="Why it is marked to reject.")
    def mark_reason(self) -> str | None:
        return self.viewed.change.mark_reason

    @strawberry.field(description="The open changes that mint the entities which it mentions.")
    def needs(self) -> list[EntityMaker]:
        return [EntityMaker(position=each.position, name=each.name) for each in self.queued.entry.needs]

    @strawberry.field(description="The entities that its `input` gives by id.")
    async def named(self, info: Info) -> list[EntityRef]:
        ids, staged = dict.fromkeys(doubts.ids_in(self.viewed.input)), self.queue.open.names
        names = staged | self.viewed.preview.names if ids.keys() - staged.keys() else staged
        known = [EntityRef(id=ID(uid), name=names[uid]) for uid in ids if uid in names]
        others = await links.entities(info, self.view, (uid for uid in ids if uid not in names))
        return known + [EntityRef(id=each.id, name=each.name) for each in others]

    @strawberry.field
    async def doubt(self, info: Info) -> MentionDoubt | None:
        view, problems = self.view, self.viewed.preview.problems
        asked = (view, self.queue, self.queued.entry, self.viewed.input, problems)
        if not problems or (found := await info.context.read(doubts.doubt_of, *asked)) is None:
            return None
        candidates = [
            MentionCandidate(view=view, id=ID(each.uid), name=each.name, kind=EntityKind(each.kind))
            for each in found.candidates
        ]
        kind = EntityKind(found.kind) if found.kind else None
        return MentionDoubt(path=list(found.path), mention=found.mention, kind=kind, candidates=candidates)


@strawberry.type(description="Where a change stands.")
class QueueEntry:
    id: ID
    position: int
    standing: Standing


@strawberry.type(description="How many of a review's changes have a standing.")
class StandingCount:
    standing: Standing
    count: int


@strawberry.type(description="A review's changes, grouped by the entity that each is most about.")
class ReviewQueue:
    view: strawberry.Private[View]
    queue: strawberry.Private[Queue]

    @strawberry.field(description="One for each standing.")
    def counts(self) -> list[StandingCount]:
        return [StandingCount(standing=each, count=self.queue.counts[each]) for each in Standing]

    async def _select(self, info: Info, where: QueueFilter | None) -> list[Queued]:
        wanted = Wanted(**as_sent(where) or {})
        return await info.context.read(lambda _: self.queue.select(wanted))

    @strawberry.field(description="Group by group, as each first comes up. Marks do not alter the order.")
    async def changes(
        self, info: Info, where: QueueFilter | None = UNSET, first: First = 50, after: After = UNSET
    ) -> Connection[QueuedChange]:
        page, selected = page_of(first, after, int, int), await self._select(info, where)
        found = await info.context.read(lambda _: self.queue.page(selected, page))
        sizes = Counter(each.entry.group for each in selected)

        def show(item: tuple[Queued, ViewedChange]) -> QueuedChange:
            queued, uid = item[0], item[0].entry.group
            maker = self.queue.open.makers.get(uid)
            kind = EntityKind(maker.kind) if maker else None
            group = ChangeGroup(view=self.view, id=ID(uid), name=queued.name, new_kind=kind, size=sizes[uid])
            return QueuedChange(
                view=self.view, queue=self.queue, queued=queued, viewed=item[1], standing=queued.standing, group=group
            )

        return Connection(page=page, fetch=lambda: ready(found), count=lambda: ready(len(selected)), show=show)

    @strawberry.field(description="The same changes, all at once, to give to `reviewMark` or `reviewCommit`.")
    async def ids(self, info: Info, where: QueueFilter | None = UNSET) -> list[ID]:
        return [ID(each.entry.uid) for each in await self._select(info, where)]

    @strawberry.field(description="Of the open changes at some positions.")
    def standings(self, positions: list[int]) -> list[QueueEntry]:
        asked, standings = set(positions), self.queue.standings
        found = (each for each in self.queue.open.entries if each.position in asked)
        return [
            QueueEntry(id=ID(each.uid), position=each.position, standing=standings[each.position]) for each in found
        ]


@strawberry.type
class QueuedReview:
    review: strawberry.Private[models.Review]

    @strawberry.field(description="Keepers only.")
    async def queue(self, info: Info) -> ReviewQueue:
        viewer = info.context.viewer
        queue = await info.context.read(Queue, viewer, self.review)
        return ReviewQueue(view=await info.context.load(present_views, (viewer, self.review.universe)), queue=queue)
