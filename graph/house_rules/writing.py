"""Makes, withdraws and widens house rules. None is ever removed."""

from collections.abc import Callable
from datetime import UTC, datetime
from typing import Any

from cypher.statements import statement
from graph.access.viewer import Viewer
from graph.canon.view import View
from graph.errors import ErrorCode, quoted, refusal
from graph.house_rules.models import HouseRule, RuleScope, RuleTarget
from graph.ids import new_id
from graph.inputs import Input, Label, Note, Title
from graph.store.database import Database, Store
from graph.stories.models import Scene, Story
from graph.stories.reads import require_story
from graph.stories.scene_reads import require_scene
from graph.stories.writing import Writing, write

MOST_IN_FORCE = 500

_FIND = statement("queries/house_rules/find")
_SAVE = statement("queries/house_rules/save")
_WIDEST_FIRST: list[str] = list(RuleScope)


class NewRule(Input):
    scope: RuleScope
    story: Title | None = None
    scene: Title | None = None
    target: RuleTarget
    applies_to: Label | None = None
    value: Note
    reason: Note | None = None


def place_of(database: Database, view: View, given: NewRule) -> tuple[Story | None, Scene | None]:
    in_scene = given.scope in (RuleScope.SCENE, RuleScope.ROLL)
    if in_scene != bool(given.scene):
        message = f"A rule for a {given.scope.lower()} {'needs a' if in_scene else 'takes no'} scene."
        raise refusal(ErrorCode.INVALID, message, "input", "scene")
    if not in_scene and (given.scope is RuleScope.STORY) != bool(given.story):
        message = f"A rule for a {given.scope.lower()} {'takes no' if given.story else 'needs a'} story."
        raise refusal(ErrorCode.INVALID, message, "input", "story")
    story = require_story(database, view, given.story) if given.story else None
    if not given.scene:
        return story, None
    scene = require_scene(database, view, given.scene, story.uid if story else None).scene
    return story or require_story(database, view, scene.story), scene


def add_house_rule(store: Store, viewer: Viewer, ref: str, given: NewRule) -> HouseRule:
    def add(writing: Writing) -> HouseRule:
        story, scene = place_of(writing.transaction, writing.view, given)
        rule = HouseRule(
            universe=writing.view.universe,
            uid=new_id("rul"),
            serial=writing.serial,
            author=viewer.name,
            created_at=datetime.now(UTC),
            **dict(given) | {"story": story and story.uid, "scene": scene and scene.uid},
        )
        return _save(writing, rule)

    viewer.must_keep("make a house rule")
    return write(store, viewer, ref, add)


def withdraw_house_rule(store: Store, viewer: Viewer, ref: str, uid: str) -> HouseRule:
    viewer.must_keep("withdraw a house rule")
    return _amend(store, viewer, ref, uid, lambda rule, _: {"ended_at": rule.ended_at or datetime.now(UTC)})


def widen_house_rule(store: Store, viewer: Viewer, ref: str, uid: str, scope: RuleScope) -> HouseRule:
    """One that was spent or withdrawn comes back into force."""

    def widened(rule: HouseRule, serial: int) -> dict[str, Any]:
        if _WIDEST_FIRST.index(scope) >= _WIDEST_FIRST.index(rule.scope):
            message = f"It is for a {rule.scope.lower()}, and a {scope.lower()} is no wider."
            raise refusal(ErrorCode.INVALID, message, "scope")
        story, scene = (
            None if scope is RuleScope.UNIVERSE else rule.story,
            rule.scene if scope is RuleScope.SCENE else None,
        )
        return {"scope": scope, "story": story, "scene": scene, "serial": serial, "ended_at": None}

    viewer.must_keep("widen a house rule")
    return _amend(store, viewer, ref, uid, widened)


def _amend(
    store: Store, viewer: Viewer, ref: str, uid: str, change: Callable[[HouseRule, int], dict[str, Any]]
) -> HouseRule:
    def amend(writing: Writing) -> HouseRule:
        for row in writing.transaction.run(_FIND, universe=writing.view.universe, uid=uid[:1_000]):
            found = HouseRule.from_row(row["rule"])
            return _save(writing, found.but(**change(found, writing.serial)))
        raise refusal(ErrorCode.NOT_FOUND, f"There is no house rule {quoted(uid)}.", "rule")

    return write(store, viewer, ref, amend)


def _save(writing: Writing, rule: HouseRule) -> HouseRule:
    if writing.transaction.run(_SAVE, rule=rule.to_row())[0]["in_force"] > MOST_IN_FORCE and not rule.ended_at:
        raise refusal(ErrorCode.TOO_LARGE, f"A universe has up to {MOST_IN_FORCE} house rules in force.")
    return rule
