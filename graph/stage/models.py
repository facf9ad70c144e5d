"""What a scene in play keeps at hand. Neither is in an archive."""

from neomodel import DateTimeNeo4jFormatProperty, IntegerProperty, JSONProperty, StringProperty

from graph.store.node import Node, optional


class StageCache(Node):
    """The effects of a story's turns, folded, so that a turn need not read them all."""

    universe = StringProperty(required=True)
    scene = StringProperty(required=True)
    # Of all else that it was worked out from.
    basis = StringProperty(required=True)
    stage = JSONProperty(required=True)


class Telling(Node):
    """Narration as far as it has come, where every API process can read it."""

    universe = StringProperty(required=True)
    scene = StringProperty(required=True)
    # Where it will stand, and who in the world is speaking.
    position = IntegerProperty(required=True)
    entity = optional(StringProperty())
    text = StringProperty(required=True)
    # By when it will have been written again, unless its process has ended.
    expires_at = DateTimeNeo4jFormatProperty(required=True)
