"""The five kinds of entity and their typed fields, which archetypes, records and the projection share."""

from collections.abc import Mapping
from enum import StrEnum
from typing import Any

from neomodel import BooleanProperty, StringProperty

from graph.errors import ErrorCode, refusal
from graph.inputs import Input, Label
from graph.store.node import one_of, optional


class EntityKind(StrEnum):
    CHARACTER = "CHARACTER"
    LOCATION = "LOCATION"
    FACTION = "FACTION"
    ITEM = "ITEM"
    CONCEPT = "CONCEPT"


class CharacterRole(StrEnum):
    PC = "PC"
    NPC = "NPC"
    ANTAGONIST = "ANTAGONIST"
    ALLY = "ALLY"


class FactionScope(StrEnum):
    LOCAL = "LOCAL"
    REGIONAL = "REGIONAL"
    GLOBAL = "GLOBAL"


class CharacterTraits:
    role = optional(one_of(CharacterRole))


class LocationTraits:
    location_type = optional(StringProperty())
    is_exterior = optional(BooleanProperty())


class FactionTraits:
    faction_type = optional(StringProperty())
    scope = optional(one_of(FactionScope))


class ItemTraits:
    item_type = optional(StringProperty())
    is_magical = optional(BooleanProperty())
    is_unique = optional(BooleanProperty())


class ConceptTraits:
    concept_type = optional(StringProperty())
    is_abstract = optional(BooleanProperty())


TRAITS: dict[str, tuple[str, ...]] = {
    kind: tuple(name for name in vars(declared) if not name.startswith("_"))
    for kind, declared in zip(
        EntityKind, (CharacterTraits, LocationTraits, FactionTraits, ItemTraits, ConceptTraits), strict=True
    )
}


class Fields(Input):
    """Typed fields as a user gives them."""

    role: CharacterRole | None = None
    location_type: Label | None = None
    is_exterior: bool | None = None
    faction_type: Label | None = None
    scope: FactionScope | None = None
    item_type: Label | None = None
    is_magical: bool | None = None
    is_unique: bool | None = None
    concept_type: Label | None = None
    is_abstract: bool | None = None


def a_kind(kind: str) -> str:
    return f"{'an' if kind[0] in 'AEIOU' else 'a'} {kind.lower()}"


def traits_of(node: Any) -> dict[str, Any]:
    """The typed fields of an entity record or an archetype."""
    return {name: getattr(node, name) for name in TRAITS[node.kind]}


def traits_given(kind: str, fields: Fields | None, *path: str) -> Mapping[str, Any]:
    """The fields that were sent, refused if one of them belongs to another kind."""
    given = fields.given() if fields else {}
    for name, value in given.items():
        if value is not None and name not in TRAITS[kind]:
            spelt = str(Fields.model_fields[name].alias)
            message = f"{spelt} is not a field of {a_kind(kind)}."
            raise refusal(ErrorCode.KIND_MISMATCH, message, *path, "fields", spelt)
    return {name: value for name, value in given.items() if name in TRAITS[kind]}
