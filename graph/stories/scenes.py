"""Makes, edits and archives scenes."""

from collections.abc import Mapping, Sequence
from datetime import UTC, datetime
from typing import Any

from cypher.statements import statement
from graph.access.viewer import Viewer
from graph.canon.entity_reads import entities_by_id
from graph.errors import ErrorCode, refusal
from graph.ids import new_id
from graph.inputs import Description, Title
from graph.library.traits import EntityKind
from graph.ranges.models import Cause
from graph.ranges.sealing import seal
from graph.stage.sittings import sitting_at
from graph.store.database import Store
from graph.stories.lifecycle import check_move, must_not_be_archived, must_take_scenes, shelved
from graph.stories.models import Scene, SceneStatus, Story
from graph.stories.reads import require_story
from graph.stories.scene_reads import require_scene
from graph.stories.writing import MOST_CHARACTERS, Characters, Titled, Writing, write
from graph.universes.lock import take_lock

_SAVE = statement("queries/stories/save_scene")


class _Fields(Titled):
    purpose: Description | None = None
    summary: Description | None = None
    status: SceneStatus = SceneStatus.ACTIVE
    at: Title | None = None
    location: Title | None = None
    participants: Characters | None = None


class _New(_Fields):
    title: Title


class _Edit(_Fields):
    add_participants: Characters | None = None
    remove_participants: Characters | None = None


def create_scene(store: Store, viewer: Viewer, universe: str, story: str, raw: Mapping[str, Any]) -> Scene:
    viewer.must_keep("make a scene")
    given = _New.read(raw, "input")

    def create(writing: Writing) -> Scene:
        within = require_story(writing.transaction, writing.view, story)
        must_take_scenes(within)
        return open_scene(writing, within, **_resolved(writing, given.properties(new=True)))

    return write(store, viewer, universe, create)


def edit_scene(
    store: Store, viewer: Viewer, universe: str, ref: str, story: str | None, raw: Mapping[str, Any]
) -> Scene:
    viewer.must_keep("edit a scene")
    given = _Edit.read(raw, "input")

    def edit(writing: Writing) -> Scene:
        scene = require_scene(writing.transaction, writing.view, ref, story).scene
        must_not_be_archived("scene", require_story(writing.transaction, writing.view, scene.story), scene)
        values = given.properties()
        coming, going = values.pop("add_participants", None), values.pop("remove_participants", None)
        edited = scene.but(**_resolved(writing, values))
        check_move(scene, edited.status)
        if coming or going:
            edited = edited.but(participants=_exchanged(writing, edited.participants, coming, going))
        return end_scene(writing, edited) if edited.status == SceneStatus.COMPLETED else save_scene(writing, edited)

    return write(store, viewer, universe, edit)


def archive_scene(store: Store, viewer: Viewer, universe: str, ref: str, story: str | None, archived: bool) -> Scene:
    """Take a scene out of its story's list and close it to writing, or bring it back. Its turns stay evidence."""
    viewer.must_keep("archive or unarchive a scene")

    def archive(writing: Writing) -> Scene:
        scene = require_scene(writing.transaction, writing.view, ref, story).scene
        must_not_be_archived("scene", require_story(writing.transaction, writing.view, scene.story))
        return save_scene(writing, shelved(scene, archived))

    return write(store, viewer, universe, archive)


def open_scene(writing: Writing, story: Story, **values: Any) -> Scene:
    # Each time the lock is taken gives one scene its place, and a party that splits opens two at once.
    serial = take_lock(writing.transaction, story.universe).serial
    made = {"uid": new_id("scn"), "serial": serial, "created_at": datetime.now(UTC)}
    return save_scene(writing, Scene(universe=story.universe, story=story.uid, **made, **values))


def end_scene(writing: Writing, scene: Scene) -> Scene:
    """In a story that is played, this seals what is left of it."""
    sitting = sitting_at(writing.transaction, scene.universe, scene.uid)
    seal(writing, sitting, sitting.length, Cause.SCENE_END)
    return save_scene(writing, scene.but(status=SceneStatus.COMPLETED))


def _resolved(writing: Writing, values: dict[str, Any]) -> dict[str, Any]:
    if "at" in values:
        time = (at := values.pop("at")) and writing.view.clock.reckoning.parse(at, "input", "at")
        values |= {"moment": time and time.start, "precision": time and time.precision}
    if "location" in values:
        values["location"] = writing.entity(values["location"], EntityKind.LOCATION, "location")
    if "participants" in values:
        values["participants"] = writing.entities(values["participants"], EntityKind.CHARACTER, "participants")
    return values


def _exchanged(
    writing: Writing, present: Sequence[str], coming: list[str] | None, going: list[str] | None
) -> list[str]:
    """Those who stay keep the ids they were stored under, so that undoing a merge puts the right one back."""
    now = entities_by_id(writing.transaction, [(writing.view, uid) for uid in present])
    gone = writing.entities(going, None, "removeParticipants")
    staying = {uid: each.uid if each else uid for uid, each in zip(present, now, strict=True)}
    staying = {uid: survivor for uid, survivor in staying.items() if survivor not in gone}
    new = writing.entities(coming, EntityKind.CHARACTER, "addParticipants")
    participants = [*staying, *(uid for uid in new if uid not in staying.values())]
    if len(participants) > MOST_CHARACTERS:
        message = f"The scene would have {len(participants):,} participants; the limit is {MOST_CHARACTERS}."
        raise refusal(ErrorCode.TOO_LARGE, message, "input", "addParticipants")
    return participants


def save_scene(writing: Writing, scene: Scene) -> Scene:
    writing.transaction.run(_SAVE, scene=scene.to_row())
    return scene
