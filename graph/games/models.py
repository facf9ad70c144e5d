"""Its nodes, which draw no edges."""

from neomodel import DateTimeNeo4jFormatProperty, StringProperty

from graph.store.node import Node


class Game(Node):
    """One meeting at the table, as it was recorded. Its scenes have its id in `game`."""

    universe = StringProperty(required=True)
    uid = StringProperty(required=True)
    story = StringProperty(required=True)
    created_at = DateTimeNeo4jFormatProperty(required=True)


class Annotation(Node):
    """A keeper's note on a game, which no player reads."""

    universe = StringProperty(required=True)
    uid = StringProperty(required=True)
    story = StringProperty(required=True)
    created_at = DateTimeNeo4jFormatProperty(required=True)
