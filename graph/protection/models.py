"""Both are for keepers only."""

from neomodel import DateTimeNeo4jFormatProperty, IntegerProperty, StringProperty

from graph.store.node import Node, optional, strings


class Protection(Node):
    universe = StringProperty(required=True)
    claim = StringProperty(required=True)
    # Words that give it away or go against it, beyond its own.
    phrases = strings()
    author = StringProperty(required=True)
    created_at = DateTimeNeo4jFormatProperty(required=True)


class Quarantined(Node):
    """Narration that waits for a keeper. It is no turn, so nothing can read, search or cite it."""

    universe = StringProperty(required=True)
    uid = StringProperty(required=True)
    story = StringProperty(required=True)
    scene = StringProperty(required=True)
    # Where it would have stood in the scene, and who in the world would have said it.
    position = IntegerProperty(required=True)
    entity = optional(StringProperty())
    text = StringProperty(required=True)
    claim = StringProperty(required=True)
    # GIVES_AWAY or CONTRADICTS, and the words that do.
    offence = StringProperty(required=True)
    sentence = StringProperty(required=True)
    created_at = DateTimeNeo4jFormatProperty(required=True)
