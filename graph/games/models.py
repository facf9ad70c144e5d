"""Recorded games and their annotations, which draw no edges."""

from enum import StrEnum

from neomodel import BooleanProperty, DateTimeNeo4jFormatProperty, IntegerProperty, JSONProperty, StringProperty

from graph.store.node import Node, one_of, optional, strings


class GameStatus(StrEnum):
    RECORDING = "RECORDING"
    PAUSED = "PAUSED"
    ENDED = "ENDED"


class AnnotationKind(StrEnum):
    NOTE = "NOTE"
    IMPORTANT = "IMPORTANT"
    NAME = "NAME"


class Game(Node):
    """One meeting at the table, as it was recorded. Its scenes have its id in `game`."""

    universe = StringProperty(required=True)
    uid = StringProperty(required=True)
    story = StringProperty(required=True)
    title = StringProperty(required=True)
    status = one_of(GameStatus, required=True)
    created_at = DateTimeNeo4jFormatProperty(required=True)
    ended_at = optional(DateTimeNeo4jFormatProperty())
    # For each speaker, the id of the character that they play, or null for the GM.
    speakers = JSONProperty()
    # Those who spoke and are not in that map.
    unmapped = strings()
    # Of what was said in the transcript that it was imported from.
    digest = optional(StringProperty())
    connection = optional(StringProperty())
    auto_accept = BooleanProperty(default=False)
    # For each scene, how many of its turns have been read for proposals.
    read = JSONProperty()
    # Only the last can still grow. A fork lacks those that were open.
    reviews = strings()


class Annotation(Node):
    """A keeper's note on a game, which no player reads."""

    universe = StringProperty(required=True)
    uid = StringProperty(required=True)
    story = StringProperty(required=True)
    game = StringProperty(required=True)
    # From 0, in its game.
    position = IntegerProperty(required=True)
    kind = one_of(AnnotationKind, required=True)
    text = StringProperty(required=True)
    # The turn that it is about, or that it came after.
    turn = optional(StringProperty())
    created_at = DateTimeNeo4jFormatProperty(required=True)
