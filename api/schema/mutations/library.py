"""Mutations of the library, which are for admins."""

from collections.abc import Awaitable

import strawberry
from strawberry import UNSET

from api.context import Info
from api.schema.change_inputs import EntityFieldsInput
from api.schema.library import Archetype, Multiverse, Omniverse
from api.schema.payloads import Payload, answer, as_sent
from graph.library import archetypes, models, multiverses
from graph.library.traits import EntityKind

_EDIT = "What is left out stays; null clears."


@strawberry.input(description=_EDIT)
class OmniverseEditInput:
    name: str | None = UNSET
    description: str | None = UNSET


@strawberry.input(description=_EDIT)
class MultiverseEditInput(OmniverseEditInput):
    system: str | None = UNSET


@strawberry.input(description="Names are unique, whatever their case and accents.")
class MultiverseCreateInput(MultiverseEditInput):
    name: str


@strawberry.input(description=_EDIT)
class ArchetypeEditInput(OmniverseEditInput):
    fields: EntityFieldsInput | None = UNSET


@strawberry.input(description="Names are unique, whatever their case and accents.")
class ArchetypeCreateInput(ArchetypeEditInput):
    name: str
    kind: EntityKind


@strawberry.type(description="The omniverse as edited.")
class OmniversePayload(Payload):
    omniverse: Omniverse | None = None


@strawberry.type(description="A multiverse that was made, edited or deleted.")
class MultiversePayload(Payload):
    multiverse: Multiverse | None = None


@strawberry.type(description="An archetype that was made, edited or deleted.")
class ArchetypePayload(Payload):
    archetype: Archetype | None = None


async def _multiverse(work: Awaitable[models.Multiverse]) -> MultiversePayload:
    return await answer(MultiversePayload, work, lambda saved: MultiversePayload(multiverse=Multiverse.of(saved)))


async def _archetype(work: Awaitable[models.Archetype]) -> ArchetypePayload:
    return await answer(ArchetypePayload, work, lambda saved: ArchetypePayload(archetype=Archetype.of(saved)))


@strawberry.type
class LibraryMutations:
    @strawberry.mutation(description="Admins only.")
    async def omniverse_edit(self, info: Info, input: OmniverseEditInput) -> OmniversePayload:
        work = info.context.write(multiverses.edit_omniverse, as_sent(input))
        return await answer(OmniversePayload, work, lambda saved: OmniversePayload(omniverse=Omniverse.of(saved)))

    @strawberry.mutation(description="Admins only.")
    async def multiverse_create(self, info: Info, input: MultiverseCreateInput) -> MultiversePayload:
        return await _multiverse(info.context.write(multiverses.create_multiverse, as_sent(input)))

    @strawberry.mutation(description="Admins only.")
    async def multiverse_edit(self, info: Info, multiverse: str, input: MultiverseEditInput) -> MultiversePayload:
        return await _multiverse(info.context.write(multiverses.edit_multiverse, multiverse, as_sent(input)))

    @strawberry.mutation(description="Refused while it holds a universe. Admins only.")
    async def multiverse_delete(self, info: Info, multiverse: str) -> MultiversePayload:
        return await _multiverse(info.context.write(multiverses.delete_multiverse, multiverse))

    @strawberry.mutation(description="Admins only.")
    async def archetype_create(self, info: Info, input: ArchetypeCreateInput) -> ArchetypePayload:
        return await _archetype(info.context.write(archetypes.create_archetype, as_sent(input)))

    @strawberry.mutation(description="Changes no entity. Admins only.")
    async def archetype_edit(self, info: Info, archetype: str, input: ArchetypeEditInput) -> ArchetypePayload:
        return await _archetype(info.context.write(archetypes.edit_archetype, archetype, as_sent(input)))

    @strawberry.mutation(description="Refused while an entity derives from it. Admins only.")
    async def archetype_delete(self, info: Info, archetype: str) -> ArchetypePayload:
        return await _archetype(info.context.write(archetypes.delete_archetype, archetype))
