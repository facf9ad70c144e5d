"""Its nodes, which draw no edges."""

from neomodel import DateTimeNeo4jFormatProperty, StringProperty

from graph.store.node import Node


class Recap(Node):
    """A recap as it was handed out, with the claims that it cites."""

    universe = StringProperty(required=True)
    uid = StringProperty(required=True)
    story = StringProperty(required=True)
    created_at = DateTimeNeo4jFormatProperty(required=True)
