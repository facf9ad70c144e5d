"""Its nodes, which draw no edges."""

from neomodel import DateTimeNeo4jFormatProperty, StringProperty

from graph.store.node import Node


class Mystery(Node):
    """The plan of a mystery. Its clues are secret claims."""

    universe = StringProperty(required=True)
    uid = StringProperty(required=True)
    story = StringProperty(required=True)
    created_at = DateTimeNeo4jFormatProperty(required=True)
