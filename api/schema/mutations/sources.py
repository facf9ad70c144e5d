"""Mutations that add evidence."""

import strawberry

from api.context import Info
from api.schema.evidence import Source
from api.schema.payloads import Payload, answer
from graph.access.views import present_views
from graph.evidence import models
from graph.evidence.reads import sources_by_id
from graph.evidence.sources import add_source
from graph.gate.changes import Visibility


@strawberry.type(description="A source that was added.")
class SourcePayload(Payload):
    source: Source | None = None


async def shown_source(info: Info, source: models.Source) -> Source | None:
    view = await info.context.load(present_views, (info.context.viewer, source.universe))
    viewed = await info.context.load(sources_by_id, (view, source.uid))
    return Source.of(view, viewed) if viewed else None


@strawberry.type
class SourceMutations:
    @strawberry.mutation(description="Stores each text as one passage, in order, and proposes nothing. Keepers only.")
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
            return await shown_source(
                info, await info.context.write(add_source, universe, title, passages, secret=secret)
            )

        return await answer(SourcePayload, add(), lambda source: SourcePayload(source=source))
