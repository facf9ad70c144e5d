"""Sources, passages, and the provenance of claims."""

import asyncio
from collections.abc import Iterable
from datetime import datetime

import strawberry

from api.context import Info
from api.schema import links
from api.schema.assets import SourceAssetFields
from api.schema.connections import After, Connection, First, FromPosition, page_from, ready
from api.schema.links import AnEntity
from api.schema.turns import Turn
from graph.canon.audience import Audience
from graph.canon.records import Attributed, Authority
from graph.canon.view import View
from graph.evidence import models
from graph.evidence.reads import ViewedSource, citations, passage_pages, passages_by_id, sources_by_id
from graph.gate.details import Visibility
from graph.stories.models import Turn as StoredTurn


def visibility_of(audience: Audience) -> Visibility:
    return Visibility.SECRET if audience.secret else Visibility.PUBLIC


async def knowers(info: Info, view: View, audience: Audience) -> list[AnEntity]:
    return sorted(await links.entities(info, view, audience.characters), key=lambda each: (each.name, each.id))


KNOWN_TO = "The characters who were told. In a character's view, only the viewer's own."
_KEEPERS = "Null in a character's view."


@strawberry.type(description="A text that claims can cite. It is evidence, not canon.")
class Source(SourceAssetFields):
    view: strawberry.Private[View]
    audience: strawberry.Private[Audience]
    id: strawberry.ID
    title: str
    visibility: Visibility
    passage_count: int
    created_at: datetime
    format: str | None = strawberry.field(description="What its file was read as. Null if it came from no file.")
    authority: Authority | None = strawberry.field(
        description="What a keeper gave it. With none, it is SOURCE, or in a chat each speaker's own."
    )
    folder: str | None = strawberry.field(description=f"The folder or archive that its file came in. {_KEEPERS}")
    path: str | None = strawberry.field(description=f"Its file's name there. {_KEEPERS}")
    part_of: strawberry.ID | None = strawberry.field(description=f"The source whose GM-only text it holds. {_KEEPERS}")
    updated_at: datetime | None = strawberry.field(description=f"When an edit of its file came in. {_KEEPERS}")
    removed_at: datetime | None

    @classmethod
    def of(cls, view: View, viewed: ViewedSource) -> "Source":
        source = viewed.source
        # A folder's name can be a spoiler, and an edit may have been to secrets alone.
        kept = source if view.sees_all else models.Source()
        return cls(
            view=view,
            audience=viewed.audience,
            id=strawberry.ID(source.uid),
            title=source.title,
            visibility=visibility_of(viewed.audience),
            passage_count=source.passage_count,
            created_at=source.created_at,
            format=source.format,
            authority=Authority(source.authority) if source.authority else None,
            folder=kept.collection,
            path=kept.path,
            part_of=strawberry.ID(kept.part_of) if kept.part_of else None,
            updated_at=kept.updated_at,
            removed_at=source.removed_at,
        )

    @strawberry.field(description=KNOWN_TO)
    async def known_to(self, info: Info) -> list[AnEntity]:
        return await knowers(info, self.view, self.audience)

    @strawberry.field(description="In the order of the text.")
    def passages(
        self, info: Info, first: First = 50, after: After = strawberry.UNSET, from_position: FromPosition = 0
    ) -> Connection["Passage"]:
        page = page_from(from_position, first, after)
        return Connection(
            page=page,
            fetch=lambda: info.context.load(passage_pages, (self.view, str(self.id), page)),
            count=lambda: ready(self.passage_count),
            show=lambda passage: Passage.of(self.view, passage),
        )

    @strawberry.field(
        description="Null if it is not one of this source's. Keepers also get those that an edit took out."
    )
    async def passage(self, info: Info, id: strawberry.ID) -> "Passage | None":
        found = await info.context.load(passages_by_id, (self.view, str(id)))
        return Passage.of(self.view, found) if found and found.source == self.id else None


@strawberry.type(description="A piece of a source, word for word.")
class Passage:
    view: strawberry.Private[View]
    source_id: strawberry.Private[str]
    id: strawberry.ID
    position: int | None = strawberry.field(description="In its source, from 0. Null if its file no longer has it.")
    text: str
    locator: str = strawberry.field(description="Where a reader finds it: a heading, lines, a number.")
    speaker: str | None = strawberry.field(description="Who sent it, if it is a message.")
    said_at: datetime | None

    @classmethod
    def of(cls, view: View, passage: models.Passage) -> "Passage":
        return cls(
            view=view,
            source_id=passage.source,
            id=strawberry.ID(passage.uid),
            position=None if passage.withdrawn else passage.position,
            text=passage.text,
            locator=passage.locator,
            speaker=passage.speaker,
            said_at=passage.said_at,
        )

    @strawberry.field
    async def source(self, info: Info) -> Source:
        viewed = await info.context.load(sources_by_id, (self.view, self.source_id))
        assert viewed, "a passage is only ever reached through its source's audience"
        return Source.of(self.view, viewed)


@strawberry.type(description="Words that support a claim, and the passage or the turn in which they occur.")
class Evidence:
    quote: str
    passage: Passage | None = strawberry.field(description="Null when the evidence is a turn.")
    turn: Turn | None = strawberry.field(description="Null when the evidence is a passage.")
    is_gone: bool = strawberry.field(
        description="Its file no longer has these words, or its source was removed. Only keepers see it then."
    )

    @classmethod
    def of(cls, view: View, quote: str, cited: models.Passage) -> "Evidence":
        if isinstance(cited, StoredTurn):
            return cls(quote=quote, passage=None, turn=Turn.of(view, cited), is_gone=False)
        return cls(quote=quote, passage=Passage.of(view, cited), turn=None, is_gone=bool(cited.withdrawn))


async def evidence_in(info: Info, view: View, cited: Iterable[tuple[str, str]]) -> list[Evidence]:
    found = await asyncio.gather(*(info.context.load(citations, (view, uid, quote)) for uid, quote in cited))
    return [Evidence.of(view, quote, passage) for passage, quote in filter(None, found)]


@strawberry.type(description="Who said it, when, and on what grounds.")
class Provenance:
    view: strawberry.Private[View]
    record: strawberry.Private[Attributed]
    commit: int = strawberry.field(description="The commit that first made it.")
    author: str
    authority: Authority
    confidence: float
    rationale: str | None

    @classmethod
    def of(cls, view: View, record: Attributed) -> "Provenance":
        return cls(
            view=view,
            record=record,
            commit=record.commit,
            author=record.author,
            authority=Authority(record.authority),
            confidence=record.confidence,
            rationale=record.rationale,
        )

    @strawberry.field(
        description="Empty for what a person wrote on their own word. What the viewer may not read is left out."
    )
    async def evidence(self, info: Info) -> list[Evidence]:
        return await evidence_in(info, self.view, zip(self.record.passages, self.record.quotes, strict=True))
