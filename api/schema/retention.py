"""A universe's retention policy, and the log of what it pruned."""

from datetime import datetime
from typing import TYPE_CHECKING, cast

import strawberry
from strawberry import UNSET

from api.context import Info
from api.schema.connections import After, Connection, First, counted_list, page_of
from graph.retention import models
from graph.retention.policy import log_pages, read_policy

if TYPE_CHECKING:
    from api.schema.universes import Universe

strawberry.enum(models.Material, name="PrunedMaterial", description="What retention can prune.")

AGES = {
    "discarded_review_days": "Reviews that made no commit, with their changes, from when they were discarded.",
    "unused_source_days": "Sources that nothing cites, from when they were removed or their last review discarded.",
    "archived_story_days": "Stories and scenes whose turns nothing cites, from when they were archived.",
    "removed_asset_days": "Assets that were removed or replaced, from when they were.",
    "derived_data_days": "Embeddings, from when a run first finds their model out of use. With any age, also the "
    "search entries that no search can find.",
}
_COPIED = ("created_at", "author", "days", "total", "titles", "changes", "passages", "search_entries", "embeddings")


@strawberry.type(description="For how many days each material is kept. Null is for ever.")
class RetentionPolicy:
    discarded_review_days: int | None = strawberry.field(description=AGES["discarded_review_days"])
    unused_source_days: int | None = strawberry.field(description=AGES["unused_source_days"])
    archived_story_days: int | None = strawberry.field(description=AGES["archived_story_days"])
    removed_asset_days: int | None = strawberry.field(description=AGES["removed_asset_days"])
    derived_data_days: int | None = strawberry.field(description=AGES["derived_data_days"])
    edited_at: datetime | None
    edited_by: str | None

    @classmethod
    def of(cls, policy: models.RetentionPolicy) -> "RetentionPolicy":
        ages = {name: getattr(policy, name) for name in AGES}
        return cls(edited_at=policy.created_at, edited_by=policy.author, **ages)


@strawberry.type(description="What one run pruned of one material.")
class Pruning:
    created_at: datetime
    author: str = strawberry.field(description="The name of the token that asked for the run, or `schedule`.")
    material: models.Material
    days: int = strawberry.field(description="The policy's age at the time.")
    total: int = strawberry.field(description="How many sources, assets, reviews, stories, scenes or embedding models.")
    titles: list[str] = strawberry.field(description=f"Of the first {models.MOST_TITLES}.")
    changes: int
    passages: int = strawberry.field(description="Passages or turns.")
    search_entries: int
    embeddings: int

    @classmethod
    def of(cls, pruning: models.Pruning) -> "Pruning":
        return cls(material=models.Material(pruning.material), **{name: getattr(pruning, name) for name in _COPIED})


@strawberry.type
class RetentionFields:
    @strawberry.field(description="Until it is edited, nothing is pruned. Keepers only.")
    async def retention_policy(self, info: Info) -> RetentionPolicy:
        return RetentionPolicy.of(await info.context.read(read_policy, info.context.viewer, cast("Universe", self).id))

    @strawberry.field(description="What was pruned, newest first. Keepers only.")
    async def retention_log(self, info: Info, first: First = 50, after: After = UNSET) -> Connection[Pruning]:
        ask = (info.context.viewer, str(cast("Universe", self).id))
        return await counted_list(info, log_pages, ask, page_of(first, after, int, int, str), Pruning.of)
