"""The node that owns a world."""

from neomodel import DateTimeNeo4jFormatProperty, IntegerProperty, StringProperty

from graph.store.node import Node, optional


class Universe(Node):
    uid = StringProperty(required=True)
    name = StringProperty(required=True)
    # The folded name, which is unique. A deleted universe has none, so its name is free again.
    key = optional(StringProperty())
    sort = StringProperty(required=True)
    description = optional(StringProperty())
    genre = optional(StringProperty())
    tone = optional(StringProperty())
    tech_level = optional(StringProperty())
    multiverse = optional(StringProperty())
    created_at = DateTimeNeo4jFormatProperty(required=True)
    deleted_at = optional(DateTimeNeo4jFormatProperty())
    # Of a fork: the last commit that it has from its original.
    forked_at = optional(IntegerProperty())
    # The job that is filling or erasing it. It counts as deleted meanwhile, and is not even listed as that.
    hidden_by = optional(StringProperty())

    # The newest commit, and the newest that readers are given. They differ only while one is being applied.
    latest = IntegerProperty(default=0)
    latest_at = optional(DateTimeNeo4jFormatProperty())
    head = IntegerProperty(default=0)
    # Counts the times the lock was taken, which numbers reviews and sources and orders their updates.
    serial = IntegerProperty(default=0)
