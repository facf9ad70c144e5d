"""What ties a persona of the library to a universe."""

from neomodel import DateTimeNeo4jFormatProperty, StringProperty

from graph.store.node import Node, optional


class PersonaPart(Node):
    universe = StringProperty(required=True)
    persona = StringProperty(required=True)
    # The character, by the id that it had then. Reads follow later merges.
    entity = StringProperty(required=True)
    # When it was made the universe's default. The latest is.
    preferred_at = optional(DateTimeNeo4jFormatProperty())
