"""What a search finds."""

import strawberry

from api.schema.claims import Claim, claim_of
from api.schema.entities import Entity, entity_of
from api.schema.evidence import Passage
from api.schema.turns import Turn
from graph.canon.view import View
from graph.search.hits import Hit
from graph.search.models import SearchTarget
from graph.search.searching import SearchMode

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
