"""One entity's file in a Kanka export. A list that would be empty is left out of it."""

from typing import Any

from pydantic import AliasChoices, Field
from pydantic.alias_generators import to_camel

from nlp.readers.exports import Exported

# Everyone, and the campaign's members. The rest are for its admins or the author.
_FOR_PLAYERS = (1, 5)


class Guarded(Exported):
    is_private: bool = False
    visibility_id: int = 1

    @property
    def secret(self) -> bool:
        return self.is_private or self.visibility_id not in _FOR_PLAYERS


class Post(Guarded):
    """Also an element of a quest or of a timeline, or an era."""

    name: str = ""
    entry: str = Field("", validation_alias=AliasChoices("entry", "description"))
    position: int = 0
    date: str = ""
    role: str = ""
    entity_id: int | None = None


class Attribute(Guarded):
    """Also a character's trait."""

    name: str = ""
    value: str | bool = Field("", validation_alias=AliasChoices("value", "entry"))
    type_id: int = 1
    section_id: int = 0
    default_order: int = 0
    is_hidden: bool = False


class Asset(Guarded):
    name: str = ""
    type_id: int = 0


class Relation(Guarded):
    id: int | None = None
    target_id: int
    relation: str = ""
    attitude: float | None = None
    mirror_id: int | None = None


class Pivot(Guarded):
    """A row that joins two things. Each id is of that type's own table."""

    character_id: int | None = None
    organisation_id: int | None = None
    family_id: int | None = None
    race_id: int | None = None
    location_id: int | None = None
    item_id: int | None = None
    ability_id: int | None = None
    tag_id: int | None = None
    role: str = ""
    status_id: int = 0


def _list(name: str) -> Any:
    """Spelt in camel case, but in snake case where Kanka dumps a whole model."""
    return Field((), validation_alias=AliasChoices(to_camel(name), name))


class Entity(Guarded):
    """What all types share. `id`, `parent_id` and its relations' targets are global."""

    id: int
    name: str = ""
    type: str = ""
    type_id: int = 0
    entry: str = ""
    parent_id: int | None = None
    is_template: bool = False
    is_attributes_private: bool = False
    image_uuid: str = ""
    image_path: str = ""
    posts: tuple[Post, ...] = ()
    assets: tuple[Asset, ...] = ()
    relationships: tuple[Relation, ...] = ()
    abilities: tuple[Pivot, ...] = ()
    inventories: tuple[Pivot, ...] = ()
    entity_attributes: tuple[Attribute, ...] = _list("entity_attributes")
    entity_locations: tuple[Pivot, ...] = _list("entity_locations")
    entity_tags: tuple[Pivot, ...] = _list("entity_tags")


class Record(Pivot):
    """The file. Its ids are of each type's own table, but for `creator_id`."""

    entity: Entity
    id: int | None = None
    # Older exports have these three here.
    name: str = ""
    type: str = ""
    entry: str = ""
    parent_location_id: int | None = None
    creature_id: int | None = None
    event_id: int | None = None
    quest_id: int | None = None
    creator_id: int | None = None
    title: str = ""
    age: str = ""
    sex: str = ""
    pronouns: str = ""
    price: str = ""
    size: str = ""
    weight: str = ""
    date: str = ""
    is_dead: bool = False
    is_destroyed: bool = False
    is_defunct: bool = False
    is_extinct: bool = False
    is_completed: bool = False
    is_personality_visible: bool = True
    members: tuple[Pivot, ...] = ()
    eras: tuple[Post, ...] = ()
    elements: tuple[Post, ...] = ()
    character_traits: tuple[Attribute, ...] = _list("character_traits")
    character_families: tuple[Pivot, ...] = _list("character_families")
    character_races: tuple[Pivot, ...] = _list("character_races")
    organisation_memberships: tuple[Pivot, ...] = _list("organisation_memberships")
    pivot_locations: tuple[Pivot, ...] = _list("pivot_locations")
