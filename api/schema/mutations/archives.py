"""Writing, restoring and trying out archives."""

from typing import Annotated

import strawberry
from strawberry import UNSET

from api.context import Info
from api.schema.archives import ArchivedItem, ArchivedUniverse, ArchiveFile, ArchiveVerdict
from api.schema.detail_inputs import omissible
from api.schema.payloads import Payload, answer, as_sent
from api.schema.universes import Finding
from graph.archives.clashes import Choice, OnClash
from graph.archives.exporting import Exported, export_archive
from graph.archives.files import FileRef
from graph.archives.proving import Verdict, verify_archive
from graph.archives.restoring import Restoration, preview_restore, restore_archive

File = Annotated[
    str,
    strawberry.argument(description="A name in the archive folder. Only the command line may give a path instead."),
]


@strawberry.input(description="What to do with one universe of an archive.")
class RestoreChoiceInput:
    universe: strawberry.ID = strawberry.field(description="Its id in the archive.")
    on_clash: OnClash | None = UNSET
    name: str | None = omissible("The name to restore it under, whether or not its own is taken.")


@strawberry.type(description="An archive that was written.")
class ExportPayload(Payload):
    file: ArchiveFile | None = None
    universes: list[str] = strawberry.field(default_factory=list, description="Their names.")
    story: str | None = strawberry.field(default=None, description="Its title.")
    faults: list[str] = strawberry.field(
        default_factory=list, description="The first hand edits that keep the file from being restored."
    )


@strawberry.type(description="What a restore did, or would do.")
class RestorePayload(Payload):
    story: str | None = strawberry.field(default=None, description="Its title, if the archive is of one story.")
    universes: list[ArchivedUniverse] = strawberry.field(default_factory=list)
    library: list[ArchivedItem] = strawberry.field(default_factory=list)


@strawberry.type(description="What came of trying an archive out.")
class ArchiveVerifyPayload(Payload):
    universes: list[ArchiveVerdict] = strawberry.field(default_factory=list)


def _shown_export(done: Exported) -> ExportPayload:
    return ExportPayload(file=ArchiveFile.of(done.file), universes=done.universes, story=done.story, faults=done.faults)


def _shown_restore(done: Restoration) -> RestorePayload:
    universes = [ArchivedUniverse.of(each, done.restored.get(each.folder)) for each in done.arrivals]
    return RestorePayload(story=done.story, universes=universes, library=[ArchivedItem.of(each) for each in done.items])


def _shown_verdicts(verdicts: list[Verdict]) -> ArchiveVerifyPayload:
    return ArchiveVerifyPayload(
        universes=[
            ArchiveVerdict(
                id=strawberry.ID(each.uid),
                name=each.name,
                head=each.head,
                findings=[Finding(**vars(finding)) for finding in each.findings],
            )
            for each in verdicts
        ]
    )


@strawberry.type
class ArchiveMutations:
    @strawberry.mutation(
        description="Writes everything, one universe, or a universe with one of its stories. It takes the place of "
        "an archive of that name, and of no other file. Admins only."
    )
    async def archive_export(
        self, info: Info, file: File, universe: str | None = UNSET, story: str | None = UNSET
    ) -> ExportPayload:
        context = info.context
        ref = FileRef(file, context.is_local)
        work = context.write(export_archive, ref, as_sent(universe), as_sent(story), context.progress)
        return await answer(ExportPayload, work, _shown_export)

    @strawberry.mutation(
        description="Restores all of an archive or none of it; with `preview`, only says what that would do. A name "
        "that is taken is NAME_TAKEN unless `choices` or `onClash` settles it. Admins only."
    )
    async def archive_restore(
        self,
        info: Info,
        file: File,
        on_clash: OnClash | None = UNSET,
        choices: list[RestoreChoiceInput] | None = UNSET,
        preview: bool = False,
    ) -> RestorePayload:
        context, restore = info.context, preview_restore if preview else restore_archive
        chosen = {str(each.universe): Choice(each.on_clash or None, as_sent(each.name)) for each in choices or ()}
        work = context.write(restore, FileRef(file, context.is_local), on_clash or None, chosen, context.progress)
        return await answer(RestorePayload, work, _shown_restore)

    @strawberry.mutation(
        description="Restores an archive where nobody sees it, verifies that, compares it with the archive, and "
        "erases it. Admins only."
    )
    async def archive_verify(self, info: Info, file: File) -> ArchiveVerifyPayload:
        context = info.context
        work = context.write(verify_archive, FileRef(file, context.is_local), context.progress)
        return await answer(ArchiveVerifyPayload, work, _shown_verdicts)
