"""Its nodes, which draw no edges."""

from neomodel import DateTimeNeo4jFormatProperty, IntegerProperty, JSONProperty, StringProperty

from graph.store.node import Node


class Written(Node):
    """A document that a keeper writes for a story. It is no canon."""

    __abstract_node__ = True

    universe = StringProperty(required=True)
    uid = StringProperty(required=True)
    story = StringProperty(required=True)
    created_at = DateTimeNeo4jFormatProperty(required=True)
    title = StringProperty(required=True)
    # How often it was saved, so that an edit of an older copy can be refused.
    revision = IntegerProperty(required=True)
    # In the API's spelling, with entities by id.
    document = JSONProperty(required=True)
    # What each of those entities was last called, since one that is retired has no name.
    names = JSONProperty()


class Outline(Written):
    """The plan of an arc."""
