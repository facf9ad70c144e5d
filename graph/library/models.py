"""The library's nodes. `key` is the folded name, which is unique."""

from neomodel import RelationshipTo, StringProperty

from graph.library.traits import (
    CharacterTraits,
    ConceptTraits,
    EntityKind,
    FactionTraits,
    ItemTraits,
    LocationTraits,
)
from graph.store.node import Node, one_of, optional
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
