"""What reading would cost. It calls no model and writes nothing."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from graph.access.viewer import Viewer
from graph.connections.connections import require_connection
from graph.connections.models import ModelConnection
from graph.store.database import Store
from graph.tracker.holding import must_be_unread
from graph.tracker.material import material_with_id, require_material
from graph.tracker.models import RunStatus, TrackerRun
from graph.tracker.orders import Order, Work
from graph.tracker.reading import Text
from graph.tracker.tracking import last_connection, ranges_for, tracker_for
from nlp.tracking.forecasts import Forecast, forecast
from nlp.tracking.windows import Room


@dataclass(frozen=True)
class Estimate:
    connection: ModelConnection
    ranges: int
    passages: int
    windows: int
    forecast: Forecast


def estimate(store: Store, viewer: Viewer, ref: str, raw: Mapping[str, Any], work: Work) -> Estimate:
    """Of a replay: all the ranges that are left, and those that it would add."""
    tracker = tracker_for(store, viewer, ref)
    order, view = Order.read(raw, "input"), tracker.view()
    material = require_material(store, view, order.source, order.scene)
    ranges = ranges_for(store, view, material, work)
    text = Text.of(store, view, material, require_connection(store, order.connection or last_connection(ranges)))
    passages = list(text.passages.values())
    if work is Work.RUN:
        return _of(text, [order.run(viewer.name, material, passages)])
    unread = [run for run in ranges if RunStatus(run.status).is_unread]
    return _of(text, unread + (order.ranges(viewer.name, material, passages, ranges) if work is Work.REPLAY else []))


def estimate_retry(store: Store, viewer: Viewer, ref: str, uid: str, connection: str | None) -> Estimate:
    tracker = tracker_for(store, viewer, ref)
    viewed, view = tracker.run(uid), tracker.view()
    must_be_unread(viewed)
    material = material_with_id(store, view, viewed.run.source)
    text = Text.of(store, view, material, require_connection(store, connection or viewed.run.connection))
    return _of(text, [viewed.run])


def _of(text: Text, runs: Sequence[TrackerRun]) -> Estimate:
    windows = [window for left, _ in text.unread(runs) for window in left]
    passages = {each.passage for window in windows for each in window.messages}
    expected = forecast(windows, Room.of(text.connection.endpoint), text.brief)
    return Estimate(text.connection, len(runs), len(passages), len(windows), expected)
