"""Archives, and what restoring one does."""

from datetime import datetime

import strawberry

from api.context import Info
from api.schema.universes import Finding, Universe
from graph.archives import clashes, files, shelving, tables
from graph.universes import models

strawberry.enum(
    clashes.OnClash,
    description="What to do with an archived universe whose name is taken. RENAME adds a number. REPLACE deletes "
    "the one that has the name, which can be undeleted.",
)
strawberry.enum(
    clashes.Outcome,
    name="RestoreOutcome",
    description="What a restore does with a universe or a library item. UNDECIDED: its name is taken, and nothing "
    "was chosen.",
)


@strawberry.type(description="An archive on the server's machine.")
class ArchiveFile:
    name: str
    path: str
    size: float = strawberry.field(description="In bytes, of which there can be more than an Int holds.")
    written_at: datetime

    @classmethod
    def of(cls, file: files.ArchiveFile) -> "ArchiveFile":
        return cls(name=file.path.name, path=str(file.path), size=file.size, written_at=file.written_at)


@strawberry.type(description="A universe in an archive, and what a restore does with it.")
class ArchivedUniverse:
    id: strawberry.ID = strawberry.field(description="In the archive.")
    name: str = strawberry.field(description="In the archive.")
    is_deleted: bool
    head: int
    records: int
    reviews: int
    sources: int
    stories: int
    outcome: clashes.Outcome
    restored_name: str
    new_ids: bool = strawberry.field(description="Its id is taken here, so it and its reviews get new ones.")
    clashes_with: strawberry.ID | None = strawberry.field(description="The universe here that has its name.")
    universe: Universe | None = strawberry.field(description="Null in a preview, and if it is skipped.")

    @classmethod
    def of(cls, arrival: clashes.Arrival, restored: models.Universe | None) -> "ArchivedUniverse":
        counted = (tables.RECORDS, tables.REVIEWS, tables.SOURCES, tables.STORIES)
        return cls(
            id=arrival.row["uid"],
            name=arrival.row["name"],
            is_deleted="deleted_at" in arrival.row,
            head=arrival.row["head"],
            **{table.name: arrival.counts[table.name] for table in counted},
            outcome=arrival.outcome,
            restored_name=arrival.name,
            new_ids=arrival.new_ids,
            clashes_with=strawberry.ID(arrival.namesake.uid) if arrival.namesake else None,
            universe=Universe.of(restored) if restored else None,
        )


@strawberry.type(description="A library item in an archive. It is skipped if it is here already.")
class ArchivedItem:
    kind: str = strawberry.field(description="Omniverse, Multiverse, Archetype or Card.")
    name: str
    outcome: clashes.Outcome
    restored_name: str

    @classmethod
    def of(cls, item: shelving.Item) -> "ArchivedItem":
        kind = item.table.node.__name__
        return cls(kind=kind, name=item.archived["name"], outcome=item.outcome, restored_name=item.row["name"])


@strawberry.type(description="What is wrong with a universe of an archive, once it is restored.")
class ArchiveVerdict:
    id: strawberry.ID
    name: str
    head: int
    findings: list[Finding]


@strawberry.type
class ArchiveQueries:
    @strawberry.field(description="Those in the archive folder, newest first. Admins only.")
    async def archives(self, info: Info) -> list[ArchiveFile]:
        return [ArchiveFile.of(each) for each in await info.context.read(files.list_archives, info.context.viewer)]
