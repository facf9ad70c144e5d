"""A universe, and all that is reached from it."""

from datetime import datetime
from typing import Annotated

import strawberry
from strawberry import UNSET

from api.context import Info
from api.schema.assets import AssetFields
from api.schema.canon import Canon
from api.schema.connections import After, Connection, First, counted_list, long_list, page_of
from api.schema.counts import Counts
from api.schema.evidence import Source
from api.schema.history import Commit, effect_list
from api.schema.import_runs import ImportRunFields
from api.schema.library import Multiverse
from api.schema.model_runs import ModelRunFields
from api.schema.payloads import as_sent
from api.schema.personas import PersonaFields
from api.schema.protection import ProtectionFields
from api.schema.retention import RetentionFields
from api.schema.reviews import Review
from api.schema.rules import RulesFields
from api.schema.stories import KnownTo, PublicOnly, StoryFields
from api.schema.tokens import Token
from api.schema.tracker import TrackerFields
from api.schema.values import Effect
from api.schema.vocabulary import Mention, StoryTime
from api.schema.what_ifs import WhatIfFields
from graph.access.tokens import token_pages
from graph.access.views import TODAY, Standpoint, open_view
from graph.audit.verifying import MOST_FINDINGS, verify
from graph.canon.view import View
from graph.evidence.reads import SourceList, source_pages, sources_by_id
from graph.gate.models import ReviewStatus
from graph.gate.review_reads import ReviewList, find_reviews, review_counts, review_pages
from graph.history.commits import commit_pages, visible_commits
from graph.history.diffs import diff_between
from graph.library.multiverses import find_multiverses
from graph.time.reads import views_now
from graph.universes import models
from graph.universes.universes import UniverseList, universe_pages

_PLAIN = ("name", "description", "genre", "tone", "tech_level", "created_at", "deleted_at", "forked_at", "head")


@strawberry.type(description="Something that breaks an invariant.")
class Finding:
    check: str = strawberry.field(
        description="commits, records, edges, evidence, assets, references, names, tree or projection."
    )
    message: str


