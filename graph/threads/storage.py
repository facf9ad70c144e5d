"""Reads and stores a story's threads, and reads the turns that they are found in. Callers decide who may."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import NamedTuple

from cypher.statements import statement
from graph.canon.claims import Fact
from graph.canon.view import View
from graph.paging import Page
from graph.store.database import Database
from graph.stories.scene_reads import SceneList, ViewedScene, scene_pages
from graph.stories.writing import Writing
from graph.threads.models import Thread

_OF_STORY = statement("queries/threads/of_story")
_SAVE = statement("queries/threads/save")
_SETTLEMENTS = statement("queries/threads/settlements")
_TURNS = statement("queries/threads/turns")

MOST_TURNS = 10_000
LONGEST_TURN = 6_000
_MOST_SCENES = 100_000


class Said(NamedTuple):
    # A place in `Played.scenes`.
    scene: int
    uid: str
    position: int
    speaker: str
    entity: str | None
    text: str


@dataclass(frozen=True)
class Played:
    # All that have turns, in order, whether or not those were read.
    scenes: list[ViewedScene]
    turns: list[Said]
    unread: int


def stored_threads(database: Database, universe: str, story: str) -> list[Thread]:
    return [Thread.from_row(row["thread"]) for row in database.run(_OF_STORY, universe=universe, story=story)]


def save_thread(writing: Writing, thread: Thread) -> Thread:
    writing.transaction.run(_SAVE, thread=thread.to_row())
    return thread


def settlements(database: Database, view: View) -> list[Fact]:
    """The facts that keep a contradiction as a mystery, and those that explain one."""
    return [view.record(Fact, row["fact"]) for row in database.run(_SETTLEMENTS, ask=view.ask())]


def played_scenes(database: Database, view: View, story: str) -> list[ViewedScene]:
    ((page, _),) = scene_pages(database, [(SceneList(view, story), Page(_MOST_SCENES))])
    return [each for each in page.items if each.turn_count]


def played(database: Database, view: View, story: str, through: Collection[str] = ()) -> Played:
    """A story's last turns that a view knows. Given some scenes' ids, it ends with the last of those."""
    scenes = played_scenes(database, view, story)
    end = max((at + 1 for at, each in enumerate(scenes) if each.scene.uid in through), default=len(scenes))
    starts, left = {}, MOST_TURNS
    for at in reversed(range(end)):
        if left > 0:
            starts[at] = max(scenes[at].turn_count - left, 0)
        left -= scenes[at].turn_count
    read = sorted(starts)
    asks = [view.ask(scene=scenes[at].scene.uid, start=starts[at]) for at in read]
    answers = database.ask(_TURNS, asks, longest=LONGEST_TURN)
    turns = [Said(at, *turn) for at, (row,) in zip(read, answers, strict=True) for turn in row["turns"]]
    return Played(scenes, turns, max(-left, 0))
