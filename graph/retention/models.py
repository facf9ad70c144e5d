"""A universe's retention policy, and the log of what was pruned."""

from enum import StrEnum

from neomodel import DateTimeNeo4jFormatProperty, IntegerProperty, JSONProperty, StringProperty

from graph.store.node import Node, one_of, optional, strings


class Material(StrEnum):
    """What can be pruned, in the order that a run takes it."""

    SOURCES = "SOURCES"
    REVIEWS = "REVIEWS"
    STORIES = "STORIES"
    SCENES = "SCENES"
    DERIVED = "DERIVED"


class RetentionPolicy(Node):
    """For how many days each material is kept. One with no age is kept for ever."""

    universe = StringProperty(required=True)
    # A universe has one policy.
    uid = StringProperty(default="policy")
    created_at = DateTimeNeo4jFormatProperty(required=True)
    author = StringProperty(required=True)

    discarded_reviews = optional(IntegerProperty())
    unused_sources = optional(IntegerProperty())
    archived_stories = optional(IntegerProperty())
    derived_data = optional(IntegerProperty())

    # When a run first found each embedding model out of use, since an embedding does not say when it was last read.
    idle_since = JSONProperty()


class Pruning(Node):
    """An entry of the log: what one run deleted of one material. It is written with the deletions."""

    universe = StringProperty(required=True)
    uid = StringProperty(required=True)
    created_at = DateTimeNeo4jFormatProperty(required=True)
    author = StringProperty(required=True)
    material = one_of(Material, required=True)
    # The policy's age at the time.
    days = IntegerProperty(required=True)

    # How many reviews, sources, stories, scenes or embedding models, and the titles of the first of them.
    total = IntegerProperty(default=0)
    titles = strings()
    # What went with them.
    changes = IntegerProperty(default=0)
    passages = IntegerProperty(default=0)
    search_entries = IntegerProperty(default=0)
    embeddings = IntegerProperty(default=0)
