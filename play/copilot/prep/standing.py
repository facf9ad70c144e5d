"""Where and when the story stands, and what waits for its keeper."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from graph.access.viewer import Viewer
from graph.canon.entity import Entity
from graph.canon.entity_reads import entities_by_id
from graph.canon.tree import ancestries
from graph.canon.view import View
from graph.errors import listed, quoted
from graph.gate.models import ReviewStatus
from graph.gate.review_reads import ReviewList, review_counts, review_pages
from graph.library.traits import EntityKind
from graph.paging import Page
from graph.recaps.keeping import Cited, kept_recaps, outdatings
from graph.recaps.material import party_of
from graph.stage.sittings import latest_scenes
from graph.store.database import Database
from graph.stories.models import Scene, SceneStatus, Story
from graph.stories.scene_reads import SceneList, scene_pages
from graph.tensions.gone import the_gone
from graph.what_ifs.models import WhatIfStatus
from graph.what_ifs.storing import list_what_ifs
from play.copilot.grounds import Ground, GroundKind
from play.copilot.hooks.phrasing import short
from play.copilot.prep.sheet import Item
from play.copilot.threads.values import counted

_NAMED, _TITLE = 2, 50


@dataclass(frozen=True)
class Standing:
    # The living.
    party: list[Entity]
    place: Entity | None
    last: Scene | None
    planned: Scene | None


def standing_of(database: Database, view: View, story: Story) -> Standing:
    cast = _entities(database, view, party_of(database, view, story))
    gone = the_gone(database, view, {each.uid: each for each in cast})
    played = (each for each in cast if getattr(each.record, "role", None) in (None, "PC") and each.uid not in gone)
    party = sorted(played, key=lambda each: each.name)
    last = next(iter(latest_scenes(database, view, story.uid)), None)
    ((planned, _),) = scene_pages(database, [(SceneList(view, story.uid, SceneStatus.PLANNED), Page(1))])
    if last and last.location:
        around = [last.location]
    else:
        around = [uid for its in ancestries(database, [(view, each.uid) for each in party]) for uid in its.ancestors]
    place = next((each for each in _entities(database, view, around) if each.kind == EntityKind.LOCATION), None)
    return Standing(party, place, last, next((each.scene for each in planned.items), None))


def _entities(database: Database, view: View, uids: Sequence[str]) -> list[Entity]:
    return [each for each in entities_by_id(database, [(view, uid) for uid in uids]) if each]


def standing_items(view: View, standing: Standing) -> Iterator[Item]:
    now, place, last = view.show(view.clock.time), standing.place, standing.last
    parts = [
        f"It is {now}." if now else None,
        f"Place: {place.name}." if place else None,
        f"Last scene: {quoted(last.title)}." if last else None,
    ]
    grounds = [Ground(GroundKind.ENTITY, place.uid, place.name)] if place else []
    grounds += [Ground(GroundKind.SCENE, last.uid, last.title)] if last else []
    if any(parts):
        yield Item(" ".join(filter(None, parts)), tuple(grounds))
    if party := standing.party:
        grounds = [Ground(GroundKind.ENTITY, each.uid, each.name) for each in party]
        yield Item(f"The party: {listed((each.name for each in party), 8)}.", tuple(grounds))
    if scene := standing.planned:
        text = f"Planned next: {quoted(scene.title)}. {short(scene.purpose, 120) if scene.purpose else ''}"
        yield Item(text, (Ground(GroundKind.SCENE, scene.uid, scene.title),))


def waiting_items(database: Database, viewer: Viewer, view: View, story: Story) -> Iterator[Item]:
    reviews = ReviewList(viewer, view.universe, ReviewStatus.OPEN)
    if count := review_counts(database, [reviews])[0]:
        (newest,) = review_pages(database, [(reviews, Page(_NAMED))])
        yield Item(_some(count, "open review", [each.title for each in newest.items]))
    kept = kept_recaps(database, viewer, view, story.uid)
    retcons = outdatings(database, [Cited.by(view, each) for each in kept])
    if titles := [each.title for each, its in zip(kept, retcons, strict=True) if its]:
        grounds = dict.fromkeys(Ground(GroundKind.CLAIM, each.claim, each.text) for its in retcons for each in its)
        yield Item(_some(len(titles), "outdated recap", titles), tuple(grounds)[:6])
    what_ifs = list_what_ifs(database, viewer, view.universe)
    if titles := [each.title for each in what_ifs if each.status == WhatIfStatus.OPEN]:
        yield Item(_some(len(titles), "undecided what-if", titles))


def _some(count: int, noun: str, titles: Sequence[str]) -> str:
    named = dict.fromkeys(quoted(each, _TITLE) for each in titles[:_NAMED])
    return f"{counted(count, noun)}{', such as' if count > _NAMED else ':'} {listed(named)}."
