"""Its nodes, which draw no edges."""

from neomodel import DateTimeNeo4jFormatProperty, StringProperty

from graph.store.node import Node


class Outline(Node):
    """The plan of an arc. It is no canon."""

    universe = StringProperty(required=True)
    uid = StringProperty(required=True)
    story = StringProperty(required=True)
    created_at = DateTimeNeo4jFormatProperty(required=True)
