"""Its nodes, which draw no edges. That a recap is outdated is not stored, since it differs from view to view."""

from neomodel import BooleanProperty, DateTimeNeo4jFormatProperty, JSONProperty, StringProperty

from graph.store.node import Node, strings


class Recap(Node):
    """A recap as it was handed out, with the claims that it cites."""

    universe = StringProperty(required=True)
    uid = StringProperty(required=True)
    story = StringProperty(required=True)
    created_at = DateTimeNeo4jFormatProperty(required=True)
    title = StringProperty(default="")
    # It was made in the view that sees all, or else from what every one of its readers knew.
    for_keepers = BooleanProperty(default=True)
    readers = strings()
    content = JSONProperty()
    claims = strings()
    turns = strings()
    # The claims that were retconned already, and that it left out.
    without = strings()
