"""What a keeper does about threads: enters them, amends them and settles them."""

from collections.abc import Mapping, Sequence
from datetime import UTC, datetime
from typing import Annotated, Any

from pydantic import Field

from graph.access.viewer import Viewer
from graph.access.views import open_view
from graph.errors import ErrorCode, quoted, refusal
from graph.ids import derived_id, new_id
from graph.inputs import Description, Input, Title
from graph.store.database import Database, Store
from graph.stories.lifecycle import must_not_be_archived
from graph.stories.models import Story
from graph.stories.reads import require_story
from graph.stories.scene_reads import require_scene
from graph.stories.writing import Characters, Writing, write
from graph.threads.models import Thread, ThreadHorizon, ThreadKind, ThreadOrigin, ThreadStatus
from graph.threads.storage import played_scenes, save_thread, stored_threads
from graph.universes.universes import require_universe
from play.copilot.grounds import Ground
from play.copilot.threads.reads import one_thread
from play.copilot.threads.values import HEAVIEST, LIGHTEST, USUAL, RankedThread

MOST_STORED = 2_000


class _Edit(Input):
    title: Title = ""
    kind: ThreadKind = ThreadKind.HOOK
    text: Description | None = None
    weight: Annotated[int, Field(ge=LIGHTEST, le=HEAVIEST)] = USUAL
    entities: Characters | None = None
    horizon: ThreadHorizon | None = None
    note: Description | None = None
    shared: bool = False
    status: ThreadStatus = ThreadStatus.OPEN
    # Where it was opened, for a new one, or else where it was resolved.
    scene: Title | None = None


class _New(_Edit):
    title: Title


def add_thread(
    store: Store,
    viewer: Viewer,
    universe: str,
    story: str,
    raw: Mapping[str, Any],
    *,
    key: str | None = None,
    grounds: Sequence[Ground] = (),
) -> Thread:
    """With a key that is taken it gives that thread, and changes nothing but a `status` that was sent."""
    viewer.must_keep("enter a thread")
    given = _New.read({name: value for name, value in raw.items() if value is not None}, "input")

    def add(writing: Writing) -> Thread:
        its, stored = _story(writing, story)
        uid = new_id("thr") if key is None else derived_id("thr", its.uid, key)
        if uid in stored:
            status = given.status if "status" in given.model_fields_set else stored[uid].status
            return _saved(writing, stored, _with_status(writing, stored[uid], status, given.scene))
        scene, length = _place(writing, its.uid, given.scene)
        thread = Thread(
            universe=its.universe,
            uid=uid,
            story=its.uid,
            created_at=datetime.now(UTC),
            origin=ThreadOrigin.KEEPER,
            status=ThreadStatus.OPEN,
            key=key,
            grounds=_rows(grounds),
            opened_in=scene,
            opened_at=length,
            **_resolved(writing, dict(given)),
        )
        return _saved(writing, stored, _with_status(writing, thread, given.status, given.scene))

    return write(store, viewer, universe, add)


def edit_thread(store: Store, viewer: Viewer, universe: str, story: str, ref: str, raw: Mapping[str, Any]) -> Thread:
    """One that was found is stored from then on."""
    viewer.must_keep("change a thread")
    given = _Edit.read(raw, "input")
    # Reading the turns takes too long for the lock.
    view = open_view(store, viewer, require_universe(store, viewer, universe))
    if (found := one_thread(store, view, require_story(store, view, story), ref)) is None:
        raise refusal(ErrorCode.NOT_FOUND, f"No thread is called {quoted(ref)}.", "thread")

    def edit(writing: Writing) -> Thread:
        its, stored = _story(writing, story)
        thread, values = stored.get(found.uid) or _first_mark(its, found), _resolved(writing, given.given())
        # A form sends every field, and one that it left as found should go on following the turns or canon.
        changed = {name for name, each in values.items() if each != getattr(found, name)}
        edited = sorted({*thread.edited, *changed} - {"note", "shared"})
        thread = thread.but(**values, edited=edited, sayings=list(dict.fromkeys([*thread.sayings, *found.sayings])))
        status = given.status if "status" in given.model_fields_set else thread.status
        is_over_in_canon = found.status is ThreadStatus.RESOLVED and thread.status == ThreadStatus.OPEN
        if is_over_in_canon and given.given().get("status") is ThreadStatus.OPEN:
            raise refusal(
                ErrorCode.CONFLICT, "Canon has it as met, expired or explained. Change that to reopen it.", "thread"
            )
        return _saved(writing, stored, _with_status(writing, thread, status, given.scene))

    return write(store, viewer, universe, edit)


def keys_taken(database: Database, universe: str, story: str) -> dict[str, str]:
    """The status of each thread that was saved under a key. The universe and the story are ids."""
    return {each.key: each.status for each in stored_threads(database, universe, story) if each.key}


def _story(writing: Writing, ref: str) -> tuple[Story, dict[str, Thread]]:
    story = require_story(writing.transaction, writing.view, ref)
    must_not_be_archived("story", story)
    return story, {each.uid: each for each in stored_threads(writing.transaction, story.universe, story.uid)}


def _resolved(writing: Writing, sent: Mapping[str, Any]) -> dict[str, Any]:
    values = {name: None if value == "" else value for name, value in sent.items() if name not in ("status", "scene")}
    if "entities" in values:
        values["entities"] = writing.entities(values["entities"], None, "entities")
    return values


def _place(writing: Writing, story: str, scene: str | None) -> tuple[str | None, int]:
    """The start of a scene that is named, or else where play has got to."""
    if scene:
        found = require_scene(writing.transaction, writing.view, scene, story)
        return found.scene.uid, 0
    scenes = played_scenes(writing.transaction, writing.view, story)
    return (scenes[-1].scene.uid, scenes[-1].turn_count) if scenes else (None, 0)


def _with_status(writing: Writing, thread: Thread, status: str, scene: str | None) -> Thread:
    if status == thread.status and not scene:
        return thread
    closed_in = _place(writing, thread.story, scene)[0] if status == ThreadStatus.RESOLVED else None
    return thread.but(status=status, closed_in=closed_in)


def _first_mark(story: Story, found: RankedThread) -> Thread:
    return Thread(
        universe=story.universe,
        story=story.uid,
        created_at=datetime.now(UTC),
        status=ThreadStatus.OPEN,
        entities=list(found.entities),
        grounds=_rows(found.grounds[:1]),
        **{name: getattr(found, name) for name in ("uid", "origin", "kind", "title", "weight", "opened_in")},
    )


def _rows(grounds: Sequence[Ground]) -> list[list[str]]:
    return [[each.kind, each.uid, each.text] for each in grounds]


def _saved(writing: Writing, stored: Mapping[str, Thread], thread: Thread) -> Thread:
    if thread.uid not in stored and len(stored) >= MOST_STORED:
        message = f"A story keeps at most {MOST_STORED:,} threads that were entered or changed. Begin another story."
        raise refusal(ErrorCode.TOO_LARGE, message, "story")
    return save_thread(writing, thread)
