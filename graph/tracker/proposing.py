"""From the windows of a run to its staged reviews."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from graph.access.viewer import Viewer
from graph.canon.arrangements import arrangements
from graph.canon.audience import EVERYONE, NOBODY, Audience
from graph.canon.mentions import Mention, near_spellings
from graph.canon.records import Authority
from graph.canon.view import View
from graph.canon.vocabulary import state_key
from graph.errors import quoted
from graph.gate.docket import Docket
from graph.gate.proposal import Author
from graph.gate.staging import stage_review
from graph.inputs import MOST_CHANGES
from graph.state.records import ValueDeclaration
from graph.store.database import Database, Store
from graph.tracker.briefing import Readership
from graph.tracker.changes import Binding, as_change
from graph.tracker.material import Material
from graph.tracker.models import TrackerRun, TrackerWindow
from graph.tracker.rejections import without_rejected
from nlp.names import fold, matches_in_prose
from nlp.tracking.newcomers import joined, parts_of_others
from nlp.tracking.reading import in_order
from nlp.tracking.values import Finding, Shape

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
    """Unsaved, and none if there is nothing new. Each window's `dropped` gains what is left out here."""
    standing = {each.uid: each.text for each in material.passages(store, view)}
    (declared,) = arrangements(store, [(view, ValueDeclaration.KIND)])
    found = list(_found(material, windows, standing, {each.uid for each in declared}))
    found = _with_doubts(store, view, _joined(_bound(store, view, found)))
    inputs = (as_change(each.finding, each.audience, each.rationale) for each in found)
    changes = without_rejected(store, run, inputs)
    parts = [changes[start : start + MOST_CHANGES] for start in range(0, len(changes), MOST_CHANGES)]
    origin: dict[str, Any] = {"author": Author(viewer.name, Authority.SOURCE)}
    origin["source"] = None if material.is_scene else material.uid
    dockets = []
    for number, part in enumerate(parts, 1):
        title = f"Track {run.title}" + f" (part {number} of {len(parts)})" * (len(parts) > 1)
        dockets.append(_only_news(stage_review(store, viewer, run.universe, title, part, **origin)))
    return [docket for docket in dockets if docket.changes]


def _found(
    material: Material, windows: Sequence[TrackerWindow], standing: Mapping[str, str], declared: Collection[str]
) -> Iterator[_Found]:
    for window in windows:
        audience = _in_both(material.audience, Audience.of(window.known_to) if window.secret else EVERYONE)
        for row in window.findings or ():
            typed = {"shape": Shape(row["shape"]), "place": tuple(row["place"]), "about": tuple(row["about"])}
            finding = Finding(**row | typed)
            if finding.quote not in standing.get(finding.passage, ""):
                window.dropped.append(f"{quoted(finding.quote)} has since been edited out of the text.")
            elif finding.shape is Shape.STATE and ValueDeclaration.id_of(fold(state_key(finding.label))) in declared:
                window.dropped.append(f"{quoted(finding.label)} is a meter, clock or track, for its owners to write.")
            else:
                yield _Found(finding, audience, f"Read by the model {window.model}.")


def _in_both(one: Audience, other: Audience) -> Audience:
    if one.secret and other.secret:
        return Audience.of(one.characters & other.characters)
    return one if one.secret else other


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


def _only_news(docket: Docket) -> Docket:
    kept = [change for change in docket.changes if change.preview["effect_count"] or change.preview.get("problems")]
    for position, change in enumerate(kept):
        change.position = position
    return Docket(docket.review, kept, {change.uid: change for change in kept})
