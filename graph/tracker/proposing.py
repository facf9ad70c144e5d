"""From the windows of a run to its staged reviews."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from graph.access.viewer import Viewer
from graph.canon.audience import EVERYONE, NOBODY, Audience
from graph.canon.mentions import Mention, near_spellings
from graph.canon.records import Authority
from graph.canon.view import View
from graph.errors import quoted
from graph.evidence.models import Passage
from graph.gate.docket import Docket
from graph.gate.proposal import Author
from graph.gate.staging import stage_review
from graph.store.database import Database, Store, Transaction
from graph.stories.models import Turn
from graph.tracker.briefing import Readership
from graph.tracker.changes import Binding, ChangeInput, as_change, declared_keys, is_declared
from graph.tracker.material import Material
from graph.tracker.models import TrackerRun, TrackerWindow
from graph.tracker.prose import as_prose_may_say
from graph.tracker.rejections import without_rejected
from graph.universes.lock import take_lock
from nlp.names import matches_in_prose
from nlp.tracking.newcomers import joined, parts_of_others
from nlp.tracking.reading import in_order
from nlp.tracking.values import Finding, Shape

# Under what automatic acceptance takes.
DOUBTFUL = 0.4
# It names no entity, because whoever may read a claim may read its rationale.
_DOUBT = " The name is like another, and the text does not say whether they are one."


@dataclass(frozen=True)
class Found:
    finding: Finding
    audience: Audience
    rationale: str

    def doubted(self) -> "Found":
        unsure = replace(self.finding, confidence=min(self.finding.confidence, DOUBTFUL))
        return replace(self, finding=unsure, rationale=self.rationale + _DOUBT)


@dataclass(frozen=True)
class Frame:
    """What a sealed range puts around the findings in its review."""

    title: str
    # By their lasting keys.
    leading: Mapping[str, ChangeInput]
    trailing: Sequence[ChangeInput]
    # Called with the reviews' ids, in the transaction that saves them.
    on_saving: Callable[[Transaction, list[str]], None]


def stage_findings(
    store: Store,
    viewer: Viewer,
    view: View,
    run: TrackerRun,
    material: Material,
    windows: Sequence[TrackerWindow],
    frame: Frame | None = None,
) -> list[Docket]:
    """Unsaved, and none if there is nothing new. Each window's `dropped` gains what is left out here."""
    standing = {each.uid: each for each in material.passages(store, view)}
    found = list(_found(material, windows, standing, declared_keys(store, view)))
    read = [standing[uid] for uid in run.passages if uid in standing]
    inputs = changes_for(store, view, material, read, found, windows[-1].dropped if windows else [])
    changes = without_rejected(store, run, inputs)
    return stage_changes(store, viewer, view, material, frame.title if frame else f"Track {run.title}", changes, frame)


def changes_for(
    database: Database,
    view: View,
    material: Material,
    read: Sequence[Passage],
    found: Sequence[Found],
    dropped: list[str],
) -> list[ChangeInput]:
    """From what was found in the passages that were `read`. `dropped` gains why any of it is left out."""
    found = _joined(_bound(database, view, found))
    if material.is_scene:
        turns = [each for each in read if isinstance(each, Turn)]
        allowed = as_prose_may_say(database, view, material, turns, [each.finding for each in found])
        dropped += [each for each in allowed if isinstance(each, str)]
        found = [
            replace(each, finding=its) for each, its in zip(found, allowed, strict=True) if isinstance(its, Finding)
        ]
    return [as_change(each.finding, each.audience, each.rationale) for each in _with_doubts(database, view, found)]


def stage_changes(
    store: Store,
    viewer: Viewer,
    view: View,
    material: Material,
    title: str,
    found: Sequence[ChangeInput],
    frame: Frame | None,
) -> list[Docket]:
    keys, changes = (
        list(frame.leading if frame else ()),
        [*frame.leading.values(), *found, *frame.trailing] if frame else found,
    )
    origin: dict[str, Any] = {"author": Author(viewer.name, Authority.SOURCE)}
    origin["source"] = None if material.is_scene else material.uid
    most = store.settings.max_review_changes
    starts, dockets = range(0, len(changes), most), []
    for number, start in enumerate(starts, 1):
        numbered = title + f" (part {number} of {len(starts)})" * (len(starts) > 1)
        docket = stage_review(store, viewer, view.universe, numbered, changes[start : start + most], **origin)
        for change, key in zip(docket.changes, keys[start:], strict=False):
            change.finding = key
        dockets.append(_only_news(docket))
    return [docket for docket in dockets if docket.changes]


def save_dockets(transaction: Transaction, dockets: Sequence[Docket], frame: Frame | None) -> None:
    for docket in dockets:
        # Each time the lock is taken gives one review its number.
        docket.save(transaction, take_lock(transaction, docket.review.universe))
    if frame:
        frame.on_saving(transaction, [docket.review.uid for docket in dockets])


def _found(
    material: Material, windows: Sequence[TrackerWindow], standing: Mapping[str, Passage], declared: Collection[str]
) -> Iterator[Found]:
    for window in windows:
        audience = _in_both(material.audience, Audience.of(window.known_to) if window.secret else EVERYONE)
        for row in window.findings or ():
            typed = {"shape": Shape(row["shape"]), "place": tuple(row["place"]), "about": tuple(row["about"])}
            finding = Finding(**row | typed)
            if finding.passage not in standing or finding.quote not in standing[finding.passage].text:
                window.dropped.append(f"{quoted(finding.quote)} has since been edited out of the text.")
            elif finding.shape is Shape.STATE and is_declared(finding.label, declared):
                window.dropped.append(f"{quoted(finding.label)} is a meter, clock or track, for its owners to write.")
            else:
                yield Found(finding, audience, f"Read by the model {window.model}.")


def _in_both(one: Audience, other: Audience) -> Audience:
    if one.secret and other.secret:
        return Audience.of(one.characters & other.characters)
    return one if one.secret else other


def _bound(database: Database, view: View, found: Sequence[Found]) -> list[Found]:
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


def _joined(found: Sequence[Found]) -> list[Found]:
    pairs = zip(found, joined([each.finding for each in found]), strict=True)
    return [replace(each, finding=finding) for each, finding in pairs if finding]


def _with_doubts(database: Database, view: View, found: Sequence[Found]) -> list[Found]:
    """A new entity waits for a person if its name is a part of another's, or the other way round."""
    new = [each.finding for each in found if each.finding.shape is Shape.ENTITY]
    doubtful = parts_of_others(new)
    for each, near in zip(new, near_spellings(database, [Mention(view, each.about[0]) for each in new]), strict=True):
        name, others = each.about[0], (entity.name for entity in near if entity.kind == each.label)
        if any(matches_in_prose(name, other) or matches_in_prose(other, name) for other in others):
            doubtful.add(name)

    def is_new_doubt(each: Found) -> bool:
        is_entity = each.finding.shape is Shape.ENTITY
        return is_entity and each.finding.about[0] in doubtful and _DOUBT not in each.rationale

    return [each.doubted() if is_new_doubt(each) else each for each in found]


def _only_news(docket: Docket) -> Docket:
    """A ruling stays even so, since an earlier review that is still open may be about to change what it repeats."""
    kept = [
        each for each in docket.changes if each.preview["effect_count"] or each.preview.get("problems") or each.finding
    ]
    for position, change in enumerate(kept):
        change.position = position
    return Docket(docket.review, kept, {change.uid: change for change in kept})
