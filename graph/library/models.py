"""The library's nodes. `key` is unique: but for a card, it is the folded name."""

from neomodel import DateTimeNeo4jFormatProperty, RelationshipTo, StringProperty

from graph.library.traits import (
    CharacterTraits,
    ConceptTraits,
    EntityKind,
    FactionTraits,
    ItemTraits,
    LocationTraits,
)
from graph.store.node import Node, one_of, optional, strings
from graph.universes.models import Universe
from nlp.names import fold


def unique_key(name: str) -> str:
    return " ".join(fold(name).split())[:600]


class Multiverse(Node):
    uid = StringProperty(required=True)
    name = StringProperty(required=True)
    key = StringProperty(required=True)
    system = optional(StringProperty())
    description = optional(StringProperty())

    universes = RelationshipTo(Universe, "HAS_UNIVERSE")


class Omniverse(Node):
    uid = StringProperty(required=True)
    name = StringProperty(required=True)
    description = optional(StringProperty())

    multiverses = RelationshipTo(Multiverse, "HAS_MULTIVERSE")


class Archetype(Node, CharacterTraits, LocationTraits, FactionTraits, ItemTraits, ConceptTraits):
    """A pattern for entities. Only the fields of its own kind are ever set."""

    uid = StringProperty(required=True)
    name = StringProperty(required=True)
    key = StringProperty(required=True)
    kind = one_of(EntityKind, required=True)
    description = optional(StringProperty())


class Card(Node):
    """A character card, which never changes. Its `key` is a digest of what it says, and its id follows from that."""

    uid = StringProperty(required=True)
    name = StringProperty(required=True)
    key = StringProperty(required=True)
    sort = StringProperty(required=True)
    creator = optional(StringProperty())
    version = optional(StringProperty())
    tags = strings()
    # The whole card, as JSON. It may run to megabytes, so only `card_data` reads it.
    data = optional(StringProperty())


class GameSystem(Node):
    uid = StringProperty(required=True)
    name = StringProperty(required=True)
    key = StringProperty(required=True)
    # Its rules, as JSON.
    definition = StringProperty(required=True)


class Persona(Node):
    """Who a user plays as. Its description is a profile for prompts, and never canon."""

    uid = StringProperty(required=True)
    name = StringProperty(required=True)
    key = StringProperty(required=True)
    description = optional(StringProperty())
    # When it was made the library's default. The latest is.
    preferred_at = optional(DateTimeNeo4jFormatProperty())
