"""What an import remembers, so that the next one repeats nothing."""

from neomodel import DateTimeNeo4jFormatProperty, RelationshipTo, StringProperty

from graph.evidence.models import Source
from graph.store.node import Node, strings


class Reading(Node):
    """That a source was read to the end. It is written with its reviews, so one without it was interrupted."""

    universe = StringProperty(required=True)
    source = StringProperty(required=True)
    # None, if the source said nothing new.
    reviews = strings()
    created_at = DateTimeNeo4jFormatProperty(required=True)

    read = RelationshipTo(Source, "CANON_READ")
