"""What a search finds."""

from typing import Annotated, TypeVar

import strawberry
from strawberry import ID, UNSET

from api.context import Info
from api.schema.claims import Claim, claim_of
from api.schema.connections import First
from api.schema.detail_inputs import omissible
from api.schema.entities import Entity, entity_of
from api.schema.evidence import Passage
from api.schema.filters import CURRENT
from api.schema.turns import Turn
from api.schema.vocabulary import Mention, StoryTime
from graph.canon.claim_reads import ClaimStatus
from graph.canon.claims import ClaimKind
from graph.canon.view import View
from graph.library.traits import EntityKind
from graph.search import scope
from graph.search.hits import Hit
from graph.search.models import SearchTarget
from graph.search.searching import SearchMode, search

T = TypeVar("T")

_SNIPPET_LENGTH = 200

strawberry.enum(SearchMode, description="By stemmed words (KEYWORD), by meaning (SEMANTIC), or by both.")
strawberry.enum(SearchTarget, description="What to look through. Names and aliases find ENTITIES.")


@strawberry.input(
    description="A hit must meet all that is given, except that the two lists of kinds are alternatives to each "
    "other, and so are `sources` and a story or scene."
)
class SearchFilter:
    entity_kinds: list[EntityKind] | None = omissible("Entities of these kinds.")
    claim_kinds: list[ClaimKind] | None = omissible(
        "Claims of these kinds. A name is never a hit: it finds its entity."
    )
    about: Mention | None = omissible(
        "This entity, the claims that refer to it, the passages and turns that name it, and the turns that it speaks."
    )
    sources: list[ID] | None = omissible("The passages of these sources, and the claims that cite them.")
    story: str | None = omissible("The turns of the story with this id or title, and the claims that cite them.")
    scene: str | None = omissible("The same for one scene: its id or title or, with `story`, its number.")
    dated_from: StoryTime | None = omissible("Claims whose `validFrom` is in this time or later.")
    dated_to: StoryTime | None = omissible("Claims whose `validFrom` is in this time or earlier.")


@strawberry.type(description="A run of a snippet. It is plain text, to be escaped like any other.")
class SnippetPart:
    text: str
    is_match: bool = strawberry.field(description="It is a word that was looked for, or another name of its entity.")


@strawberry.type(description="The stretch of a hit with the most words that were looked for, or else its beginning.")
class Snippet:
    text: str = strawberry.field(description="The parts, joined.")
    parts: list[SnippetPart]
    cut_before: bool = strawberry.field(description="The hit has more text before it.")
    cut_after: bool = strawberry.field(description="The hit has more text after it.")


@strawberry.type(description="An entity, a claim, a passage or a turn. The other three are null.")
class SearchHit:
    hit: strawberry.Private[Hit]
    score: float = strawberry.field(description="Higher is better. It compares only with others of the same search.")
    text: str = strawberry.field(description="The name and description, the sentence, the passage or the turn.")
    entity: Entity | None
    claim: Claim | None
    passage: Passage | None
    turn: Turn | None

    @strawberry.field(description="Of up to `length` characters, from 20 to 2,000.")
    def snippet(self, length: int | None = _SNIPPET_LENGTH) -> Snippet:
        cut = self.hit.snippet(_SNIPPET_LENGTH if length is None else length)
        return Snippet(
            text="".join(text for text, _ in cut.parts),
            parts=[SnippetPart(text=text, is_match=is_match) for text, is_match in cut.parts],
            cut_before=cut.cut_before,
            cut_after=cut.cut_after,
        )

    @classmethod
    def of(cls, view: View, hit: Hit) -> "SearchHit":
        return cls(
            hit=hit,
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

    @strawberry.field(
        description="Plain text, never query syntax. Best first, and of claims only the current ones, unless `status` "
        "says otherwise."
    )
    async def search(
        self,
        info: Info,
        text: str,
        mode: SearchMode | None = SearchMode.HYBRID,
        targets: Annotated[list[SearchTarget] | None, strawberry.argument(name="in")] = UNSET,
        first: First = 10,
        status: Annotated[
            list[ClaimStatus] | None,
            strawberry.argument(description="Of claims; null takes all. Without CURRENT, only claims are found."),
        ] = CURRENT,
        where: SearchFilter | None = UNSET,
        prefix: Annotated[
            bool | None,
            strawberry.argument(
                description="For text that is being typed: a hit has every word, and the last may be unfinished. "
                "Names come first. It uses no model, whatever the `mode`."
            ),
        ] = False,
    ) -> list[SearchHit]:
        wanted = frozenset(SearchTarget if targets is None or targets is UNSET else targets)
        most, narrowed = 10 if first is None else first, _filter(status, where or SearchFilter())
        hits = await info.context.read(
            search, self.view, text, mode or SearchMode.HYBRID, wanted, most, narrowed, bool(prefix)
        )
        return [SearchHit.of(self.view, hit) for hit in hits]


def _filter(status: list[ClaimStatus] | None, where: SearchFilter) -> scope.SearchFilter:
    def each(given: list[T] | None) -> tuple[T, ...] | None:
        return tuple(given) if isinstance(given, list) else None

    def one(given: str | None) -> str | None:
        return given if isinstance(given, str) else None

    return scope.SearchFilter(
        statuses=tuple(ClaimStatus if status is None else status),
        entity_kinds=each(where.entity_kinds),
        claim_kinds=each(where.claim_kinds),
        about=one(where.about),
        sources=each(where.sources),
        story=one(where.story),
        scene=one(where.scene),
        dated_from=one(where.dated_from),
        dated_to=one(where.dated_to),
    )
