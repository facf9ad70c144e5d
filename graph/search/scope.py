"""What a search is narrowed to."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from typing import Any

from cypher.statements import statement
from graph.canon.claim_reads import ClaimStatus
from graph.canon.entity import Entity
from graph.canon.mentions import bind
from graph.canon.view import View
from graph.errors import ErrorCode, quoted, refusal
from graph.evidence.reads import sources_by_id
from graph.search.models import SearchTarget
from graph.search.terms import index_words
from graph.store.database import Database, Row
from graph.stories.reads import require_story
from graph.stories.scene_reads import require_scene

_SCENES = statement("queries/search/scenes")

MOST_SOURCES = 500


@dataclass(frozen=True)
class SearchFilter:
    """As it was asked for, by names or ids. What is None narrows nothing."""

    statuses: tuple[str, ...] = (ClaimStatus.CURRENT,)
    entity_kinds: tuple[str, ...] | None = None
    claim_kinds: tuple[str, ...] | None = None
    about: str | None = None
    sources: tuple[str, ...] | None = None
    story: str | None = None
    scene: str | None = None
    dated_from: str | None = None
    dated_to: str | None = None

    @property
    def is_dated(self) -> bool:
        return self.dated_from is not None or self.dated_to is not None

    def targets(self, among: Collection[SearchTarget]) -> frozenset[SearchTarget]:
        """Those that can meet it: a passage has no kind, and an entity no source."""
        left = set(among)
        kinds = {SearchTarget.ENTITIES: self.entity_kinds, SearchTarget.CLAIMS: self.claim_kinds}
        if of_a_kind := {target for target, given in kinds.items() if given is not None}:
            left &= of_a_kind
        origins = {
            SearchTarget.PASSAGES: self.sources is not None,
            SearchTarget.TURNS: self.story is not None or self.scene is not None,
        }
        if with_an_origin := {target for target, given in origins.items() if given}:
            left &= {*with_an_origin, SearchTarget.CLAIMS}
        if self.is_dated or ClaimStatus.CURRENT not in self.statuses:
            left &= {SearchTarget.CLAIMS}
        return frozenset(left)


UNFILTERED = SearchFilter()


@dataclass(frozen=True)
class Scope:
    """A filter as it applies in one view."""

    view: View
    targets: frozenset[SearchTarget]
    where: SearchFilter = UNFILTERED
    about: Entity | None = None
    # The sources and scenes to look in, all of which the viewer may read.
    origins: tuple[str, ...] | None = None
    earliest: int | None = None
    before: int | None = None

    def ask(self, **question: Any) -> Row:
        """A question for a statement, with the scope in the form that the fragments read."""
        return self.view.ask(
            statuses=self.where.statuses,
            entity_kinds=self.where.entity_kinds,
            claim_kinds=self.where.claim_kinds,
            about=self.about and self.about.uid,
            spellings=self.about and [index_words(name) for name in (self.about.name, *self.about.aliases)],
            origins=self.origins,
            dated=self.where.is_dated,
            earliest=self.earliest,
            before=self.before,
            **question,
        )

    def admits(self, entity: Entity) -> bool:
        kinds = self.where.entity_kinds
        is_of_a_kind = SearchTarget.ENTITIES in self.targets and (kinds is None or entity.kind in kinds)
        return is_of_a_kind and (self.about is None or self.about.uid == entity.uid)


def scope_of(database: Database, view: View, targets: Collection[SearchTarget], where: SearchFilter) -> Scope:
    """Refuses a name or an id that the view does not have."""
    scope, reckoning = Scope(view, where.targets(targets), where), view.clock.reckoning
    if where.about is not None:
        scope = replace(scope, about=bind(database, view, [where.about], None, "where", "about")[0])
    if where.dated_from is not None:
        scope = replace(scope, earliest=reckoning.parse(where.dated_from, "where", "datedFrom").start)
    if where.dated_to is not None:
        scope = replace(scope, before=reckoning.end(reckoning.parse(where.dated_to, "where", "datedTo")))
    if (where.sources, where.story, where.scene) != (None, None, None):
        scope = replace(
            scope, origins=(*_sources(database, view, where.sources or ()), *_scenes(database, view, where))
        )
    return scope


def _sources(database: Database, view: View, uids: tuple[str, ...]) -> tuple[str, ...]:
    if len(uids) > MOST_SOURCES:
        raise refusal(ErrorCode.TOO_LARGE, f"A search takes up to {MOST_SOURCES} sources.", "where", "sources")
    for uid, source in zip(uids, sources_by_id(database, [(view, uid[:1_000]) for uid in uids]), strict=True):
        if source is None:
            raise refusal(ErrorCode.NOT_FOUND, f"No source has the id {quoted(uid)}.", "where", "sources")
    return uids


def _scenes(database: Database, view: View, where: SearchFilter) -> list[str]:
    if where.scene is not None:
        return [require_scene(database, view, where.scene, where.story).scene.uid]
    if where.story is None:
        return []
    (row,) = database.run(_SCENES, ask=view.ask(story=require_story(database, view, where.story).uid))
    return list(row["scenes"])
