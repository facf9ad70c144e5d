"""Who takes for current a claim that no longer holds. This is for keepers, since it reads other characters' views."""

from collections.abc import Sequence
from dataclasses import dataclass

from cypher.statements import statement
from graph.canon.claim_reads import ClaimStatus, Viewed, claims_by_id, last_in_slots
from graph.canon.claims import Claim
from graph.canon.entity import Entity
from graph.canon.entity_reads import EntityList, entity_counts, entity_pages
from graph.canon.view import View
from graph.library.traits import EntityKind
from graph.paging import Page, Slice
from graph.store.database import Database
from graph.surroundings.knowers import view_of
from graph.surroundings.ties import entities_of

_INITIATES = statement("queries/surroundings/initiates")


@dataclass(frozen=True)
class Misbelief:
    view: View
    claim: Viewed
    is_public: bool
    # Those who hold it. Of a public one, those who do not: the rest are too many to list at once.
    characters: frozenset[str]

    @property
    def everyone(self) -> EntityList:
        return EntityList(self.view, fields=(("kind", EntityKind.CHARACTER),))


def misbeliefs(database: Database, view: View, claim: Claim) -> list[Misbelief] | None:
    """About a claim's slot, or with none about the claim itself; the latest first. None in a character's view."""
    if not view.sees_all:
        return None
    told = (row["uid"] for row in database.run(_INITIATES, ask=view.ask(uid=claim.uid, slot=claim.slot)))
    initiates = list(entities_of(database, view, told))
    views = [view, *(view_of(view, uid) for uid in (None, *initiates))]
    read, key = (last_in_slots, claim.slot) if claim.slot else (claims_by_id, claim.uid)
    truth, *beliefs = map(held, read(database, [(each, key) for each in views]))
    public, *wrong = (each.uid if each and not (truth and truth.gist == each.gist) else None for each in beliefs)
    holding = dict(zip(initiates, wrong, strict=True))
    found = []
    for each in filter(None, claims_by_id(database, [(view, uid) for uid in {public, *wrong} if uid])):
        is_public = each.claim.uid == public
        listed = frozenset(who for who, uid in holding.items() if (uid == each.claim.uid) != is_public)
        found.append(Misbelief(view, each, is_public, listed))
    return sorted(found, key=lambda each: each.claim.claim.sequence or "", reverse=True)


def held(last: Viewed | None) -> Claim | None:
    return last.claim if last and last.status is ClaimStatus.CURRENT else None


def holder_pages(database: Database, asks: Sequence[tuple[Misbelief, Page]]) -> list[Slice[Entity]]:
    return [_holders(database, *ask) for ask in asks]


def holder_counts(database: Database, asks: Sequence[Misbelief]) -> list[int]:
    totals = iter(entity_counts(database, [each.everyone for each in asks if each.is_public]))
    return [next(totals) - len(each.characters) if each.is_public else len(each.characters) for each in asks]


def _holders(database: Database, belief: Misbelief, page: Page) -> Slice[Entity]:
    if belief.is_public:
        (found,) = entity_pages(
            database, [(belief.everyone, Page(page.first + len(belief.characters) + 1, page.after))]
        )
        holders = [each for each in found.items if each.uid not in belief.characters]
    else:
        holders = sorted(entities_of(database, belief.view, belief.characters).values(), key=_place)
        holders = [each for each in holders if page.after is None or _place(each) > page.after]
    kept = holders[: page.first]
    return Slice(kept, [_place(each) for each in kept], len(holders) > page.first)


def _place(entity: Entity) -> tuple[str, str]:
    return entity.names[0].sort, entity.uid
