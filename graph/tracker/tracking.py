"""What keepers ask of the Tracker: to read, to try again, to give up, and to replay a history."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from cypher.statements import statement
from graph.access.viewer import Viewer
from graph.canon.view import View
from graph.connections.connections import require_connection
from graph.errors import ErrorCode, quoted, refusal
from graph.gate.committing import Receipt
from graph.store.database import Database, Store, Transaction
from graph.tracker.holding import must_be_unread
from graph.tracker.material import Material, require_material
from graph.tracker.models import RunStatus, TrackerRun
from graph.tracker.orders import Order, Work
from graph.tracker.runs import ViewedRun, runs_of, viewed_runs
from graph.tracker.working import Tracker
from graph.universes.lock import under_lock
from graph.universes.models import Universe
from graph.universes.universes import require_universe
from nlp.progress import Progress, silent

_ADD = statement("queries/tracker/add_runs")


@dataclass(frozen=True)
class Tracked:
    # Those that were worked on, and last the one at which a replay stands, if it stopped short.
    runs: list[ViewedRun]
    receipts: list[Receipt]
    # Of a replay: the ranges that are still to be read.
    ranges_left: int = 0


def tracker_for(store: Store, viewer: Viewer, ref: str, progress: Progress = silent) -> Tracker:
    viewer.must_keep("use the Tracker")
    return Tracker(store, viewer, require_universe(store, viewer, ref).uid, progress)


def ranges_in(database: Database, universe: str, source: str) -> list[TrackerRun]:
    return [run for run in runs_of(database, universe, source) if run.is_replay]


def ranges_for(database: Database, view: View, material: Material, work: Work) -> list[TrackerRun]:
    ranges = [] if work is Work.RUN else ranges_in(database, view.universe, material.uid)
    if work is Work.CONTINUE and not ranges:
        raise refusal(ErrorCode.NOT_FOUND, f"No replay of {quoted(material.title)} has been begun.", "input")
    return ranges


def track(
    store: Store, viewer: Viewer, ref: str, raw: Mapping[str, Any], *, accept: bool, progress: Progress = silent
) -> Tracked:
    tracker = tracker_for(store, viewer, ref, progress)
    order, view = Order.read(raw, "input"), tracker.view()
    material = require_material(store, view, order.source, order.scene)
    connection = require_connection(store, order.connection)
    run = order.run(viewer.name, material, material.passages(store, view))
    add_runs(tracker, lambda _: [run])
    return _alone(tracker, tracker.read(tracker.run(run.uid), connection), accept)


def retry(
    store: Store,
    viewer: Viewer,
    ref: str,
    uid: str,
    connection: str | None,
    *,
    accept: bool,
    progress: Progress = silent,
) -> Tracked:
    """Through the connection that it last used, unless another is named."""
    tracker = tracker_for(store, viewer, ref, progress)
    viewed = _in_its_turn(tracker, uid)
    return _alone(tracker, tracker.read(viewed, require_connection(store, connection or viewed.run.connection)), accept)


def give_up(store: Store, viewer: Viewer, ref: str, uid: str, progress: Progress = silent) -> Tracked:
    tracker = tracker_for(store, viewer, ref, progress)
    return _alone(tracker, tracker.give_up(tracker.run(uid)), accept=False)


def replay(
    store: Store,
    viewer: Viewer,
    ref: str,
    raw: Mapping[str, Any],
    work: Work,
    *,
    accept: bool,
    progress: Progress = silent,
) -> Tracked:
    """Read on until a range fails or leaves something for a person. A REPLAY first stages ranges for what is new."""
    tracker = tracker_for(store, viewer, ref, progress)
    order, view = Order.read(raw, "input"), tracker.view()
    material = require_material(store, view, order.source, order.scene)
    connection = require_connection(store, order.connection or last_connection(ranges_for(store, view, material, work)))
    if work is Work.REPLAY:
        passages = material.passages(store, view)
        add_runs(
            tracker,
            lambda locked: order.ranges(
                viewer.name, material, passages, ranges_in(locked, view.universe, material.uid)
            ),
        )
    every = viewed_runs(store, ranges_in(store, tracker.universe, material.uid))
    waiting, worked = [each for each in every if not each.status.is_settled], []
    for each in waiting:
        viewed = tracker.run(each.run.uid)
        if viewed.status.is_unread:
            viewed = tracker.read(viewed, connection)
        worked.append(viewed := tracker.accept(viewed) if accept else viewed)
        if not viewed.status.is_settled:
            break
    left = sum(each.status.is_unread for each in (*worked, *waiting[len(worked) :]))
    return Tracked(worked, tracker.receipts, left)


def last_connection(ranges: Sequence[TrackerRun]) -> str | None:
    return next((run.connection for run in reversed(ranges) if run.connection), None)


def add_runs(tracker: Tracker, runs: Callable[[Transaction], Sequence[TrackerRun]]) -> None:
    def add(transaction: Transaction, universe: Universe) -> None:
        transaction.run_batched(_ADD, [run.but(number=universe.serial).to_row() for run in runs(transaction)])

    under_lock(tracker.store, tracker.universe, add)


def _alone(tracker: Tracker, viewed: ViewedRun, accept: bool) -> Tracked:
    viewed = tracker.accept(viewed) if accept else viewed
    ranges = ranges_in(tracker.store, tracker.universe, viewed.run.source) if viewed.run.is_replay else []
    return Tracked([viewed], tracker.receipts, sum(RunStatus(run.status).is_unread for run in ranges))


def _in_its_turn(tracker: Tracker, uid: str) -> ViewedRun:
    viewed = tracker.run(uid)
    must_be_unread(viewed)
    ranges = ranges_in(tracker.store, tracker.universe, viewed.run.source) if viewed.run.is_replay else []
    first = next((each.run for each in viewed_runs(tracker.store, ranges) if not each.status.is_settled), viewed.run)
    if first.uid != uid:
        message = f"A history is replayed in order, and {quoted(first.title)} ({first.uid}) is not settled yet."
        raise refusal(ErrorCode.CONFLICT, message, "run")
    return viewed
