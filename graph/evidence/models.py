"""The nodes of evidence. They are appended and never changed, but for a turn that nothing cites yet."""

from neomodel import (
    BooleanProperty,
    DateTimeNeo4jFormatProperty,
    IntegerProperty,
    RelationshipTo,
    StringProperty,
)

from graph.store.node import Node, optional


class Passage(Node):
    universe = StringProperty(required=True)
    uid = StringProperty(required=True)
    source = StringProperty(required=True)
    position = IntegerProperty(required=True)
    text = StringProperty(required=True)
    locator = StringProperty(required=True)


class Source(Node):
    universe = StringProperty(required=True)
    uid = StringProperty(required=True)
    number = IntegerProperty(required=True)
    title = StringProperty(required=True)
    # As it was stored. A commit reveals or conceals it with a SourceAudience record.
    secret = BooleanProperty(required=True)
    # Of an imported file's text, by which a second import knows it.
    digest = optional(StringProperty())
    passage_count = IntegerProperty(required=True)
    created_at = DateTimeNeo4jFormatProperty(required=True)

    passages = RelationshipTo(Passage, "HAS_PASSAGE")
