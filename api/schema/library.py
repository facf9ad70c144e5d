"""The omniverse, multiverses and archetypes."""

from typing import TYPE_CHECKING, Annotated, Any

import strawberry
from strawberry import UNSET

from api.context import Info
from api.schema.connections import After, Connection, First, counted_list, page_of
from graph.library import models
from graph.library.multiverses import multiverse_pages
from graph.library.traits import CharacterRole, EntityKind, FactionScope, traits_of
from graph.universes.universes import UniverseList

if TYPE_CHECKING:
    from api.schema.universes import Universe


@strawberry.type(description="Typed fields. Those of other kinds are null.")
class EntityFields:
    role: CharacterRole | None = None
    location_type: str | None = None
    is_exterior: bool | None = None
    faction_type: str | None = None
    scope: FactionScope | None = None
    item_type: str | None = None
    is_magical: bool | None = None
    is_unique: bool | None = None
    concept_type: str | None = None
    is_abstract: bool | None = None

    @classmethod
    def of(cls, node: Any) -> "EntityFields":
        return cls(**traits_of(node))


@strawberry.type(
    description="A pattern in the library. An entity copies it when created, and later edits do not reach it."
)
class Archetype:
    id: strawberry.ID
    name: str
    kind: EntityKind
    description: str | None
    fields: EntityFields

    @classmethod
    def of(cls, archetype: models.Archetype) -> "Archetype":
        return cls(
            id=strawberry.ID(archetype.uid),
            name=archetype.name,
            kind=EntityKind(archetype.kind),
            description=archetype.description,
            fields=EntityFields.of(archetype),
        )


@strawberry.type(description="A group of universes.")
class Multiverse:
    id: strawberry.ID
    name: str
    system: str | None = strawberry.field(description="The rules or the setting that they share.")
    description: str | None

    @classmethod
    def of(cls, multiverse: models.Multiverse) -> "Multiverse":
        return cls(
            id=strawberry.ID(multiverse.uid),
            name=multiverse.name,
            system=multiverse.system,
            description=multiverse.description,
        )

    @strawberry.field(description="Those that the viewer may see, by name.")
    async def universes(
        self, info: Info, first: First = 50, after: After = UNSET
    ) -> Connection[Annotated["Universe", strawberry.lazy("api.schema.universes")]]:
        from api.schema.universes import universe_list

        return await universe_list(info, UniverseList(info.context.viewer, self.id), first, after)


async def multiverse_list(info: Info, first: int | None, after: str | None) -> Connection[Multiverse]:
    return await counted_list(info, multiverse_pages, (info.context.viewer,), page_of(first, after, str), Multiverse.of)


@strawberry.type(description="The root of the library. There is one.")
class Omniverse:
    name: str
    description: str | None

    @classmethod
    def of(cls, omniverse: models.Omniverse) -> "Omniverse":
        return cls(name=omniverse.name, description=omniverse.description or None)

    @strawberry.field(description="By name.")
    async def multiverses(self, info: Info, first: First = 50, after: After = UNSET) -> Connection[Multiverse]:
        return await multiverse_list(info, first, after)
