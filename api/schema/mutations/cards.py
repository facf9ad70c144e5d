"""Mutations of character cards. A card enters the library by being imported."""

import strawberry
from strawberry import UNSET

from api.context import Info
from api.schema.cards import Card
from api.schema.history import Commit
from api.schema.mutations.gate import CommitPayload
from api.schema.payloads import Payload, answer, as_sent
from api.schema.reviews import Review
from graph.gate.committing import Receipt
from graph.gate.details import Visibility
from graph.library.cards import delete_card
from graph.library.instancing import instantiate_card


@strawberry.type(description="A card that was deleted.")
class CardPayload(Payload):
    card: Card | None = None


def _committed(receipt: Receipt) -> CommitPayload:
    return CommitPayload(
        commit=Commit.of(receipt.commit) if receipt.commit else None,
        review=Review.of(receipt.review) if receipt.review else None,
    )


@strawberry.type
class CardMutations:
    @strawberry.mutation(
        description="Commits a character with what the card says of them and its book, which they know even if it is "
        "secret. A character who has the name already is the one. Keepers only."
    )
    async def card_instantiate(
        self,
        info: Info,
        universe: str,
        card: str,
        name: str | None = UNSET,
        visibility: Visibility | None = Visibility.SECRET,
    ) -> CommitPayload:
        given = {"name": as_sent(name), "visibility": as_sent(visibility or Visibility.SECRET)}
        return await answer(CommitPayload, info.context.write(instantiate_card, universe, card, given), _committed)

    @strawberry.mutation(description="Its instances stay as they are. Admins only.")
    async def card_delete(self, info: Info, card: str) -> CardPayload:
        work = info.context.write(delete_card, card)
        return await answer(CardPayload, work, lambda deleted: CardPayload(card=Card.of(deleted)))
