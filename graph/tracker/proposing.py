"""From the windows of a run to its staged reviews."""

import json
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from cypher.statements import statement
from graph.access.viewer import Viewer
from graph.canon.audience import EVERYONE, NOBODY, Audience
from graph.canon.mentions import Mention, near_spellings
from graph.canon.records import Authority
from graph.canon.view import View
from graph.gate.docket import Docket
from graph.gate.models import Change
from graph.gate.proposal import Author
from graph.gate.staging import stage_review
from graph.inputs import MOST_CHANGES
from graph.store.database import Database, Store
from graph.tracker.briefing import Readership
from graph.tracker.changes import Binding, ChangeInput, as_change
from graph.tracker.material import Material
from graph.tracker.models import TrackerRun, TrackerWindow
from graph.tracker.runs import runs_of
from nlp.names import matches_in_prose
from nlp.tracking.newcomers import joined, parts_of_others
from nlp.tracking.reading import in_order
from nlp.tracking.values import Finding, Shape

_REJECTED = statement("queries/tracker/rejected")

# Under what automatic acceptance takes.
_DOUBTFUL = 0.4
# It names no entity, because whoever may read a claim may read its rationale.
_DOUBT = " The name is like another, and the text does not say whether they are one."


@dataclass(frozen=True)
class _Found:
    finding: Finding
    audience: Audience
    rationale: str

    def doubted(self) -> "_Found":
        unsure = replace(self.finding, confidence=min(self.finding.confidence, _DOUBTFUL))
        return replace(self, finding=unsure, rationale=self.rationale + _DOUBT)


def stage_findings(
    store: Store, viewer: Viewer, view: View, run: TrackerRun, material: Material, windows: Sequence[TrackerWindow]
) -> list[Docket]:
    """Unsaved, and none if there is nothing new."""
    standing = {each.uid: each.text for each in material.passages(store, view)}
    # A turn may have been edited, or a passage withdrawn, since its window was read.
    found = [each for each in _found(material, windows) if each.finding.quote in standing.get(each.finding.passage, "")]
    found = _with_doubts(store, view, _joined(_bound(store, view, found)))
    rejected = _rejected(store, run)
    inputs = (as_change(each.finding, each.audience, each.rationale) for each in found)
    changes = [each for each in inputs if _gist(each) not in rejected]
    parts = [changes[start : start + MOST_CHANGES] for start in range(0, len(changes), MOST_CHANGES)]
    origin: dict[str, Any] = {"author": Author(viewer.name, Authority.SOURCE)}
    origin["source"] = None if material.is_scene else material.uid
    dockets = []
    for number, part in enumerate(parts, 1):
        title = f"Track {run.title}" + f" (part {number} of {len(parts)})" * (len(parts) > 1)
        docket = stage_review(store, viewer, run.universe, title, part, **origin)
        if declared := {change.position for change in docket.changes if change.preview.get("receipt")}:
            # A meter, clock or track is for its owners to write, and is as public as it was declared.
            rest = [each for at, each in enumerate(part) if at not in declared]
            if not rest:
                continue
            docket = stage_review(store, viewer, run.universe, title, rest, **origin)
        dockets.append(_only_news(docket))
    return [docket for docket in dockets if docket.changes]


def _found(material: Material, windows: Sequence[TrackerWindow]) -> Iterator[_Found]:
    for window in windows:
        then, now = Audience.of(window.known_to) if window.secret else EVERYONE, material.audience
        audience = (
            now if then.covers(now) else then if now.covers(then) else Audience.of(now.characters & then.characters)
        )
        for row in window.findings or ():
            typed = {"shape": Shape(row["shape"]), "place": tuple(row["place"]), "about": tuple(row["about"])}
            yield _Found(Finding(**row | typed), audience, f"Read by the model {window.model}.")


def _bound(database: Database, view: View, found: Sequence[_Found]) -> list[_Found]:
    kept = []
    for audience in {each.audience for each in found}:
        alike = [each for each in found if each.audience == audience]
        binding = Binding(database, view, Readership.of(view, audience), [each.finding for each in alike])
        for each in alike:
            if bound := binding.bound(each.finding):
                # The gate would bind it by the secret name, and so tell the readers whose name that is.
                is_telling = binding.meets_a_secret(bound)
                if is_telling and bound.shape is not Shape.ENTITY:
                    each = replace(each, audience=NOBODY)
                each = replace(each, finding=bound)
                kept.append(each.doubted() if is_telling else each)
    return sorted(kept, key=lambda each: in_order(each.finding))


def _joined(found: Sequence[_Found]) -> list[_Found]:
    pairs = zip(found, joined([each.finding for each in found]), strict=True)
    return [replace(each, finding=finding) for each, finding in pairs if finding]


def _with_doubts(database: Database, view: View, found: Sequence[_Found]) -> list[_Found]:
    """A new entity waits for a person if its name is a part of another's, or the other way round."""
    new = [each.finding for each in found if each.finding.shape is Shape.ENTITY]
    doubtful = parts_of_others(new)
    for each, near in zip(new, near_spellings(database, [Mention(view, each.about[0]) for each in new]), strict=True):
        name, others = each.about[0], (entity.name for entity in near if entity.kind == each.label)
        if any(matches_in_prose(name, other) or matches_in_prose(other, name) for other in others):
            doubtful.add(name)

    def is_new_doubt(each: _Found) -> bool:
        is_entity = each.finding.shape is Shape.ENTITY
        return is_entity and each.finding.about[0] in doubtful and _DOUBT not in each.rationale

    return [each.doubted() if is_new_doubt(each) else each for each in found]


def _rejected(database: Database, run: TrackerRun) -> set[str]:
    reviews = [uid for each in runs_of(database, run.universe, run.source) for uid in each.reviews]
    rows = database.run(_REJECTED, reviews=reviews) if reviews else []
    changes = (Change.from_row(row["change"]) for row in rows)
    return {_gist(each) for change in changes for each in (change.input, _pinned(change))}


def _pinned(change: Change) -> ChangeInput:
    """As it would be proposed today, when the entities that were new then have ids."""
    ((name, body),) = change.input.items()
    pins = {} if name == "createEntity" else change.pins or {}
    ids = {field: pins[field] for field in body if field in pins}
    if "involves" in body:
        ids["involves"] = [pins.get(f"involves.{at}", each) for at, each in enumerate(body["involves"] or ())]
    return {name: body | ids}


def _gist(change: Mapping[str, Any]) -> str:
    """What it says, and of which passage: the same state may well be true later in a history."""
    ((name, body),) = change.items()
    cited = [] if name == "createEntity" else (body.get("details") or {}).get("evidence") or []
    said = {field: value for field, value in body.items() if field != "details"}
    return json.dumps([name, said, [each.get("id") for each in cited]], sort_keys=True).casefold()


def _only_news(docket: Docket) -> Docket:
    kept = [change for change in docket.changes if change.preview["effect_count"] or change.preview.get("problems")]
    for position, change in enumerate(kept):
        change.position = position
    return Docket(docket.review, kept, {change.uid: change for change in kept})
