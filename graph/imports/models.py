"""What an import remembers, so that the next one repeats nothing."""

from neomodel import BooleanProperty, DateTimeNeo4jFormatProperty, JSONProperty, RelationshipTo, StringProperty

from graph.evidence.models import Source
from graph.store.node import Node, optional, strings


class Reading(Node):
    """How a file was last read to the end. It is written with its reviews, so a source ahead of it was interrupted."""

    universe = StringProperty(required=True)
    source = StringProperty(required=True)
    # Of all that decided how it was read, and of the file alone.
    digest = optional(StringProperty())
    file_digest = optional(StringProperty())
    # Of every time that it was read. None, if it said nothing new.
    reviews = strings()
    # The fingerprints of all that it said.
    said = strings()
    # For each thing that it declared, by key or name: the entity, and what the file gave it.
    things = JSONProperty()
    # The user's rules for its folder, which hold until others are given.
    rules = JSONProperty()
    # Its folder came again without it.
    is_deleted = optional(BooleanProperty())
    created_at = DateTimeNeo4jFormatProperty(required=True)

    read = RelationshipTo(Source, "CANON_READ")
