"""Forks a scene, and selects the one timeline whose turns are its transcript."""

from datetime import UTC, datetime

from cypher.statements import statement
from graph.errors import ErrorCode, listed, quoted, refusal
from graph.ids import derived_id, new_id
from graph.library.models import unique_key
from graph.stage.sittings import Sitting, sitting_at, turns_between
from graph.store.database import Database
from graph.stories.lifecycle import must_take_turns
from graph.stories.models import SceneTimeline, Turn
from graph.stories.transcripts import withdraw
from graph.stories.writing import Writing

_SAVE = statement("queries/stories/save_timelines")
_SHIFT = statement("queries/stories/shift_turns")

MOST_TIMELINES = 50
_ALL = 2**62


def timelines_of(sitting: Sitting) -> list[SceneTimeline]:
    """The first is there before any fork, though it has no node until then."""
    first = _new(sitting, derived_id("tml", sitting.scene.uid), 1, None, created_at=sitting.scene.created_at)
    return list(sitting.timelines) or [first.but(is_selected=True)]


def fork(writing: Writing, sitting: Sitting, keep: int, title: str | None = None) -> Sitting:
    """A new timeline with the first turns of the selected one. It is then the selected one."""
    if not 0 <= keep <= sitting.length:
        raise refusal(ErrorCode.NOT_FOUND, f"The scene has {sitting.length:,} turns to fork from.", "keep")
    every = timelines_of(sitting)
    if len(every) >= MOST_TIMELINES:
        raise refusal(ErrorCode.TOO_LARGE, f"A scene has at most {MOST_TIMELINES} timelines. Begin another scene.")
    if title and any(unique_key(each.title) == unique_key(title) for each in every):
        raise refusal(ErrorCode.NAME_TAKEN, f"A timeline of this scene is already called {quoted(title)}.", "title")
    made = {"parent": _selected(every).uid, "inherits": keep, "created_at": datetime.now(UTC)}
    new = _new(sitting, new_id("tml"), len(every) + 1, title, **made)
    return _select(writing, sitting, [*every, new], new)


def select(writing: Writing, sitting: Sitting, ref: str) -> Sitting:
    """By id, number or title."""
    every = timelines_of(sitting)
    for each in every:
        if ref.strip() in (each.uid, str(each.ordinal)) or unique_key(ref[:1_000]) == unique_key(each.title):
            return sitting if each.is_selected else _select(writing, sitting, every, each)
    message = (
        f"No timeline of this scene is called {quoted(ref)}. It has {listed(quoted(each.title) for each in every)}."
    )
    raise refusal(ErrorCode.NOT_FOUND, message, "timeline")


def turns_along(database: Database, sitting: Sitting, timeline: str, start: int = 0, stop: int = _ALL) -> list[Turn]:
    """Of any timeline, selected or not. Each is given as a turn of the scene."""
    every, scene = timelines_of(sitting), sitting.scene
    reach = _reach(every, timeline)
    spans = [(source, start, min(stop, limit)) for source, limit in ((scene.uid, _ALL), *reach.items())]
    found = (turn for its in turns_between(database, scene.universe, spans) for turn in its)
    own = (each for each in found if each.position < reach.get(each.timeline or every[0].uid, 0))
    return sorted((each.but(source=scene.uid) for each in own), key=lambda each: each.position)


def _select(writing: Writing, sitting: Sitting, every: list[SceneTimeline], chosen: SceneTimeline) -> Sitting:
    transaction, scene = writing.transaction, sitting.scene
    must_take_turns(sitting.story, scene)
    old, new = _reach(every, _selected(every).uid), _reach(every, chosen.uid)
    shared = next(min(old[uid], limit) for uid, limit in new.items() if uid in old)
    if shared < sitting.sealed:
        message = f"That timeline parts from this one before turn {sitting.sealed}, which is sealed. "
        raise refusal(
            ErrorCode.CONFLICT, message + "To play it out, fork the universe at an earlier commit.", "timeline"
        )
    going = sitting.turns(transaction, shared)
    withdraw(writing, sitting, going)
    spans = [(uid, shared, limit) for uid, limit in new.items()]
    coming = [turn for its in turns_between(transaction, scene.universe, spans) for turn in its]
    # A new serial has search read a turn again, as one of its scene.
    rows = [{"uid": each.uid, "source": each.timeline or every[0].uid, "serial": each.serial} for each in going]
    rows += [{"uid": each.uid, "source": scene.uid, "serial": writing.serial} for each in coming]
    transaction.run_batched(_SHIFT, rows, universe=scene.universe)
    transaction.run_batched(_SAVE, [each.but(is_selected=each is chosen).to_row() for each in every])
    return sitting_at(transaction, scene.universe, scene.uid)


def _reach(every: list[SceneTimeline], uid: str) -> dict[str, int]:
    """For a timeline and then each of its ancestors, the position at which it stops having that one's turns."""
    by_id, reach, limit = {each.uid: each for each in every}, {}, _ALL
    while timeline := by_id.get(uid):
        reach[uid], uid, limit = limit, timeline.parent or "", min(limit, timeline.inherits)
    return reach


def _selected(every: list[SceneTimeline]) -> SceneTimeline:
    return next(each for each in every if each.is_selected)


def _new(sitting: Sitting, uid: str, ordinal: int, title: str | None, **more: object) -> SceneTimeline:
    scene = sitting.scene
    place = {"universe": scene.universe, "story": scene.story, "scene": scene.uid}
    return SceneTimeline(
        uid=uid, ordinal=ordinal, title=title or f"Timeline {ordinal}", is_selected=False, **place, **more
    )
