"""Mutations of universes."""

from collections.abc import Awaitable

import strawberry
from strawberry import UNSET

from api.context import Info
from api.schema.detail_inputs import omissible
from api.schema.payloads import Payload, answer, as_sent
from api.schema.universes import Finding, Universe
from graph.archives.forking import fork_universe
from graph.audit.rebuilding import rebuild_projection
from graph.audit.repairing import repair
from graph.search.indexing import rebuild_search
from graph.universes import models, universes
from graph.universes.erasing import erase_universe


@strawberry.input
class _Traits:
    description: str | None = UNSET
    genre: str | None = omissible("Fantasy, sci-fi, horror, or any other.")
    tone: str | None = omissible("Serious, humorous, dark, epic, or any other.")
    tech_level: str | None = omissible("Medieval, industrial, futuristic, or any other.")
    multiverse: str | None = omissible("Its id or name. Admins only.")


@strawberry.input(description="Names are unique, whatever their case and accents.")
class UniverseCreateInput(_Traits):
    name: str


@strawberry.input(description="What is left out stays; null clears.")
class UniverseEditInput(_Traits):
    name: str | None = UNSET


@strawberry.type(description="A universe that was made, forked, edited, deleted or brought back.")
class UniversePayload(Payload):
    universe: Universe | None = None


@strawberry.type(description="A universe that is gone for good.")
class ErasePayload(Payload):
    id: strawberry.ID | None = None
    name: str | None = None


@strawberry.type(description="What is still wrong after a repair.")
class RepairPayload(Payload):
    findings: list[Finding] = strawberry.field(default_factory=list)


async def _answer(work: Awaitable[models.Universe]) -> UniversePayload:
    return await answer(UniversePayload, work, lambda universe: UniversePayload(universe=Universe.of(universe)))


@strawberry.type
class UniverseMutations:
    @strawberry.mutation(description="Admins only.")
    async def universe_create(self, info: Info, input: UniverseCreateInput) -> UniversePayload:
        return await _answer(info.context.write(universes.create_universe, as_sent(input)))

    @strawberry.mutation(
        description="An independent universe with the same history up to a commit, and the evidence there was then. "
        "It has no tokens and no open reviews. Admins only."
    )
    async def universe_fork(self, info: Info, universe: str, name: str, as_of: int | None = UNSET) -> UniversePayload:
        return await _answer(info.context.write(fork_universe, universe, name, as_sent(as_of), info.context.progress))

    @strawberry.mutation(description="Keepers only.")
    async def universe_edit(self, info: Info, universe: str, input: UniverseEditInput) -> UniversePayload:
        return await _answer(info.context.write(universes.edit_universe, universe, as_sent(input)))

    @strawberry.mutation(
        description="Hides a universe from everyone and frees its name. Nothing is erased. Admins only."
    )
    async def universe_delete(self, info: Info, universe: str) -> UniversePayload:
        return await _answer(info.context.write(universes.delete_universe, universe))

    @strawberry.mutation(
        description="Brings one back with its tokens, under a new `name` if its own was taken. Admins only."
    )
    async def universe_undelete(self, info: Info, universe: str, name: str | None = UNSET) -> UniversePayload:
        return await _answer(info.context.write(universes.undelete_universe, universe, None if name is UNSET else name))

    @strawberry.mutation(
        description="Deletes a universe, deleted or not, and all that is in it, for good. `confirmName` must be its "
        "name, letter for letter. Admins only."
    )
    async def universe_erase(self, info: Info, universe: str, confirm_name: str) -> ErasePayload:
        work = info.context.write(erase_universe, universe, confirm_name, info.context.progress)
        return await answer(ErasePayload, work, lambda gone: ErasePayload(id=strawberry.ID(gone.uid), name=gone.name))

    @strawberry.mutation(
        description="Makes the edges, the projection and search again from the records, and then verifies. Commits "
        "wait meanwhile. Keepers only."
    )
    async def universe_repair(self, info: Info, universe: str) -> RepairPayload:
        work = info.context.write(repair, universe, info.context.progress)
        return await answer(
            RepairPayload, work, lambda left: RepairPayload(findings=[Finding(**vars(each)) for each in left])
        )

    @strawberry.mutation(description="Draws the present-day projection again from the records. Keepers only.")
    async def projection_rebuild(self, info: Info, universe: str) -> UniversePayload:
        return await _answer(info.context.write(rebuild_projection, universe))

    @strawberry.mutation(description="Indexes and embeds everything again. Keepers only.")
    async def search_rebuild(self, info: Info, universe: str) -> UniversePayload:
        return await _answer(info.context.write(rebuild_search, universe, info.context.progress))
