"""What a search finds."""

from typing import Annotated

import strawberry
from strawberry import UNSET

from api.context import Info
from api.schema.claims import Claim, claim_of
from api.schema.connections import First
from api.schema.entities import Entity, entity_of
from api.schema.evidence import Passage
from api.schema.turns import Turn
from graph.canon.view import View
from graph.search.hits import Hit
from graph.search.models import SearchTarget
from graph.search.searching import SearchMode, search

strawberry.enum(SearchMode, description="By stemmed words (KEYWORD), by meaning (SEMANTIC), or by both.")
strawberry.enum(SearchTarget, description="What to look through. Names and aliases find ENTITIES.")


@strawberry.type(description="An entity, a claim, a passage or a turn. The other three are null.")
class SearchHit:
    score: float = strawberry.field(description="Higher is better. It compares only with others of the same search.")
    text: str = strawberry.field(description="The name and description, the sentence, the passage or the turn.")
    entity: Entity | None
    claim: Claim | None
    passage: Passage | None
    turn: Turn | None

    @classmethod
    def of(cls, view: View, hit: Hit) -> "SearchHit":
        return cls(
            score=hit.score,
            text=hit.text,
            entity=entity_of(view, hit.entity) if hit.entity else None,
            claim=claim_of(view, hit.claim) if hit.claim else None,
            passage=Passage.of(view, hit.passage) if hit.passage else None,
            turn=Turn.of(view, hit.turn) if hit.turn else None,
        )


@strawberry.type
class SearchCanon:
    view: strawberry.Private[View]

    @strawberry.field(description="Plain text, never query syntax. Best first, and of claims only the current ones.")
    async def search(
        self,
        info: Info,
        text: str,
        mode: SearchMode | None = SearchMode.HYBRID,
        targets: Annotated[list[SearchTarget] | None, strawberry.argument(name="in")] = UNSET,
        first: First = 10,
    ) -> list[SearchHit]:
        wanted = frozenset(SearchTarget if targets is None or targets is UNSET else targets)
        most = 10 if first is None else first
        hits = await info.context.read(search, self.view, text, mode or SearchMode.HYBRID, wanted, most)
        return [SearchHit.of(self.view, hit) for hit in hits]
