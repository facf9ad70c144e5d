"""The contradictions of a view: in all of it, or in a story, a scene or what is said of one entity."""

from collections.abc import Sequence
from dataclasses import dataclass

from graph.canon.claims import Claim, ClaimKind
from graph.canon.mentions import bind
from graph.canon.view import View
from graph.contradictions.checking import Report, check
from graph.contradictions.dossier import ANY, Dossier, Sieve
from graph.contradictions.findings import ContradictionRule, Finding, claims_in
from graph.gate.draft import Draft
from graph.store.database import Database
from graph.stories.reads import require_story
from graph.stories.scene_reads import require_scene
from graph.time.times import END_OF_TIME

_SAID = Sieve(**{kind.value: ANY for kind in ClaimKind if kind not in (ClaimKind.NAME, ClaimKind.CONTEXT)})


@dataclass(frozen=True)
class Scope:
    view: View
    story: str | None = None
    scene: str | None = None
    entity: str | None = None
    rules: tuple[ContradictionRule, ...] | None = None

    def open(self, database: Database, sieve: Sieve = _SAID) -> Dossier:
        """With the claims in scope as its focus. `sieve` is what is wanted of an entity."""
        view, dossier = self.view, Dossier(Draft(database, self.view))
        if self.scene is not None:
            scene = require_scene(database, view, self.scene, self.story).scene
            dossier.focus = dossier.played(scene.story, scene.uid)
        elif self.story is not None:
            dossier.focus = dossier.played(require_story(database, view, self.story).uid, None)
        if self.entity is not None:
            uid = bind(database, view, [self.entity], None, "entity")[0].uid
            played = dossier.about([uid], sieve)[uid] if dossier.focus is None else dossier.focus
            dossier.focus = [each for each in played if uid in each.entities]
        return dossier


def horizon(view: View) -> int:
    """The present is checked with all that is dated after it. Another time is checked as far as itself."""
    return END_OF_TIME if view.at == view.clock.instant else view.at


def report_of(database: Database, scope: Scope) -> Report:
    dossier = scope.open(database)
    found = [each for each in check(dossier, scope.rules) if each.since <= horizon(dossier.view)]
    return Report.of(dossier, found if dossier.focus is None else involving(found, dossier.focus))


def involving(findings: Sequence[Finding], claims: Sequence[Claim]) -> list[Finding]:
    uids = {each.uid for each in claims}
    return [each for each in findings if not uids.isdisjoint((*(its.uid for its in each.claims), *each.echoes))]


def report_on(database: Database, view: View, uid: str) -> Report:
    """Of the one finding with an id, or of none."""
    dossier = Dossier(Draft(database, view))
    dossier.focus = list(dossier.claims(claims_in(uid)).values())
    return Report.of(dossier, [each for each in check(dossier) if each.uid == uid and each.since <= horizon(view)])
