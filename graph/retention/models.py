"""A universe's retention policy, and the log of what was pruned."""

from collections.abc import Sequence
from enum import StrEnum
from typing import Self

from neomodel import DateTimeNeo4jFormatProperty, IntegerProperty, JSONProperty, StringProperty

from graph.store.node import Node, one_of, optional, strings

MOST_TITLES = 20


class Material(StrEnum):
    """What can be pruned, in the order that a run takes it."""

    DERIVED = "DERIVED"
    ASSETS = "ASSETS"
    SOURCES = "SOURCES"
    REVIEWS = "REVIEWS"
    STORIES = "STORIES"
    SCENES = "SCENES"


class RetentionPolicy(Node):
    """For how many days each material is kept. One with no age is kept for ever."""

    universe = StringProperty(required=True)
    # A universe has one policy.
    uid = StringProperty(default="policy")
    # When it was last edited, and by whom.
    created_at = DateTimeNeo4jFormatProperty(required=True)
    author = StringProperty(required=True)

    discarded_review_days = optional(IntegerProperty())
    unused_source_days = optional(IntegerProperty())
    archived_story_days = optional(IntegerProperty())
    removed_asset_days = optional(IntegerProperty())
    derived_data_days = optional(IntegerProperty())

    # When a run first found each embedding model out of use, since an embedding does not say when it was last read.
    idle_since = JSONProperty()

    def days(self, material: Material) -> int | None:
        return {
            Material.DERIVED: self.derived_data_days,
            Material.ASSETS: self.removed_asset_days,
            Material.SOURCES: self.unused_source_days,
            Material.REVIEWS: self.discarded_review_days,
            Material.STORIES: self.archived_story_days,
            Material.SCENES: self.archived_story_days,
        }[material]


class Pruning(Node):
    """An entry of the log: what one run deleted of one material. It is written with the deletions."""

    universe = StringProperty(required=True)
    uid = StringProperty(required=True)
    created_at = DateTimeNeo4jFormatProperty(required=True)
    author = StringProperty(required=True)
    material = one_of(Material, required=True)
    # The policy's age at the time.
    days = IntegerProperty(required=True)

    # How many reviews, sources, assets, stories, scenes or embedding models, and the titles of the first of them.
    total = IntegerProperty(default=0)
    titles = strings()
    # What went with them. Turns count as passages.
    changes = IntegerProperty(default=0)
    passages = IntegerProperty(default=0)
    search_entries = IntegerProperty(default=0)
    embeddings = IntegerProperty(default=0)

    def plus(self, titles: Sequence[str] = (), **counts: int) -> Self:
        added = {name: getattr(self, name) + count for name, count in counts.items()}
        return self.but(total=self.total + len(titles), titles=[*self.titles, *titles][:MOST_TITLES], **added)

    @property
    def is_empty(self) -> bool:
        return not (self.total or self.passages or self.search_entries or self.embeddings)
