"""Commits and diffs."""

from datetime import datetime
from typing import TYPE_CHECKING, Annotated

import strawberry
from strawberry import UNSET

from api.context import Info
from api.schema.connections import After, Connection, First, counted_list, page_of
from api.schema.values import Effect
from graph.canon.view import View
from graph.gate import models
from graph.gate.review_reads import find_reviews
from graph.history.diffs import Diff, diff_pages

if TYPE_CHECKING:
    from api.schema.reviews import Review


async def effect_list(info: Info, diff: Diff, first: int | None, after: str | None) -> Connection[Effect]:
    return await counted_list(info, diff_pages, (diff,), page_of(first, after, int, str), lambda pair: Effect.of(*pair))


def _own_diff(info: Info, commit: models.Commit, entity: str | None = None) -> Diff:
    return Diff(info.context.viewer, View(commit.universe, commit.number), commit.number - 1, entity)


@strawberry.type(description="One step in a universe's history. Numbers start at 1 and have no gaps.")
class Commit:
    commit: strawberry.Private[models.Commit]
    number: int
    message: str
    author: str = strawberry.field(description="Who committed it. Its claims name whoever proposed them.")
    created_at: datetime
    statements: str = strawberry.field(description="The version of the Cypher statements that made it.")

    @classmethod
    def of(cls, commit: models.Commit) -> "Commit":
        shown = {name: getattr(commit, name) for name in ("number", "message", "author", "created_at", "statements")}
        return cls(commit=commit, **shown)

    @strawberry.field(description="What it changed.")
    async def effects(self, info: Info, first: First = 50, after: After = UNSET) -> Connection[Effect]:
        return await effect_list(info, _own_diff(info, self.commit), first, after)

    @strawberry.field(description="The review that it came from.")
    async def review(self, info: Info) -> Annotated["Review", strawberry.lazy("api.schema.reviews")] | None:
        from api.schema.reviews import Review

        review = await info.context.load(find_reviews, (info.context.viewer, self.commit.review))
        return Review.of(review) if review else None


@strawberry.type(description="A commit, as it bears on one entity or claim.")
class Revision:
    entity: strawberry.Private[str]
    commit: Commit

    @classmethod
    def of(cls, commit: models.Commit, entity: str) -> "Revision":
        return cls(entity=entity, commit=Commit.of(commit))

    @strawberry.field(description="What it changed about the entity or the claim.")
    async def effects(self, info: Info, first: First = 50, after: After = UNSET) -> Connection[Effect]:
        return await effect_list(info, _own_diff(info, self.commit.commit, self.entity), first, after)
