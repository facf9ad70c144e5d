"""Its nodes, which draw no edges."""

from enum import StrEnum

from neomodel import BooleanProperty, DateTimeNeo4jFormatProperty, IntegerProperty, JSONProperty, StringProperty

from graph.store.node import Node, one_of, optional, strings


class ThreadKind(StrEnum):
    PROMISE = "PROMISE"
    QUESTION = "QUESTION"
    HOOK = "HOOK"
    QUEST = "QUEST"
    FORESHADOWING = "FORESHADOWING"
    # What the players want. It is weighed for agency, and is no loose end.
    AIM = "AIM"


class ThreadStatus(StrEnum):
    OPEN = "OPEN"
    RESOLVED = "RESOLVED"
    DISMISSED = "DISMISSED"


class ThreadOrigin(StrEnum):
    TURN = "TURN"
    CANON = "CANON"
    KEEPER = "KEEPER"


class ThreadHorizon(StrEnum):
    IMMEDIATE = "IMMEDIATE"
    NEAR = "NEAR"
    LONG_TERM = "LONG_TERM"


class Thread(Node):
    """A loose end that a keeper entered, or what a keeper did about one that was found. It is a plan, and no canon."""

    universe = StringProperty(required=True)
    uid = StringProperty(required=True)
    story = StringProperty(required=True)
    created_at = DateTimeNeo4jFormatProperty(required=True)
    origin = one_of(ThreadOrigin, required=True)
    status = one_of(ThreadStatus, required=True)
    # Of one that was found, these are as they were when it was last marked, so that it outlasts the turns read.
    kind = one_of(ThreadKind, required=True)
    title = StringProperty(required=True)
    weight = IntegerProperty(required=True)
    text = optional(StringProperty())
    entities = strings()
    # Each as its kind, id and text.
    grounds = JSONProperty()
    # Which of those a keeper set, so that they stand against what is found.
    edited = strings()
    # The ids of every time that it was said, by any of which it is known again.
    sayings = strings()
    horizon = optional(one_of(ThreadHorizon))
    note = optional(StringProperty())
    # Whether characters may read its title and what became of it.
    shared = BooleanProperty(default=False)
    # What it was saved from, such as a hook.
    key = optional(StringProperty())
    # Scenes, by id, and the length of the first at the time.
    opened_in = optional(StringProperty())
    opened_at = IntegerProperty(default=0)
    closed_in = optional(StringProperty())
