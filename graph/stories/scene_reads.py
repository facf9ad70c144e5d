"""Reads scenes and their turns. A scene that the view does not know answers as an absent one.

A function that takes a story's or a scene's id expects one that the view was given, and does not check it again.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from cypher.statements import statement
from graph.canon.view import View
from graph.errors import ErrorCode, listed, quoted, refusal
from graph.paging import Page, Slice, rows_for
from graph.store.database import Database, Row
from graph.stories.models import Scene, Turn
from graph.stories.reads import by_reference, require_story

_FIND = statement("queries/stories/find_scenes")
_PAGE = statement("queries/stories/scene_page")
_TURN_PAGE = statement("queries/stories/turn_page")

_NUMBER = re.compile(r"[1-9][0-9]{0,8}")


@dataclass(frozen=True)
class ViewedScene:
    scene: Scene
    # From 1, among the scenes of its story that the view knows.
    number: int
    turn_count: int
    last_played: datetime | None

    @classmethod
    def of(cls, row: Row) -> "ViewedScene":
        last = row["last"]
        played = (last["position"] + 1, last["created_at"].to_native()) if last else (0, None)
        return cls(Scene.from_row(row["scene"]), row["number"], *played)


@dataclass(frozen=True)
class SceneList:
    view: View
    story: str
    status: str | None = None
    # None takes both.
    archived: bool | None = False


def scene_pages(database: Database, asks: Sequence[tuple[SceneList, Page]]) -> list[tuple[Slice[ViewedScene], int]]:
    questions = [
        each.view.ask(story=each.story, status=each.status, archived=each.archived, after=(page.after or [0])[0])
        for each, page in asks
    ]
    answers = database.ask(_PAGE, questions, rows=rows_for(page for _, page in asks))
    return [
        (Slice.of(row["rows"], page, ViewedScene.of), row["total"])
        for (_, page), (row,) in zip(asks, answers, strict=True)
    ]


def find_scenes(database: Database, asks: Sequence[tuple[View, str, str | None]]) -> list[list[ViewedScene]]:
    """The scenes with an id, or else a title, or else, where a story's id is given, a number in it."""
    answers = database.ask(_FIND, [view.ask(story=story, **by_reference(ref)) for view, ref, story in asks])
    found = [
        [ViewedScene.of(row) for row in [row for row in rows if row["scene"]["uid"] == ref] or rows]
        for (_, ref, _), rows in zip(asks, answers, strict=True)
    ]
    numbered = {
        at: (SceneList(view, story, archived=None), Page(1, (int(ref) - 1,)))
        for at, (view, ref, story) in enumerate(asks)
        if story and not found[at] and _NUMBER.fullmatch(ref)
    }
    for at, (page, _) in zip(numbered, scene_pages(database, list(numbered.values())), strict=True):
        found[at] = page.items
    return found


def the_scene(found: Sequence[ViewedScene], ref: str) -> ViewedScene | None:
    if len(found) > 1:
        ids = listed(each.scene.uid for each in found)
        message = f"Several scenes are called {quoted(ref)}: {ids}. Use an id, or the story and a number."
        raise refusal(ErrorCode.INVALID, message, "scene")
    return found[0] if found else None


def require_scene(database: Database, view: View, ref: str, story: str | None = None) -> ViewedScene:
    within = None if story is None else require_story(database, view, story)
    (found,) = find_scenes(database, [(view, ref, within.uid if within else None)])
    if scene := the_scene(found, ref):
        return scene
    where = f" of {quoted(within.title)}" if within else ""
    raise refusal(ErrorCode.NOT_FOUND, f"No scene{where} is called {quoted(ref)}.", "scene")


def turn_pages(database: Database, asks: Sequence[tuple[View, str, Page]]) -> list[Slice[Turn]]:
    questions = [view.ask(scene=scene, after=(page.after or [-1])[0]) for view, scene, page in asks]
    answers = database.ask(_TURN_PAGE, questions, rows=rows_for(ask[2] for ask in asks))
    return [
        Slice.of(rows, ask[2], lambda row: Turn.from_row(row["turn"])) for ask, rows in zip(asks, answers, strict=True)
    ]
