"""Personas, and their parts in a universe."""

import strawberry
from strawberry import UNSET

from api.context import Info
from api.schema.connections import After, Connection, First, counted_list, page_of
from api.schema.entities import Entity, entity_of
from graph.access.views import present_views
from graph.canon.view import View
from graph.library import models
from graph.library.personas import persona_pages, read_persona
from graph.personas.reads import Part, listed_defaults, listed_parts
from graph.universes.models import Universe


@strawberry.type(description="Who a user plays as. It belongs to the library, and is one character in each universe.")
class Persona:
    id: strawberry.ID
    name: str
    description: str | None = strawberry.field(description="A profile for prompts. It is never canon.")
    is_default: bool = strawberry.field(description="Whether it is the library's default.")

    @classmethod
    def of(cls, persona: models.Persona) -> "Persona":
        return cls(
            id=strawberry.ID(persona.uid),
            name=persona.name,
            description=persona.description,
            is_default=persona.preferred_at is not None,
        )


@strawberry.type(description="The character that a persona is in one universe.")
class PersonaPart:
    persona: Persona
    character: Entity | None = strawberry.field(
        description="Null if it was rolled back or retired. It is made again when it is next needed."
    )
    is_default: bool = strawberry.field(description="Whether the persona is the universe's own default.")

    @classmethod
    def of(cls, view: View, part: Part) -> "PersonaPart":
        return cls(
            persona=Persona.of(part.persona),
            character=entity_of(view, part.character) if part.character else None,
            is_default=part.tie.preferred_at is not None,
        )


@strawberry.type
class PersonaQueries:
    @strawberry.field(description="By name. Keepers only.")
    async def personas(self, info: Info, first: First = 50, after: After = UNSET) -> Connection[Persona]:
        return await counted_list(info, persona_pages, (info.context.viewer,), page_of(first, after, str), Persona.of)

    @strawberry.field(description="By id or name. Keepers only.")
    async def persona(self, info: Info, ref: str) -> Persona | None:
        found = await info.context.read(read_persona, info.context.viewer, ref)
        return Persona.of(found) if found else None


@strawberry.type
class PersonaFields:
    universe: strawberry.Private[Universe]

    @strawberry.field(description="The personas that have a part here, by name. Keepers only.")
    async def persona_parts(self, info: Info) -> list[PersonaPart]:
        viewer = info.context.viewer
        view = await info.context.load(present_views, (viewer, self.universe.uid))
        return [PersonaPart.of(view, part) for part in await info.context.load(listed_parts, (viewer, view))]

    @strawberry.field(description="For a story that names none: the universe's, or else the library's. Keepers only.")
    async def default_persona(self, info: Info) -> Persona | None:
        found = await info.context.load(listed_defaults, (info.context.viewer, self.universe.uid))
        return Persona.of(found) if found else None
