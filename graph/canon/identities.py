"""The node that stands for an entity through all its records, and the present-day projection on it."""

from neomodel import BooleanProperty, FloatProperty, RelationshipTo, StringProperty, StructuredRel

from graph.library.models import Archetype
from graph.library.traits import CharacterTraits, ConceptTraits, FactionTraits, ItemTraits, LocationTraits
from graph.store.node import Node, optional, strings


class Identity(Node):
    universe = StringProperty(required=True)
    uid = StringProperty(required=True)

    # Drawn for every placement ever made and never removed, so it bounds the ancestors of any view.
    former_parents = RelationshipTo("Identity", "WAS_INSIDE")


class Tie(StructuredRel):
    """The edge of a current placement or relationship. A relationship's edge has its own type."""

    claim = StringProperty(required=True)
    secret = BooleanProperty(required=True)
    weight = FloatProperty()


class Entity(Identity):
    """An identity whose entity exists today, as a keeper sees it. The API never reads this."""

    name = StringProperty(required=True)
    aliases = strings()
    description = optional(StringProperty())
    secret = BooleanProperty(required=True)

    parent = RelationshipTo("Entity", "INSIDE", model=Tie)
    archetype = RelationshipTo(Archetype, "DERIVES_FROM")


class Character(Entity, CharacterTraits):
    pass


class Location(Entity, LocationTraits):
    pass


class Faction(Entity, FactionTraits):
    pass


class Item(Entity, ItemTraits):
    pass


class Concept(Entity, ConceptTraits):
    pass


PROJECTED: dict[str, type[Entity]] = {each.__name__.upper(): each for each in Entity.__subclasses__()}
