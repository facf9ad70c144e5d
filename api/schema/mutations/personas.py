"""Mutations of personas."""

from collections.abc import Awaitable

import strawberry
from strawberry import UNSET

from api.context import Info
from api.schema.payloads import Payload, answer, as_sent
from api.schema.personas import Persona, PersonaPart
from api.schema.vocabulary import Mention
from graph.library import models, personas
from graph.personas.parts import cast_persona, set_default


@strawberry.input(description="What is left out stays; a null description clears it.")
class PersonaEditInput:
    name: str | None = UNSET
    description: str | None = UNSET


@strawberry.input(description="Names are unique, whatever their case and accents, and must suit a character.")
class PersonaCreateInput(PersonaEditInput):
    name: str


@strawberry.type(description="A persona that was made, edited or deleted, or that is now the default.")
class PersonaPayload(Payload):
    persona: Persona | None = None


@strawberry.type(description="A persona's part as it now is.")
class PersonaPartPayload(Payload):
    part: PersonaPart | None = None


async def _persona(work: Awaitable[models.Persona | None]) -> PersonaPayload:
    return await answer(PersonaPayload, work, lambda it: PersonaPayload(persona=Persona.of(it) if it else None))


@strawberry.type
class PersonaMutations:
    @strawberry.mutation(description="Adds it to the library, which every keeper can read. Keepers only.")
    async def persona_create(self, info: Info, input: PersonaCreateInput) -> PersonaPayload:
        return await _persona(info.context.write(personas.create_persona, as_sent(input)))

    @strawberry.mutation(
        description="Changes no character. Keepers only, and admins only if it is the library's default or another "
        "universe uses it."
    )
    async def persona_edit(self, info: Info, persona: str, input: PersonaEditInput) -> PersonaPayload:
        return await _persona(info.context.write(personas.edit_persona, persona, as_sent(input)))

    @strawberry.mutation(description="Its characters stay. Refused while a story names it. Admins only.")
    async def persona_delete(self, info: Info, persona: str) -> PersonaPayload:
        return await _persona(info.context.write(personas.delete_persona, persona))

    @strawberry.mutation(
        description="Gives a persona its part: `character`, or else the one that it has, or a public character of its "
        "name, or a new one. A character who takes the part gets the role PC, by a commit. Keepers only."
    )
    async def persona_cast(
        self, info: Info, universe: str, persona: str, character: Mention | None = UNSET
    ) -> PersonaPartPayload:
        work = info.context.write(cast_persona, universe, persona, as_sent(character))
        return await answer(PersonaPartPayload, work, lambda cast: PersonaPartPayload(part=PersonaPart.of(*cast)))

    @strawberry.mutation(
        description="Of a universe (keepers), where the persona then gets its part, or else of the library (admins). "
        "With no `persona`, clears it. Answers with the default that then applies."
    )
    async def persona_set_default(
        self, info: Info, persona: str | None = UNSET, universe: str | None = UNSET
    ) -> PersonaPayload:
        return await _persona(info.context.write(set_default, as_sent(universe), as_sent(persona)))
