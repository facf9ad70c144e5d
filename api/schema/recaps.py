"""The co-pilot's recaps."""

from datetime import datetime
from typing import Annotated

import strawberry

from api.context import Info
from api.schema.grounds import Ground, WordedBy
from api.schema.vocabulary import Mention
from graph.canon.view import View
from graph.paging import check_size
from graph.recaps import models
from graph.recaps.keeping import Cited, kept_recaps, outdatings
from graph.stories.models import Story
from play.copilot.recaps import values
from play.copilot.recaps.keeping import as_kept
from play.copilot.recaps.reads import recap_of
from play.copilot.recaps.scopes import Wanted

strawberry.enum(values.RecapScope, description="What a recap is of.")
strawberry.enum(values.RecapAudience, description="In whose view a recap was made. PUBLIC is nobody's in particular.")
strawberry.enum(values.RecapTopic, description="A part of a recap. Only a keeper's own has NOTES and PROPOSALS.")

OfScene = Annotated[str | None, strawberry.argument(description="A scene's id, title or number.")]
OfGame = Annotated[str | None, strawberry.argument(description="A game's id, title or number. By default the last.")]
Whole = Annotated[bool, strawberry.argument(description="The whole story.")]
ForParty = Annotated[
    list[Mention] | None,
    strawberry.argument(
        description="Only from what all of these characters know. An empty list means the story's cast and whoever a "
        "player has spoken as. Keepers only."
    ),
]


@strawberry.type(description="One sentence or name in a recap.")
class RecapItem:
    text: str
    grounds: list[Ground]


@strawberry.type(description="The items of a recap under one heading, in order.")
class RecapSection:
    topic: values.RecapTopic
    heading: str
    items: list[RecapItem]


@strawberry.type(description="A retcon of something that a kept recap rests on.")
class RecapRetcon:
    claim_id: strawberry.ID
    text: str = strawberry.field(description="What turned out never to have been true.")
    reason: str


@strawberry.type(description="What happened in a scene, a game or a story, as far as its readers know.")
class Recap:
    view: strawberry.Private[View]
    recap: strawberry.Private[values.Recap]
    kept: strawberry.Private[models.Recap | None]
    id: strawberry.ID | None = strawberry.field(description="Null unless it is kept.")
    kept_at: datetime | None
    title: str
    scope: values.RecapScope
    audience: values.RecapAudience
    reader: str | None = strawberry.field(description="The name of the CHARACTER whom it is for.")
    summary: str
    model: str | None = strawberry.field(description="The model that worded the summary.")
    problem: str | None = strawberry.field(
        description="For the asker, and no part of it: that a model failed, or that some of the party missed scenes."
    )

    @classmethod
    def of(cls, view: View, recap: values.Recap, kept: models.Recap | None = None) -> "Recap":
        plain = ("title", "scope", "audience", "reader", "summary", "model", "problem")
        return cls(
            view=view,
            recap=recap,
            kept=kept,
            id=strawberry.ID(kept.uid) if kept else None,
            kept_at=kept.created_at if kept else None,
            **{name: getattr(recap, name) for name in plain},
        )

    @strawberry.field(description="Those that have any items.")
    def sections(self) -> list[RecapSection]:
        return [
            RecapSection(
                topic=topic,
                heading=heading,
                items=[RecapItem(text=each.text, grounds=Ground.each_of(self.view, each.grounds)) for each in items],
            )
            for topic, (heading, _, _) in values.TOPICS.items()
            if (items := self.recap.of(topic))
        ]

    @strawberry.field(description="All of it, with whatever users wrote escaped.")
    def markdown(self) -> str:
        return self.recap.markdown()

    @strawberry.field(description="At most 2,000 characters, without its least important items. It mentions nobody.")
    def discord(self) -> str:
        return self.recap.discord()

    @strawberry.field(description="The retcons since it was kept that the viewer knows of.")
    async def outdated_by(self, info: Info) -> list[RecapRetcon]:
        found = await info.context.load(outdatings, Cited.by(self.view, self.kept)) if self.kept else []
        return [RecapRetcon(claim_id=strawberry.ID(each.claim), text=each.text, reason=each.reason) for each in found]


@strawberry.type
class RecapFields:
    view: strawberry.Private[View]
    story: strawberry.Private[Story]

    @strawberry.field(
        description="Made afresh, wholly in the view in which the story was asked for. Null if nothing that its "
        "readers know of has been played."
    )
    async def recap(
        self,
        info: Info,
        scene: OfScene = None,
        game: OfGame = None,
        whole: Whole = False,
        party: ForParty = None,
        connection: WordedBy = None,
    ) -> Recap | None:
        wanted = Wanted(scene, game, whole, party, connection)
        found = await info.context.read(recap_of, info.context.viewer, self.view, self.story, wanted)
        return Recap.of(self.view, found) if found else None

    @strawberry.field(description="Newest first. A player has those kept for their characters, and for their party.")
    async def kept_recaps(
        self,
        info: Info,
        first: int = 50,
        id: Annotated[strawberry.ID | None, strawberry.argument(description="Only this one.")] = None,
    ) -> list[Recap]:
        check_size(first)
        kept = await info.context.read(kept_recaps, info.context.viewer, self.view, self.story.uid)
        return [Recap.of(self.view, as_kept(each), each) for each in [e for e in kept if id in (None, e.uid)][:first]]
