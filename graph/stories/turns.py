"""Appends turns, and edits those that nothing cites."""

from collections.abc import Mapping
from datetime import UTC, datetime
from typing import Any

from cypher.statements import statement
from graph.access.viewer import Role, Viewer
from graph.canon.entity_reads import entities_by_id
from graph.errors import ErrorCode, ForbiddenError, listed, quoted, refusal
from graph.evidence.reads import passages_by_id
from graph.ids import new_id
from graph.inputs import Input, Prose, Title
from graph.store.database import Store
from graph.stories.lifecycle import must_not_be_archived, must_take_turns
from graph.stories.models import TURN, Scene, Speaker, Turn
from graph.stories.reads import require_story
from graph.stories.scene_reads import require_scene
from graph.stories.writing import Writing, write

_SAVE = statement("queries/stories/save_turn")
_CITED = statement("queries/stories/cited")

_NOBODY_IN_THE_WORLD = (Speaker.GM, Speaker.SYSTEM)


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
    given, uid = _New.read(raw, "input"), new_id(TURN)

    def append(writing: Writing) -> Turn:
        viewed = require_scene(writing.transaction, writing.view, ref, story)
        scene, entity = viewed.scene, writing.entity(given.entity, None, "entity")
        if viewer.sees_all:
            speaker = given.speaker or (Speaker.CHARACTER if entity else Speaker.GM)
        else:
            speaker = given.speaker or Speaker.PLAYER
            entity = _own_character(writing, scene, speaker, entity)
        must_take_turns(require_story(writing.transaction, writing.view, scene.story), scene)
        turn = Turn(
            universe=scene.universe,
            uid=uid,
            story=scene.story,
            source=scene.uid,
            position=viewed.turn_count,
            locator=f"turn {viewed.turn_count + 1}",
            text=given.text,
            speaker=speaker,
            entity=entity,
            author=viewer.name,
            created_at=datetime.now(UTC),
        )
        return _save(writing, turn)

    return write(store, viewer, universe, append)


def edit_turn(store: Store, viewer: Viewer, universe: str, uid: str, raw: Mapping[str, Any]) -> Turn:
    viewer.must_keep("edit a turn")
    given = _Edit.read(raw, "input")

    def edit(writing: Writing) -> Turn:
        database, view = writing.transaction, writing.view
        (turn,) = passages_by_id(database, [(view, uid)])
        if not isinstance(turn, Turn):
            raise refusal(ErrorCode.NOT_FOUND, f"No turn in this universe has the id {quoted(uid)}.", "turn")
        scene = require_scene(database, view, turn.source).scene
        must_not_be_archived("turn", require_story(database, view, turn.story), scene)
        edited = turn.but(**_changed(writing, turn, given))
        if vars(edited) == vars(turn):
            return turn
        _must_be_uncited(writing, turn)
        return _save(writing, edited.but(edited_at=datetime.now(UTC)))

    return write(store, viewer, universe, edit)


def _changed(writing: Writing, turn: Turn, given: _Edit) -> dict[str, Any]:
    """With only one of speaker and entity given, the other follows where they could not go together."""
    values = given.given()
    if "entity" in values:
        values["entity"] = writing.entity(given.entity, None, "entity")
        if given.entity and turn.speaker in _NOBODY_IN_THE_WORLD:
            values.setdefault("speaker", Speaker.CHARACTER)
    elif values.get("speaker") in _NOBODY_IN_THE_WORLD:
        values["entity"] = None
    return values


def _own_character(writing: Writing, scene: Scene, speaker: Speaker, named: str | None) -> str:
    """Whom a player speaks as: the character they named, or else the only one of theirs at the scene."""
    view = writing.view
    if speaker in _NOBODY_IN_THE_WORLD or (named and named not in view.knowers):
        raise ForbiddenError("A player may add a turn only as one of their own characters.")
    at_scene = entities_by_id(writing.transaction, [(view, uid) for uid in scene.participants])
    # A character may be hidden even from its own player, and is then known by its id alone.
    present = {each.uid if each else uid for uid, each in zip(scene.participants, at_scene, strict=True)}
    able = [uid for uid in view.knowers if uid in present and named in (None, uid)]
    if not able:
        raise ForbiddenError("A player may add a turn only as a character who is present at the scene.")
    if len(able) > 1:
        message = "Several of your characters are at this scene. Say whose turn it is."
        raise refusal(ErrorCode.AMBIGUOUS_ENTITY, message, "input", "entity")
    return able[0]


def _must_be_uncited(writing: Writing, turn: Turn) -> None:
    (cited,) = writing.transaction.run(_CITED, ask=writing.view.ask(uid=turn.uid))
    if cited["by_canon"]:
        message = "Canon cites this turn, so it can no longer be edited. Add a turn that corrects it."
        raise refusal(ErrorCode.CONFLICT, message, "turn")
    if reviews := cited["reviews"]:
        message = f"This turn cannot be edited while an open review cites it: {listed(map(quoted, sorted(reviews)))}."
        raise refusal(ErrorCode.CONFLICT, message, "turn")


def _save(writing: Writing, turn: Turn) -> Turn:
    if turn.entity and turn.speaker in _NOBODY_IN_THE_WORLD:
        message = "The GM and the system speak as no entity. Leave it out, or make the speaker a player or a character."
        raise refusal(ErrorCode.INVALID, message, "input", "entity")
    turn = turn.but(serial=writing.serial)
    writing.transaction.run(_SAVE, turn=turn.to_row())
    return turn
