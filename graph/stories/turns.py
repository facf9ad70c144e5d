"""Appends turns as they are given, and edits those that are not fixed."""

from collections.abc import Mapping
from typing import Any

from graph.access.viewer import Role, Viewer
from graph.canon.entity_reads import entities_by_id
from graph.canon.view import View
from graph.errors import ErrorCode, ForbiddenError, quoted, refusal
from graph.evidence.reads import passages_by_id
from graph.inputs import Input, Prose, Title
from graph.protection.quarantine import QUARANTINED, is_quarantined
from graph.ranges.sealing import NEXT_DAY
from graph.stage.sittings import Sitting, sitting_at
from graph.store.database import Database, Store
from graph.stories import transcripts
from graph.stories.lifecycle import must_not_be_archived
from graph.stories.models import Scene, Speaker, Turn
from graph.stories.scene_reads import require_scene
from graph.stories.transcripts import NOBODY_IN_THE_WORLD
from graph.stories.writing import Writing, write


class _New(Input):
    text: Prose
    speaker: Speaker | None = None
    entity: Title | None = None


class _Edit(Input):
    text: Prose = ""
    speaker: Speaker = Speaker.GM
    entity: Title | None = None


def append_turn(
    store: Store, viewer: Viewer, universe: str, ref: str, story: str | None, raw: Mapping[str, Any]
) -> Turn:
    if not (viewer.sees_all or viewer.role is Role.PLAYER):
        raise ForbiddenError("Only a keeper, the narrator or a player may add a turn.")
    given = _New.read(raw, "input")

    def append(writing: Writing) -> Turn | None:
        scene = require_scene(writing.transaction, writing.view, ref, story).scene
        entity = writing.entity(given.entity, None, "entity")
        if viewer.sees_all:
            speaker = given.speaker or (Speaker.CHARACTER if entity else Speaker.GM)
        else:
            speaker = given.speaker or Speaker.PLAYER
            entity = own_character(writing.transaction, writing.view, scene, speaker, entity)
        sitting = sitting_at(writing.transaction, scene.universe, scene.uid)
        if not viewer.sees_all and sitting.story.driver and NEXT_DAY.search(given.text):
            raise ForbiddenError("A player can close the day only through `play`, and where nobody else plays.")
        if viewer.narrator and is_quarantined(writing, sitting, given.text, entity):
            return None
        return transcripts.append(writing, sitting, viewer.name, given.text, speaker=speaker, entity=entity)[0]

    if turn := write(store, viewer, universe, append):
        return turn
    raise refusal(ErrorCode.CONFLICT, QUARANTINED, "input", "text")


def edit_turn(store: Store, viewer: Viewer, universe: str, uid: str, raw: Mapping[str, Any]) -> Turn:
    viewer.must_keep("edit a turn")
    given = _Edit.read(raw, "input")

    def edit(writing: Writing) -> Turn:
        turn, sitting = _found(writing, uid)
        values = _changed(writing, turn, given)
        return turn if vars(turn.but(**values)) == vars(turn) else transcripts.rewrite(writing, sitting, turn, **values)

    return write(store, viewer, universe, edit)


def select_swipe(store: Store, viewer: Viewer, universe: str, uid: str, swipe: int) -> Turn:
    viewer.must_keep("choose the swipe of any turn")

    def select(writing: Writing) -> Turn:
        turn, sitting = _found(writing, uid)
        return transcripts.choose_swipe(writing, sitting, turn, swipe)

    return write(store, viewer, universe, select)


def _found(writing: Writing, uid: str) -> tuple[Turn, Sitting]:
    (turn,) = passages_by_id(writing.transaction, [(writing.view, uid)])
    if not isinstance(turn, Turn):
        raise refusal(ErrorCode.NOT_FOUND, f"No turn in this universe has the id {quoted(uid)}.", "turn")
    sitting = sitting_at(writing.transaction, turn.universe, turn.source)
    must_not_be_archived("turn", sitting.story, sitting.scene)
    return turn, sitting


def _changed(writing: Writing, turn: Turn, given: _Edit) -> dict[str, Any]:
    """With only one of speaker and entity given, the other follows where they could not go together."""
    values = given.given()
    if "entity" in values:
        values["entity"] = writing.entity(given.entity, None, "entity")
        if given.entity and turn.speaker in NOBODY_IN_THE_WORLD:
            values.setdefault("speaker", Speaker.CHARACTER)
    elif values.get("speaker") in NOBODY_IN_THE_WORLD:
        values["entity"] = None
    return values


def own_character(database: Database, view: View, scene: Scene, speaker: Speaker, named: str | None) -> str:
    """Whom a player speaks as: the character they named, or else the only one of theirs at the scene."""
    if speaker in NOBODY_IN_THE_WORLD or (named and named not in view.knowers):
        raise ForbiddenError("A player may add a turn only as one of their own characters.")
    at_scene = entities_by_id(database, [(view, uid) for uid in scene.participants])
    # A character may be hidden even from its own player, and is then known by its id alone.
    present = {each.uid if each else uid for uid, each in zip(scene.participants, at_scene, strict=True)}
    able = [uid for uid in view.knowers if uid in present and named in (None, uid)]
    if not able:
        raise ForbiddenError("A player may add a turn only as a character who is present at the scene.")
    if len(able) > 1:
        message = "Several of your characters are at this scene. Say whose turn it is."
        raise refusal(ErrorCode.AMBIGUOUS_ENTITY, message, "input", "entity")
    return able[0]
