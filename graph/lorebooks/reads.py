"""All that a view holds of one kind, a page at a time."""

from collections.abc import Callable, Iterator, Sequence
from typing import TypeVar

from graph.canon.claim_reads import ClaimList, Viewed, claim_pages
from graph.canon.entity import Entity
from graph.canon.entity_reads import EntityList, entity_pages
from graph.canon.view import View
from graph.paging import LARGEST_PAGE, Page, Slice
from graph.store.database import Database

T = TypeVar("T")
W = TypeVar("W")


def current_claims(database: Database, view: View, kinds: tuple[str, ...]) -> list[Viewed]:
    """Oldest first."""
    return list(_every(database, claim_pages, ClaimList(view, kinds=kinds)))[::-1]


def all_entities(database: Database, view: View) -> list[Entity]:
    """By name, then age. Ids are random, so any order of theirs would differ between worlds that agree."""
    entities = _every(database, entity_pages, EntityList(view))
    return sorted(entities, key=lambda each: (each.names[0].sort, min(name.order for name in each.names)))


def _every(
    database: Database, pages: Callable[[Database, Sequence[tuple[W, Page]]], list[Slice[T]]], wanted: W
) -> Iterator[T]:
    after = None
    while True:
        (found,) = pages(database, [(wanted, Page(LARGEST_PAGE, after))])
        yield from found.items
        if not found.has_next:
            return
        after = found.places[-1]
