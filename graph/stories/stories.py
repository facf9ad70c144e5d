"""Makes, edits and archives stories."""

from collections.abc import Mapping
from datetime import UTC, datetime
from typing import Any

from cypher.statements import statement
from graph.access.viewer import Viewer
from graph.errors import ErrorCode, quoted, refusal
from graph.gate.details import Visibility
from graph.ids import new_id
from graph.inputs import Description, Title
from graph.library.traits import EntityKind
from graph.store.database import Store
from graph.stories.lifecycle import check_move, must_not_be_archived, shelved
from graph.stories.models import Story, StoryStatus, StoryType
from graph.stories.reads import find_stories, require_story
from graph.stories.writing import Characters, Titled, Writing, write

_SAVE = statement("queries/stories/save_story")


class _Edit(Titled):
    type: StoryType = StoryType.CAMPAIGN
    theme: Description | None = None
    premise: Description | None = None
    status: StoryStatus = StoryStatus.ACTIVE
    visibility: Visibility = Visibility.PUBLIC
    cast: Characters | None = None


class _New(_Edit):
    title: Title


def create_story(store: Store, viewer: Viewer, universe: str, raw: Mapping[str, Any]) -> Story:
    viewer.must_keep("make a story")
    given, uid = _New.read(raw, "input"), new_id("sty")

    def create(writing: Writing) -> Story:
        values = _resolved(writing, uid, given.properties(new=True))
        return save_story(
            writing, Story(universe=writing.view.universe, uid=uid, created_at=datetime.now(UTC), **values)
        )

    return write(store, viewer, universe, create)


def edit_story(store: Store, viewer: Viewer, universe: str, ref: str, raw: Mapping[str, Any]) -> Story:
    viewer.must_keep("edit a story")
    given = _Edit.read(raw, "input")

    def edit(writing: Writing) -> Story:
        story = require_story(writing.transaction, writing.view, ref)
        must_not_be_archived("story", story)
        edited = story.but(**_resolved(writing, story.uid, given.properties()))
        check_move(story, edited.status)
        return save_story(writing, edited)

    return write(store, viewer, universe, edit)


def archive_story(store: Store, viewer: Viewer, universe: str, ref: str, archived: bool) -> Story:
    """Take a story out of the list and close it to writing, or bring it back. Its turns stay evidence."""
    viewer.must_keep("archive or unarchive a story")

    def archive(writing: Writing) -> Story:
        return save_story(writing, shelved(require_story(writing.transaction, writing.view, ref), archived))

    return write(store, viewer, universe, archive)


def _resolved(writing: Writing, uid: str, values: dict[str, Any]) -> dict[str, Any]:
    if "title" in values:
        (other,) = find_stories(writing.transaction, [(writing.view, values["title"])])
        if other and other.uid != uid:
            message = f"{'An archived' if other.archived_at else 'A'} story is already called {quoted(other.title)}."
            raise refusal(ErrorCode.NAME_TAKEN, message, "input", "title")
    if "cast" in values:
        return values | {"cast": writing.entities(values["cast"], EntityKind.CHARACTER, "cast")}
    return values


def save_story(writing: Writing, story: Story) -> Story:
    writing.transaction.run(_SAVE, story=story.to_row())
    return story
