"""Tries changes against canon, and saves nothing."""

from collections.abc import Mapping, Sequence
from typing import Any

from graph.access.viewer import Viewer
from graph.canon.resolver import NO_SCENE
from graph.canon.view import View
from graph.contradictions.raising import raised_by
from graph.gate.docket import Docket
from graph.gate.planning import plan
from graph.gate.proposal import Author
from graph.store.database import Store
from graph.universes.universes import require_universe


def objections(
    store: Store, viewer: Viewer, view: View, groups: Sequence[Sequence[Mapping[str, Any]]]
) -> dict[int, str]:
    """By its place, why each group would be refused or would raise a contradiction, were all in one review."""
    viewer.must_keep("try changes against all of canon")
    inputs = [change for group in groups for change in group]
    universe = require_universe(store, viewer, view.universe)
    docket = Docket.new(viewer, Author.of(viewer), universe, "A trial", inputs, NO_SCENE)
    places = (at for at, group in enumerate(groups) for _ in group)
    group_of = {change.uid: at for change, at in zip(docket.changes, places, strict=True)}
    desk = docket.desk(store, view.head)
    planned = list(zip(docket.changes, plan(desk, [docket.proposal(each) for each in docket.changes]), strict=True))
    if refused := {group_of[change.uid]: each.message for change, its in planned for each in its.preview.problems}:
        return refused
    report = raised_by(desk.draft, [(change, its.preview.effects) for change, its in planned])
    return {group_of[change.uid]: each.message for each in report.findings for change in report.faults[each.uid]}
