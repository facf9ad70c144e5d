"""A story's prep sheet."""

import strawberry
from strawberry import UNSET

from api.context import Info
from api.schema.grounds import Ground, WordedBy
from graph.canon.view import View
from graph.stories import models
from play.copilot.prep.reads import prep_sheet
from play.copilot.prep.sheet import PrepTopic, Section

strawberry.enum(PrepTopic, description="The sections of a prep sheet, in order. Only OPENING is safe for players.")


@strawberry.type(description="A line or two of a prep sheet.")
class PrepItem:
    text: str
    grounds: list[Ground]


@strawberry.type(description="A part of a prep sheet.")
class PrepSection:
    topic: PrepTopic
    heading: str
    items: list[PrepItem]
    more: int = strawberry.field(description="How many further items there was no room for.")

    @classmethod
    def of(cls, view: View, section: Section) -> "PrepSection":
        items = [PrepItem(text=each.text, grounds=Ground.each_of(view, each.grounds)) for each in section.items]
        return cls(topic=section.topic, heading=section.heading, items=items, more=section.more)


@strawberry.type(description="One page for the next game, drawn from the rest of the co-pilot.")
class PrepSheet:
    title: str
    sections: list[PrepSection] = strawberry.field(description="Those that have something to say.")
    notes: list[str] = strawberry.field(description="What was left out, as when a feature is past a limit, and why.")
    seed: str = strawberry.field(description="With it, `factionTurn` gives the sheet's moves until canon changes.")
    markdown: str = strawberry.field(description="The whole sheet, with nothing of a user's read as markup.")
    model: str | None = strawberry.field(description="The one that worded the opening.")


@strawberry.type
class PrepFields:
    view: strawberry.Private[View]
    story: strawberry.Private[models.Story]

    @strawberry.field(description="A sheet for the next game. A model rewords only its opening. Keepers only.")
    async def prep(self, info: Info, connection: WordedBy = UNSET) -> PrepSheet:
        sheet = await info.context.read(prep_sheet, info.context.viewer, self.view, self.story, connection or None)
        return PrepSheet(
            title=sheet.title,
            sections=[PrepSection.of(self.view, each) for each in sheet.sections],
            notes=list(sheet.notes),
            seed=sheet.seed,
            markdown=sheet.markdown(),
            model=sheet.model,
        )
