"""Opens a sealed range's one review: the engine's rulings, and then what its prose proposes."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from graph.access.viewer import Role, Viewer
from graph.connections.models import ModelConnection
from graph.errors import RefusedError
from graph.gate.committing import accept_review
from graph.ids import derived_id
from graph.ranges.models import SealedRange
from graph.ranges.reads import require_range
from graph.ranges.ruled import closing_changes, ruled_changes
from graph.ranges.sealing import save_range
from graph.stage.sittings import Sitting
from graph.store.database import Store, Transaction
from graph.stories.models import Turn
from graph.tracker.changes import ChangeInput
from graph.tracker.extracting import extracted
from graph.tracker.material import Material, material_with_id
from graph.tracker.orders import run_over, span_of
from graph.tracker.proposing import Frame, changes_for, save_dockets, stage_changes
from graph.tracker.runs import ViewedRun, find_run
from graph.tracker.tracking import add_runs
from graph.tracker.working import Tracker
from graph.universes.lock import under_lock
from nlp.errors import ModelUnavailableError
from nlp.progress import Progress


def stagehand(universe: str) -> Viewer:
    """Who wraps a range up, whoever's turn sealed it."""
    return Viewer("play", "play", Role.KEEPER, universe)


def review_range(
    store: Store,
    sitting: Sitting,
    sealed: SealedRange,
    turns: Sequence[Turn],
    connection: ModelConnection | None,
    memories: Sequence[ChangeInput],
    progress: Progress,
) -> None:
    """The range stops waiting in the transaction that saves its review. Without a model, its prose is read by rule."""
    tracker = Tracker(store, stagehand(sealed.universe), sealed.universe, progress)
    view, problems = tracker.view(), list(sealed.problems)
    material = material_with_id(store, view, sealed.scene)
    numbered = [(each.position + 1, each) for each in turns]
    run = run_over(tracker.viewer.name, material, numbered, span_of(material, numbered))
    run.uid = derived_id("run", sealed.uid)

    def finish(transaction: Transaction, reviews: list[str]) -> None:
        save_range(
            transaction, sealed.but(waiting=None, reviews=reviews, problems=problems, run=connection and run.uid)
        )

    leading = ruled_changes(store, view, sealed, turns, material.audience)
    frame = Frame(f"Play {run.title}", leading, [*memories, *closing_changes(view, sealed, turns)], finish)
    found: list[ChangeInput] = []
    if connection is None:
        try:
            found = changes_for(store, view, material, turns, extracted(store, view, material, turns), [])
        except ModelUnavailableError as error:
            problems.append(f"Its prose was not read. {error}")
    else:
        if find_run(store, tracker.viewer, sealed.universe, run.uid) is None:
            add_runs(tracker, lambda _: [run])
        viewed = tracker.run(run.uid)
        if viewed.status.is_unread:
            viewed = replace(tracker, frame=frame).read(viewed, connection)
        problems += _unread(viewed)
    if require_range(store, sealed.universe, sealed.uid).sealed.waiting:
        _propose(tracker, material, frame, found)
    if sitting.story.auto_accept:
        for review in require_range(store, sealed.universe, sealed.uid).sealed.reviews:
            # Refused if a keeper has just closed it.
            with suppress(RefusedError):
                accept_review(store, tracker.viewer, review)


def _unread(viewed: ViewedRun) -> list[str]:
    run = viewed.run
    advice = f"To read it again: canonry tracker retry {run.uid}"
    return [f"Its prose was not read. {' '.join(run.errors[-1:])} {advice}"] * viewed.status.is_unread


def _propose(tracker: Tracker, material: Material, frame: Frame, found: Sequence[ChangeInput]) -> None:
    dockets = stage_changes(tracker.store, tracker.viewer, tracker.view(), material, frame.title, found, frame)
    under_lock(tracker.store, tracker.universe, lambda transaction, _: save_dockets(transaction, dockets, frame))
