"""Mutations that bring files in, read them again, and take them out."""

import asyncio
from collections.abc import Iterable
from typing import Annotated, Any

import strawberry

from api.context import Info
from api.schema.evidence import Source
from api.schema.history import Commit
from api.schema.import_inputs import FileInput, ImportRulesInput, parcel_of
from api.schema.mutations.sources import shown_source
from api.schema.payloads import Payload, UserError, answer
from api.schema.receipts import Due
from api.schema.reviews import Review
from graph.evidence import models
from graph.gate.details import Visibility
from graph.imports.importing import Imported, import_files
from graph.imports.previewing import Glimpse, preview_files
from graph.imports.tending import remove_sources, reprocess_sources

Folder = Annotated[
    str | None,
    strawberry.argument(
        description="Says that the files are the whole of a folder of this name, so that renamed and deleted ones "
        "are noticed. A lone zip is a folder."
    ),
]
NewVisibility = Annotated[
    Visibility | None,
    strawberry.argument(description="Of the files that are new: secret unless PUBLIC. Known ones keep theirs."),
]
_SKIPPED = "The files that could not be read."
_PASSED_OVER = "The names of a folder's files that are of no kind that is read."
_NOTICES = "What deserves a look, such as a folder whose name suggests secrets."


@strawberry.type(description="What came of an import.")
class ImportPayload(Payload):
    sources: list[Source] = strawberry.field(default_factory=list, description="Those that are new.")
    edited: list[Source] = strawberry.field(default_factory=list, description="Those whose files were read again.")
    removed: list[Source] = strawberry.field(default_factory=list)
    unchanged: list[str] = strawberry.field(default_factory=list, description="The names of files imported before.")
    skipped: list[UserError] = strawberry.field(default_factory=list, description=f"{_SKIPPED} The rest went in.")
    passed_over: list[str] = strawberry.field(default_factory=list, description=_PASSED_OVER)
    notices: list[str] = strawberry.field(default_factory=list, description=_NOTICES)
    reviews: list[Review] = strawberry.field(default_factory=list, description="Those it opened or committed from.")
    commits: list[Commit] = strawberry.field(default_factory=list)
    left_open: int = strawberry.field(default=0, description="How many changes in those reviews are still open.")
    due: list[Due] = strawberry.field(default_factory=list, description="What its commits set off.")
    consequences: list[Review] = strawberry.field(default_factory=list, description="The open reviews of that.")


@strawberry.type(description="A passage as an import would store it.")
class PassagePreview:
    locator: str
    text: str


@strawberry.type(description="What a player would and would not get of one file.")
class FilePreview:
    name: str
    format: str
    shown: list[PassagePreview]
    hidden: list[PassagePreview]
    shown_names: list[str] = strawberry.field(description="Of the entities that the file declares.")
    hidden_names: list[str]

    @classmethod
    def of(cls, glimpse: Glimpse) -> "FilePreview":
        sides: dict[str, Any] = {
            side: [PassagePreview(locator=each.locator, text=each.text) for each in getattr(glimpse, side)]
            for side in ("shown", "hidden")
        }
        return cls(**vars(glimpse) | sides)


@strawberry.type(description="What an import would show to players and keep from them. Nothing is stored.")
class PreviewPayload(Payload):
    files: list[FilePreview] = strawberry.field(default_factory=list)
    skipped: list[UserError] = strawberry.field(default_factory=list, description=_SKIPPED)
    passed_over: list[str] = strawberry.field(default_factory=list, description=_PASSED_OVER)
    notices: list[str] = strawberry.field(default_factory=list, description=_NOTICES)


async def _shown(info: Info, imported: Imported) -> ImportPayload:
    async def shown(sources: Iterable[models.Source]) -> list[Source]:
        return list(filter(None, await asyncio.gather(*(shown_source(info, source) for source in sources))))

    found, receipts = imported.found, imported.receipts
    return ImportPayload(
        sources=await shown(imported.added),
        edited=await shown(imported.edited),
        removed=await shown(imported.removed),
        unchanged=found.unchanged,
        skipped=[UserError.of(problem) for problem in found.skipped],
        passed_over=found.passed_over,
        notices=found.notices,
        reviews=[Review.of(review) for review in imported.reviews],
        commits=[Commit.of(each.commit) for each in receipts if each.commit],
        left_open=imported.left_open,
        due=[Due.of(due) for each in receipts for due in each.due],
        consequences=[Review.of(each.consequences) for each in receipts if each.consequences],
    )


@strawberry.type
class ImportMutations:
    @strawberry.mutation(
        description="Stores each new or edited file as a source, and opens a review of what is new in them. "
        "With `accept`, commits what is sure and only adds to canon. Keepers only."
    )
    async def source_import(
        self,
        info: Info,
        universe: str,
        files: list[FileInput],
        visibility: NewVisibility = None,
        accept: bool | None = False,
        folder: Folder = None,
        rules: ImportRulesInput | None = None,
        key: Annotated[str | None, strawberry.argument(description="A name by which to follow its progress.")] = None,
    ) -> ImportPayload:
        async def run() -> ImportPayload:
            parcel = await parcel_of(info, universe, files, folder, rules, visibility)
            imported = await info.context.write(
                import_files, universe, parcel, accept=bool(accept), key=key, progress=info.context.progress
            )
            return await _shown(info, imported)

        return await answer(ImportPayload, run(), lambda payload: payload)

    @strawberry.mutation(description="Shows what a player would get of an import, and stores nothing. Keepers only.")
    async def source_preview(
        self,
        info: Info,
        files: list[FileInput],
        universe: str | None = None,
        visibility: NewVisibility = None,
        folder: Folder = None,
        rules: ImportRulesInput | None = None,
    ) -> PreviewPayload:
        async def run() -> PreviewPayload:
            parcel = await parcel_of(info, universe, files, folder, rules, visibility)
            found, glimpses = await info.context.write(preview_files, universe, parcel, info.context.progress)
            return PreviewPayload(
                files=[FilePreview.of(each) for each in glimpses],
                skipped=[UserError.of(problem) for problem in found.skipped],
                passed_over=found.passed_over,
                notices=found.notices,
            )

        return await answer(PreviewPayload, run(), lambda payload: payload)

    @strawberry.mutation(
        description="Reads the sources' original files again, and proposes what canon lacks and nobody rejected. "
        "A removed source comes back. Keepers only."
    )
    async def source_reprocess(
        self, info: Info, universe: str, sources: list[strawberry.ID], accept: bool | None = False
    ) -> ImportPayload:
        async def run() -> ImportPayload:
            imported = await info.context.write(
                reprocess_sources, universe, sources, accept=bool(accept), progress=info.context.progress
            )
            return await _shown(info, imported)

        return await answer(ImportPayload, run(), lambda payload: payload)

    @strawberry.mutation(
        description="Takes sources out of lists and search, and from players. Canon stays as it is; with `retract`, "
        "a review proposes to take back what came from them. Keepers only."
    )
    async def source_remove(
        self, info: Info, universe: str, sources: list[strawberry.ID], retract: bool | None = True
    ) -> ImportPayload:
        async def run() -> ImportPayload:
            return await _shown(
                info, await info.context.write(remove_sources, universe, sources, retract=bool(retract))
            )

        return await answer(ImportPayload, run(), lambda payload: payload)
