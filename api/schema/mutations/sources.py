"""Mutations that add evidence."""

import strawberry

from api.context import Info
from api.schema.evidence import Source
from api.schema.payloads import Payload, answer
from graph.access.views import present_views
from graph.canon.records import Authority
from graph.evidence import models
from graph.evidence.reads import sources_by_id
from graph.evidence.sources import add_source
from graph.gate.details import Visibility
from graph.imports.tending import set_authority
from graph.search.indexing import index_now


@strawberry.type(description="A source that was added.")
class SourcePayload(Payload):
    source: Source | None = None


async def shown_source(info: Info, source: models.Source) -> Source | None:
    view = await info.context.load(present_views, (info.context.viewer, source.universe))
    viewed = await info.context.load(sources_by_id, (view, source.uid))
    return Source.of(view, viewed) if viewed else None


@strawberry.type
class SourceMutations:
    @strawberry.mutation(
        description="Stores each text as one passage, in order, and proposes nothing. "
        "The passages are searchable on return. Keepers only."
    )
    async def source_add(
        self,
        info: Info,
        universe: str,
        title: str,
        passages: list[str],
        visibility: Visibility | None = Visibility.SECRET,
    ) -> SourcePayload:
        async def add() -> Source | None:
            secret = visibility is not Visibility.PUBLIC
            source = await info.context.write(add_source, universe, title, passages, secret=secret)
            await info.context.read(index_now, source.universe, progress=info.context.progress)
            return await shown_source(info, source)

        return await answer(SourcePayload, add(), lambda source: SourcePayload(source=source))

    @strawberry.mutation(
        description="Gives a source the authority that what is committed from it from now on has. "
        "Null restores its own. Keepers only."
    )
    async def source_set_authority(
        self, info: Info, universe: str, source: strawberry.ID, authority: Authority | None = None
    ) -> SourcePayload:
        async def give() -> Source | None:
            return await shown_source(info, await info.context.write(set_authority, universe, str(source), authority))

        return await answer(SourcePayload, give(), lambda shown: SourcePayload(source=shown))
