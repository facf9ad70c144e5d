"""What search derives from canon and evidence. All of it can be deleted, and is then made again.

No edge joins these to what they come from: drawing one would lock a node that a commit may be waiting for.
"""

from enum import StrEnum

from neomodel import ArrayProperty, BooleanProperty, FloatProperty, IntegerProperty, StringProperty

from graph.store.node import Node, one_of, optional


class SearchTarget(StrEnum):
    ENTITIES = "ENTITIES"
    CLAIMS = "CLAIMS"
    PASSAGES = "PASSAGES"
    TURNS = "TURNS"


class SearchEntry(Node):
    """The words of one record, passage or turn. They are never joined with another's, whose audience may differ."""

    universe = StringProperty(required=True)
    # Of the record. For a passage, `since` is 0 and `source` says whose it is. For a turn, `since` is its serial.
    uid = StringProperty(required=True)
    since = IntegerProperty(required=True)
    source = optional(StringProperty())
    # The entity, claim, passage or turn that a hit shows.
    target = one_of(SearchTarget, required=True)
    finds = StringProperty(required=True)
    # Orders hits that tie. Neighbouring passages or turns differ by one.
    place = IntegerProperty(required=True)
    is_name = BooleanProperty(required=True)
    words = StringProperty(required=True)
    # Of the text, by which its embedding is found.
    digest = StringProperty(required=True)


class Embedding(Node):
    """One text's vector, shared by every entry of the universe that has that text."""

    universe = StringProperty(required=True)
    model = StringProperty(required=True)
    digest = StringProperty(required=True)
    # At the length that the index holds. `whole` is the model's own, where that has another.
    vector = ArrayProperty(FloatProperty(), required=True)
    whole = optional(ArrayProperty(FloatProperty()))


class SearchBookmark(Node):
    """Where a reader goes on from: the one that makes entries, or an embedding model."""

    universe = StringProperty(required=True)
    reader = StringProperty(required=True)
    commit = IntegerProperty(default=1)
    record = StringProperty(default="")
    source = IntegerProperty(default=1)
    position = IntegerProperty(default=-1)
    serial = IntegerProperty(default=1)
    turn = StringProperty(default="")
