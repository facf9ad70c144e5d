"""Relay connections that fetch their page and their count only if asked for them."""

from collections.abc import Awaitable, Callable, Sequence
from typing import Annotated, Any, Generic, TypeVar

import strawberry

from api.context import Info
from graph.paging import Page, Slice, cursor
from graph.store.database import Store

T = TypeVar("T")
S = TypeVar("S")

First = Annotated[int | None, strawberry.argument(description="How many, up to 500.")]
After = Annotated[str | None, strawberry.argument(description="The `endCursor` of the page before.")]
FromPosition = Annotated[int, strawberry.argument(description="Leave out those before this position.")]


@strawberry.type(description="Where a page stands in its list.")
class PageInfo:
    has_next_page: bool
    has_previous_page: bool
    start_cursor: str | None
    end_cursor: str | None


@strawberry.type(description="An item and its cursor.")
class Edge(Generic[T]):
    cursor: str
    node: T


@strawberry.type(description="A page of a list.")
class Connection(Generic[T]):
    page: strawberry.Private[Page]
    fetch: strawberry.Private[Callable[[], Awaitable[Slice[Any]]]]
    count: strawberry.Private[Callable[[], Awaitable[int]]]
    show: strawberry.Private[Callable[[Any], Any]]

    @strawberry.field
    async def nodes(self) -> list[T]:
        return [self.show(item) for item in (await self.fetch()).items]

    @strawberry.field
    async def edges(self) -> list[Edge[T]]:
        found = await self.fetch()
        return [
            Edge(cursor=cursor(place), node=self.show(item))
            for item, place in zip(found.items, found.places, strict=True)
        ]

    @strawberry.field(description="Of the whole list, not the page.")
    async def total_count(self) -> int:
        return await self.count()

    @strawberry.field
    async def page_info(self) -> PageInfo:
        found = await self.fetch()
        return PageInfo(
            has_next_page=found.has_next,
            has_previous_page=self.page.after is not None,
            start_cursor=cursor(found.places[0]) if found.places else None,
            end_cursor=cursor(found.places[-1]) if found.places else None,
        )


def page_of(first: int | None, after: str | None, *shape: type) -> Page:
    return Page.read(50 if first is None else first, after or None, shape)


def page_from(position: int, first: int | None, after: str | None) -> Page:
    """Of a text, whose places are its positions."""
    page = page_of(first, after, int)
    return Page(page.first, max(page.after or (-1,), (position - 1,))) if position > 0 else page


def long_list(
    info: Info,
    wanted: S,
    page: Page,
    pages: Callable[[Store, Sequence[tuple[S, Page]]], Sequence[Slice[Any]]],
    counts: Callable[[Store, Sequence[S]], Sequence[int]],
    show: Callable[[Any], T],
) -> Connection[T]:
    """For a list that is counted apart from its page."""
    load: Any = info.context.load
    return Connection(
        page=page, fetch=lambda: load(pages, (wanted, page)), count=lambda: load(counts, wanted), show=show
    )


async def counted_list(
    info: Info,
    pages: Callable[[Store, Sequence[Any]], Sequence[tuple[Slice[Any], int]]],
    ask: tuple[Any, ...],
    page: Page,
    show: Callable[[Any], T],
) -> Connection[T]:
    """For a list whose count comes with its page."""
    found, total = await info.context.load(pages, (*ask, page))
    return Connection(page=page, fetch=lambda: ready(found), count=lambda: ready(total), show=show)


async def ready(value: S) -> S:
    return value
