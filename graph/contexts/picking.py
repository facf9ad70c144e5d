"""Which claims about the entities in focus are wanted, and how much."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from cypher.statements import statement
from graph.canon.claim_reads import (
    ClaimList,
    ClaimOrder,
    ClaimStatus,
    Direction,
    Viewed,
    claim_pages,
    last_in_slots,
)
from graph.canon.claims import Claim, ClaimKind, Context, Placement
from graph.canon.view import View
from graph.canon.vocabulary import WORLD, placement_slot, state_slot
from graph.contexts.focus import Focus, unread
from graph.contexts.values import Reason, Remarks, Why
from graph.paging import Page
from graph.store.database import Database
from nlp.prompts.quoting import inert

_STATES = statement("queries/contexts/states")

MOST_STATES = 24
THE_WORLD = Why(Reason.WORLD, "it holds everywhere", 6)
_BACKGROUND = (ClaimKind.CONTEXT, ClaimKind.FACT, ClaimKind.AXIOM)
_CHANGING = (ClaimKind.STATE, ClaimKind.PLACEMENT, ClaimKind.RELATIONSHIP)
# Added to an entity's own rank.
_PLACEMENT, _STATE, _TIE_AT_HAND, _ALIAS = 1, 2, 4, 8


@dataclass(frozen=True)
class Pick:
    viewed: Viewed
    why: Why
    # The entity through which it was found.
    home: str | None = None


@dataclass(frozen=True)
class _Shelf:
    """One list that is read of each main entity. Each of its claims ranks `step` after the one before."""

    what: str
    most: int
    rank: float
    step: float
    kinds: tuple[str, ...]
    order: ClaimOrder = ClaimOrder.NEWEST
    direction: Direction = Direction.BOTH
    statuses: tuple[str, ...] = (ClaimStatus.CURRENT,)


_SHELVES = (
    # What is written first about a thing introduces it, and what is written last brings it up to date.
    _Shelf("background", 8, 8, 3, _BACKGROUND, ClaimOrder.OLDEST, Direction.OUT),
    _Shelf("facts", 12, 11, 2, _BACKGROUND),
    _Shelf("relationships", 24, 12, 1, (ClaimKind.RELATIONSHIP,)),
    _Shelf("important memories", 6, 7, 3, (ClaimKind.MEMORY,), ClaimOrder.IMPORTANCE, Direction.OUT),
    _Shelf("memories", 6, 11, 3, (ClaimKind.MEMORY,)),
    _Shelf("events", 8, 10, 3, (ClaimKind.EVENT,), statuses=(ClaimStatus.CURRENT, ClaimStatus.PAST)),
    _Shelf("past states", 4, 26, 3, _CHANGING, statuses=(ClaimStatus.PAST,)),
)


def is_lorebook_entry(claim: Claim) -> bool:
    """Its own rules say when it is in, so nothing else may bring it in."""
    return isinstance(claim, Context) and bool(claim.activation)


def picks_of(database: Database, view: View, focus: Mapping[str, Focus], remarks: Remarks) -> list[Pick]:
    return [
        *_placements(database, view, focus),
        *_states(database, view, focus, remarks),
        *_aliases(focus),
        *_shelved(database, view, focus, remarks),
    ]


def _placements(database: Database, view: View, focus: Mapping[str, Focus]) -> Iterator[Pick]:
    last = last_in_slots(database, [(view, placement_slot(uid)) for uid in focus])
    for (uid, each), viewed in zip(focus.items(), last, strict=True):
        if viewed and viewed.status is ClaimStatus.CURRENT and viewed.claim.object:
            yield Pick(viewed, each.why.later(_PLACEMENT), uid)


def _states(database: Database, view: View, focus: Mapping[str, Focus], remarks: Remarks) -> Iterator[Pick]:
    holders = [None, *focus.values()]
    prefixes = [state_slot(each.entity.uid if each else WORLD, "") for each in holders]
    # "0" is the character after the slash that ends a prefix.
    asks = [view.ask(prefix=prefix, above=f"{prefix[:-1]}0") for prefix in prefixes]
    for holder, rows in zip(holders, database.ask(_STATES, asks, rows=MOST_STATES + 1), strict=True):
        why, entity = (holder.why, holder.entity) if holder else (THE_WORLD, None)
        if len(rows) > MOST_STATES:
            remarks.cuts.append(unread(f"More states of {inert(entity.name) if entity else 'the world'}", why, entity))
        current = [Viewed.of(view, row) for row in rows[:MOST_STATES] if row["status"] == ClaimStatus.CURRENT]
        for at, viewed in enumerate(sorted(current, key=lambda each: -each.claim.order)):
            yield Pick(viewed, why.later(_STATE + at), entity.uid if entity else None)


def _aliases(focus: Mapping[str, Focus]) -> Iterator[Pick]:
    for uid, each in focus.items():
        aliases = {name.key: name for name in each.entity.names_in_use if name.text in each.entity.aliases}
        for at, name in enumerate(aliases.values() if each.is_main else ()):
            if name.uid not in each.entity.to_come:
                status = ClaimStatus.CURRENT if name.is_alias else ClaimStatus.PAST
                yield Pick(Viewed(name, status), each.why.later(_ALIAS + 4 * at), uid)


def _shelved(database: Database, view: View, focus: Mapping[str, Focus], remarks: Remarks) -> Iterator[Pick]:
    main = {uid: each for uid, each in focus.items() if each.is_main}
    asked = [(each, shelf) for each in main.values() for shelf in _SHELVES]
    lists = [
        (ClaimList(view, each.entity.uid, it.kinds, it.statuses, it.order, direction=it.direction), Page(it.most))
        for each, it in asked
    ]
    pages = claim_pages(database, lists)
    for (each, shelf), page in zip(asked, pages, strict=True):
        uid = each.entity.uid
        if page.has_next and shelf.order is ClaimOrder.NEWEST:
            remarks.cuts.append(unread(f"Older {shelf.what} of {inert(each.entity.name)}", each.why, each.entity))
        for at, viewed in enumerate(page.items):
            claim, later = viewed.claim, shelf.rank + at * shelf.step
            if is_lorebook_entry(claim) or (
                isinstance(claim, Placement) and not (claim.subject == uid and claim.object)
            ):
                continue
            if viewed.status is ClaimStatus.CURRENT and len(main.keys() & claim.entities) > 1:
                later = _TIE_AT_HAND + later / 8
            yield Pick(viewed, each.why.later(later), uid)
