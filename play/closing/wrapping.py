"""Takes sealed ranges to summaries and reviews. Every step can be run again, so a process may end at any."""

from collections.abc import Mapping
from typing import Any

from graph.access.viewer import Viewer
from graph.access.views import present_views
from graph.connections.quotas import quota_reached
from graph.errors import ErrorCode, UnavailableError, refusal
from graph.inputs import Input, Prose
from graph.ranges.reads import EVERY_RANGE, ViewedRange, last_ranges, require_range
from graph.ranges.reviewing import review_range, stagehand
from graph.ranges.summaries import add_summary
from graph.stage.sittings import sitting_at
from graph.store.database import Store
from graph.store.latches import latched
from graph.stories.reads import require_story
from nlp.progress import Progress, silent
from play.closing.memories import memories_of
from play.closing.summarising import helping_model, said_to_all, summarise
from play.loop.seats import todays


class _Revision(Input):
    text: Prose | None = None


def wrap_up(
    store: Store, universe: str, story: str, progress: Progress = silent, *, by_keeper: bool = False
) -> list[str]:
    """In order, so that each is read against what was accepted of the last. Gives the ids of those that waited.

    A player can seal a range with a word. So unless a keeper asks, ranges go on waiting past the quota of model calls.
    """
    viewer = stagehand(universe)

    def waiting() -> list[ViewedRange]:
        return last_ranges(store, present_views(store, [(viewer, universe)])[0], story, EVERY_RANGE, waiting=True)

    due = waiting()
    if due:
        with latched(store, f"wrap/{universe}/{story}"):
            left = waiting()
            while left and (by_keeper or not quota_reached(store, universe, viewer.token)):
                _wrap(store, viewer, left.pop(0), progress)
            due = [each for each in due if each.sealed.uid not in {its.sealed.uid for its in left}]
    return [each.sealed.uid for each in due]


def wrap_story(store: Store, viewer: Viewer, universe: str, ref: str, progress: Progress = silent) -> list[ViewedRange]:
    viewer.must_keep("wrap sealed ranges up")
    (view,) = present_views(store, [(viewer, universe)])
    done = wrap_up(store, view.universe, require_story(store, view, ref).uid, progress, by_keeper=True)
    return [require_range(store, view.universe, uid) for uid in done]


def revise_summary(store: Store, viewer: Viewer, universe: str, uid: str, raw: Mapping[str, Any]) -> ViewedRange:
    """With the keeper's own text, or else by summarising the range again."""
    viewer.must_keep("revise a summary")
    given, (view,) = _Revision.read(raw), present_views(store, [(viewer, universe)])
    viewed = require_range(store, view.universe, uid)
    sitting = sitting_at(store, view.universe, viewed.sealed.scene)
    turns = sitting.turns(store, viewed.sealed.start, viewed.sealed.stop)
    if not turns:
        raise refusal(ErrorCode.CONFLICT, "This universe has none of that range's turns.", "range")
    if given.text:
        return add_summary(store, viewed, turns, given.text, None, viewer.name)
    made = summarise(
        store, viewer, view.universe, said_to_all(store, view, sitting, turns), helping_model(store, sitting)
    )
    if made.problem:
        raise UnavailableError(made.problem)
    return add_summary(store, viewed, turns, made.text, made.model, None)


def _wrap(store: Store, viewer: Viewer, viewed: ViewedRange, progress: Progress) -> None:
    sealed = viewed.sealed
    (view,), sitting = (
        present_views(store, [(viewer, sealed.universe)]),
        sitting_at(store, sealed.universe, sealed.scene),
    )
    turns, connection = sitting.turns(store, sealed.start, sealed.stop), helping_model(store, sitting)
    if viewed.summary is None:
        progress("Summarising", 0, None)
        made = summarise(store, viewer, sealed.universe, said_to_all(store, view, sitting, turns), connection)
        add_summary(store, viewed, turns, made.text, made.model, None)
        sealed = sealed.but(problems=[f"Its summary is made of its own sentences. {made.problem}"] * bool(made.problem))
    memories = list(memories_of(store, view, turns, todays(store, view, sitting.scene.participants)))
    review_range(store, sitting, sealed, turns, connection, memories, progress)
