"""Mutations that add evidence."""

import asyncio

import strawberry

from api.context import Info
from api.schema.evidence import Source
from api.schema.history import Commit
from api.schema.payloads import Payload, UserError, answer
from api.schema.receipts import Due
from api.schema.reviews import Review
from graph.access.views import present_views
from graph.evidence import models
from graph.evidence.reads import sources_by_id
from graph.evidence.sources import add_source
from graph.gate.details import Visibility
from graph.imports.files import File
from graph.imports.importing import Imported, import_files
from graph.search.indexing import index_now


@strawberry.type(description="A source that was added.")
class SourcePayload(Payload):
    source: Source | None = None


@strawberry.input(description="A file to import. It is read as Markdown if its name says so, and else as plain text.")
class FileInput:
    name: str
    text: str


@strawberry.type(description="What came of an import.")
class ImportPayload(Payload):
    sources: list[Source] = strawberry.field(default_factory=list, description="Those that are new.")
    unchanged: list[str] = strawberry.field(default_factory=list, description="The names of files imported before.")
    skipped: list[UserError] = strawberry.field(
        default_factory=list, description="The files that could not be read. The rest went in."
    )
    reviews: list[Review] = strawberry.field(default_factory=list, description="Those it opened or committed from.")
    commits: list[Commit] = strawberry.field(default_factory=list)
    left_open: int = strawberry.field(default=0, description="How many changes in those reviews are still open.")
    due: list[Due] = strawberry.field(default_factory=list, description="What its commits set off.")
    consequences: list[Review] = strawberry.field(default_factory=list, description="The open reviews of that.")


async def shown_source(info: Info, source: models.Source) -> Source | None:
    view = await info.context.load(present_views, (info.context.viewer, source.universe))
    viewed = await info.context.load(sources_by_id, (view, source.uid))
    return Source.of(view, viewed) if viewed else None


async def _shown_import(info: Info, imported: Imported) -> ImportPayload:
    sources = await asyncio.gather(*(shown_source(info, source) for source in imported.sources))
    return ImportPayload(
        sources=[source for source in sources if source],
        unchanged=imported.unchanged,
        skipped=[UserError.of(problem) for problem in imported.skipped],
        reviews=[Review.of(review) for review in imported.reviews],
        commits=[Commit.of(commit) for commit in imported.commits],
        left_open=imported.left_open,
        due=[Due.of(each) for each in imported.due],
        consequences=[Review.of(review) for review in imported.consequences],
    )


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
        description="Stores each new file as a source, and opens a review of the entities and facts in them. "
        "With `accept`, commits those that are sure and only add to canon. Keepers only."
    )
    async def source_import(
        self,
        info: Info,
        universe: str,
        files: list[FileInput],
        visibility: Visibility | None = Visibility.SECRET,
        accept: bool | None = False,
    ) -> ImportPayload:
        async def run() -> ImportPayload:
            imported = await info.context.write(
                import_files,
                universe,
                [File(file.name, file.text) for file in files],
                secret=visibility is not Visibility.PUBLIC,
                accept=bool(accept),
                progress=info.context.progress,
            )
            return await _shown_import(info, imported)

        return await answer(ImportPayload, run(), lambda payload: payload)
