"""Reads stories. One that the view does not know answers as an absent one.

A function that takes a story's id expects a story that the view was given, and does not check it again.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from cypher.statements import statement
from graph.canon.entity import Entity
from graph.canon.view import View
from graph.errors import ErrorCode, quoted, refusal
from graph.library.models import unique_key
from graph.paging import LARGEST_PAGE, Page, Slice, counted_pages, rows_for
from graph.store.database import Database, Row
from graph.stories.models import Story, StoryStatus

_FIND = statement("queries/stories/find")
_PAGE = statement("queries/stories/page")
_PROGRESS = statement("queries/stories/progress")
_PARTICIPANT_PAGE = statement("queries/stories/participant_page")


@dataclass(frozen=True)
class StoryList:
    view: View
    status: str | None = None
    type: str | None = None
    archived: bool = False


@dataclass(frozen=True)
class StoryProgress:
    """Of the scenes that the view knows and that are not archived."""

    scene_count: int
    last_played: datetime | None


def by_reference(ref: str) -> Row:
    """What finds a story or a scene by its id or its title."""
    return {"uid": ref[:1_000].strip(), "key": unique_key(ref[:1_000])}


def find_stories(database: Database, asks: Sequence[tuple[View, str]]) -> list[Story | None]:
    """By id or title, archived or not."""
    answers = database.ask(_FIND, [view.ask(**by_reference(ref)) for view, ref in asks])
    return [Story.from_row(rows[0]["story"]) if rows else None for rows in answers]


def require_story(database: Database, view: View, ref: str) -> Story:
    (story,) = find_stories(database, [(view, ref)])
    if story is None:
        raise refusal(ErrorCode.NOT_FOUND, f"No story is called {quoted(ref)}.", "story")
    return story


def story_pages(database: Database, asks: Sequence[tuple[StoryList, Page]]) -> list[tuple[Slice[Story], int]]:
    questions = [
        (wanted.view.ask(status=wanted.status, type=wanted.type, archived=wanted.archived), page)
        for wanted, page in asks
    ]
    return counted_pages(database, _PAGE, questions, Story.from_row)


def story_progress(database: Database, asks: Sequence[tuple[View, str]]) -> list[StoryProgress]:
    answers = database.ask(_PROGRESS, [view.ask(story=story) for view, story in asks])
    return [StoryProgress(row["scenes"], row["last_played"] and row["last_played"].to_native()) for (row,) in answers]


def current_story(database: Database, view: View) -> Story | None:
    """The one that was played last or else made last, among the active ones if there are any."""
    ((page, _),) = story_pages(database, [(StoryList(view), Page(LARGEST_PAGE))])
    progress = story_progress(database, [(view, each.uid) for each in page.items])

    def recency(story: Story, its: StoryProgress) -> tuple[bool, bool, datetime]:
        return story.status == StoryStatus.ACTIVE, its.last_played is not None, its.last_played or story.created_at

    return max(zip(page.items, progress, strict=True), key=lambda pair: recency(*pair), default=(None,))[0]


def participant_pages(database: Database, asks: Sequence[tuple[View, str, Page]]) -> list[tuple[Slice[Entity], int]]:
    questions = [view.ask(story=story, after=page.after) for view, story, page in asks]
    answers = database.ask(_PARTICIPANT_PAGE, questions, rows=rows_for(ask[2] for ask in asks))

    def sliced(view: View, page: Page, rows: list[Row]) -> Slice[Entity]:
        def entity(row: Row) -> Entity:
            found = Entity.of(view.records(row["node"]["records"]), view)
            assert found, "only an entity that the view has is named in it"
            return found

        return Slice.of(rows, page, entity)

    return [
        (sliced(view, page, row["rows"]), row["total"]) for (view, _, page), (row,) in zip(asks, answers, strict=True)
    ]
