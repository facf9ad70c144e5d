"""A scene's sealed ranges follow one another from its first turn, with no gap and no overlap."""

from enum import StrEnum

from neomodel import BooleanProperty, DateTimeNeo4jFormatProperty, IntegerProperty, StringProperty

from graph.store.node import Node, one_of, optional, strings


class Cause(StrEnum):
    SCENE_END = "SCENE_END"
    NEXT_DAY = "NEXT_DAY"
    DAY_CLOSE = "DAY_CLOSE"
    LENGTH = "LENGTH"


class SealedRange(Node):
    universe = StringProperty(required=True)
    uid = StringProperty(required=True)
    story = StringProperty(required=True)
    scene = StringProperty(required=True)
    # The universe's serial when it was sealed.
    serial = IntegerProperty(required=True)
    # The positions of its first turn, and of the first after it.
    start = IntegerProperty(required=True)
    stop = IntegerProperty(required=True)
    cause = one_of(Cause, required=True)
    created_at = DateTimeNeo4jFormatProperty(required=True)
    # Only until it is wrapped up, so that an index holds just the ranges that wait.
    waiting = optional(BooleanProperty())
    run = optional(StringProperty())
    reviews = strings()
    # What went wrong in wrapping it up, for keepers.
    problems = strings()


class Summary(Node):
    """Of a sealed range, it never changes: another supersedes it. With no `range`, it is a scene's rolling cache."""

    universe = StringProperty(required=True)
    uid = StringProperty(required=True)
    story = StringProperty(required=True)
    scene = StringProperty(required=True)
    range = optional(StringProperty())
    start = IntegerProperty(required=True)
    stop = IntegerProperty(required=True)
    # Of the turns as they read when it was made.
    digest = StringProperty(required=True)
    text = StringProperty(required=True)
    # A model's name or a keeper's. With neither, it is made of the turns' own sentences.
    model = optional(StringProperty())
    author = optional(StringProperty())
    supersedes = optional(StringProperty())
    revision = IntegerProperty(default=1)
    created_at = DateTimeNeo4jFormatProperty(required=True)
