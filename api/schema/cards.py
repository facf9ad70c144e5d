"""Character cards."""

from typing import cast

import strawberry
from strawberry import UNSET
from strawberry.scalars import JSON

from api.context import Info
from api.schema.connections import After, Connection, First, counted_list, page_of
from graph.library import models
from graph.library.cards import card_data, card_pages, find_card


@strawberry.type(description="A character card in the library. It never changes, and play never reaches it.")
class Card:
    id: strawberry.ID
    name: str = strawberry.field(description="Several cards may have one name.")
    creator: str | None
    version: str | None
    tags: list[str]

    @classmethod
    def of(cls, card: models.Card) -> "Card":
        return cls(
            id=strawberry.ID(card.uid), name=card.name, creator=card.creator, version=card.version, tags=card.tags
        )

    @strawberry.field(description="The whole card, as a file that SillyTavern imports. Null once it is deleted.")
    async def json(self, info: Info) -> JSON | None:
        return cast(JSON | None, await info.context.load(card_data, str(self.id)))


@strawberry.type
class CardQueries:
    @strawberry.field(description="By name; with a `name`, only those that have it. Admins only.")
    async def cards(
        self, info: Info, name: str | None = UNSET, first: First = 50, after: After = UNSET
    ) -> Connection[Card]:
        ask = (info.context.viewer, name or None)
        return await counted_list(info, card_pages, ask, page_of(first, after, str), Card.of)

    @strawberry.field(description="By id or, for an admin, by name. Keepers only.")
    async def card(self, info: Info, ref: str) -> Card | None:
        found = await info.context.read(find_card, info.context.viewer, ref)
        return Card.of(found) if found else None