@strawberry.type(description="A world, with its own canon, evidence and history.")
class Universe(
    StoryFields,
    RetentionFields,
    AssetFields,
    ImportRunFields,
    TrackerFields,
    ModelRunFields,
    RulesFields,
    PersonaFields,
    ProtectionFields,
    WhatIfFields,
):
    universe: strawberry.Private[models.Universe]
    # The keeper's view of the present, if it was read with the universe.
    now: strawberry.Private[View | None]
    id: strawberry.ID
    name: str
    description: str | None
    genre: str | None
    tone: str | None
    tech_level: str | None
    created_at: datetime
    deleted_at: datetime | None
    forked_at: int | None = strawberry.field(description="Of a fork: the last commit that it has from its original.")
    head: int = strawberry.field(description="The number of the newest commit, or 0.")

    @classmethod
    def of(cls, universe: models.Universe, now: View | None = None) -> "Universe":
        return cls(
            universe=universe,
            now=now,
            id=strawberry.ID(universe.uid),
            **{name: getattr(universe, name) for name in _PLAIN},
        )

    async def _view(self, info: Info, standpoint: Standpoint = TODAY) -> View:
        if standpoint == TODAY and info.context.viewer.sees_all:
            return self.now or await info.context.load(views_now, (self.universe.uid, self.universe.head))
        return await info.context.read(open_view, info.context.viewer, self.universe, standpoint, self.now)

    @strawberry.field(
        description="The canon as recorded at a commit, as true at the end of a story time, and as known to one "
        "character or, with `publicOnly`, to nobody in particular. By default: today, and all that the token may see."
    )
    async def canon(
        self,
        info: Info,
        as_of: int | None = UNSET,
        at: StoryTime | None = UNSET,
        known_to: Mention | None = UNSET,
        public_only: bool = False,
    ) -> Canon:
        standpoint = Standpoint(as_sent(as_of), as_sent(known_to), public_only, as_sent(at))
        return Canon(view=await self._view(info, standpoint))

    @strawberry.field
    async def multiverse(self, info: Info) -> Multiverse | None:
        found = (
            await info.context.load(find_multiverses, self.universe.multiverse) if self.universe.multiverse else None
        )
        return Multiverse.of(found) if found else None

    @strawberry.field
    async def counts(self, info: Info) -> Counts:
        return Counts(view=await self._view(info))

    @strawberry.field(description="Keepers see every review; anyone else, their own.")
    async def review(self, info: Info, id: strawberry.ID) -> Review | None:
        review = await info.context.load(find_reviews, (info.context.viewer, str(id)))
        return Review.of(review) if review and review.universe == self.id else None

    @strawberry.field(description="Newest first. Keepers see every review; anyone else, their own.")
    def reviews(
        self,
        info: Info,
        status: ReviewStatus | None = UNSET,
        first: First = 50,
        after: After = UNSET,
        refused: Annotated[
            bool, strawberry.argument(description="Only those in which an agent was refused a value.")
        ] = False,
    ) -> Connection[Review]:
        wanted = ReviewList(info.context.viewer, self.id, status or None, refused=refused)
        return long_list(info, wanted, page_of(first, after, int), review_pages, review_counts, Review.of)

    @strawberry.field(description="Keepers only.")
    async def commit(self, info: Info, number: int) -> Commit | None:
        commit = await info.context.load(visible_commits, (info.context.viewer, await self._view(info), number))
        return Commit.of(commit) if commit else None

    @strawberry.field(description="Newest first. Keepers only.")
    async def commits(self, info: Info, first: First = 50, after: After = UNSET) -> Connection[Commit]:
        ask = (info.context.viewer, await self._view(info))
        return await counted_list(info, commit_pages, ask, page_of(first, after, int), Commit.of)

    @strawberry.field(description="What differs between two commits; `to` is the head by default. Keepers only.")
    async def diff(
        self,
        info: Info,
        start: Annotated[int, strawberry.argument(name="from")],
        to: int | None = UNSET,
        entity: Mention | None = UNSET,
        first: First = 50,
        after: After = UNSET,
    ) -> Connection[Effect]:
        end = to if isinstance(to, int) else self.head
        diff = await info.context.read(diff_between, info.context.viewer, self.universe, start, end, entity or None)
        return await effect_list(info, diff, first, after)

    @strawberry.field(description="Null if the viewer may not read it.")
    async def source(
        self, info: Info, id: strawberry.ID, known_to: KnownTo = UNSET, public_only: PublicOnly = False
    ) -> Source | None:
        view = await self._view_today(info, known_to, public_only)
        viewed = await info.context.load(sources_by_id, (view, str(id)))
        return Source.of(view, viewed) if viewed else None

    @strawberry.field(
        description="Those that the viewer may read, in the order they were added or last edited. "
        "With `removed`, the removed ones instead, for keepers."
    )
    async def sources(
        self,
        info: Info,
        first: First = 50,
        after: After = UNSET,
        removed: bool = False,
        title_contains: Annotated[str | None, strawberry.argument(description="Case aside.")] = UNSET,
        known_to: KnownTo = UNSET,
        public_only: PublicOnly = False,
    ) -> Connection[Source]:
        view = await self._view_today(info, known_to, public_only)
        wanted = SourceList(view, removed, title_contains or "")
        return await counted_list(
            info, source_pages, (wanted,), page_of(first, after, int), lambda viewed: Source.of(view, viewed)
        )

    @strawberry.field(description="Oldest first, revoked ones included. Keepers only.")
    async def tokens(self, info: Info, first: First = 50, after: After = UNSET) -> Connection[Token]:
        return await counted_list(
            info, token_pages, (info.context.viewer, str(self.id)), page_of(first, after, int, str), Token.of
        )

    @strawberry.field(
        description=f"Checks every record, and the projection against them: empty if all is well, else the first "
        f"{MOST_FINDINGS} findings. Commits wait meanwhile. Keepers only."
    )
    async def verify(self, info: Info) -> list[Finding]:
        return [Finding(**vars(finding)) for finding in await info.context.write(verify, self.id)]


async def universe_list(info: Info, wanted: UniverseList, first: int | None, after: str | None) -> Connection[Universe]:
    return await counted_list(info, universe_pages, (wanted,), page_of(first, after, str, str), Universe.of)
