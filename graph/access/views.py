"""The view that a viewer is given. Every read of canon or evidence starts here."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from graph.access.viewer import Viewer
from graph.canon.entity_reads import entities_by_id
from graph.canon.mentions import Mention, bind, resolutions
from graph.canon.view import View
from graph.errors import ErrorCode, ForbiddenError, refusal
from graph.library.traits import EntityKind
from graph.store.database import Database, Store
from graph.time.reads import view_now, views_at
from graph.universes.models import Universe
from graph.universes.universes import find_presents, require_universe


@dataclass(frozen=True)
class Standpoint:
    """What a viewer asks for. With nothing set, all that they may see today."""

    as_of: int | None = None
    known_to: str | None = None
    public_only: bool = False
    at: str | None = None


TODAY = Standpoint()


def check_commit(universe: Universe, number: int, field: str, lowest: int = 0) -> None:
    if not lowest <= number <= universe.head:
        message = f"There is no commit {number}; the newest is {universe.head}."
        raise refusal(ErrorCode.NOT_FOUND, message, field)


def open_view(
    database: Database, viewer: Viewer, universe: Universe, standpoint: Standpoint = TODAY, now: View | None = None
) -> View:
    """`now` is the keeper's view of the present, if it has been read already."""
    head = universe.head if standpoint.as_of is None else standpoint.as_of
    check_commit(universe, head, "asOf")
    if standpoint.public_only and standpoint.known_to is not None:
        raise refusal(ErrorCode.INVALID, "Give knownTo or publicOnly, not both.", "publicOnly")
    whole = _at(database, viewer, universe, standpoint, now)
    if standpoint.public_only:
        return replace(whole, sees_all=False)
    if standpoint.known_to is not None:
        return _known_to(database, whole, [_character(database, viewer, universe, head, standpoint.known_to)])
    return whole if viewer.sees_all else _known_to(database, whole, list(viewer.characters))


def _at(database: Database, viewer: Viewer, universe: Universe, standpoint: Standpoint, now: View | None) -> View:
    # A running clock stands still at a commit that is asked for, so that its answers never change.
    if standpoint.as_of is None:
        view = now or view_now(database, universe.uid, universe.head)
    else:
        (view,) = views_at(database, [(universe.uid, standpoint.as_of)])
    if standpoint.at is None:
        return view
    reckoning = view.clock.reckoning
    at = reckoning.end(reckoning.parse(standpoint.at, "at")) - 1
    # Or a player could ask for next year, and be told what they are going to learn.
    return replace(view, at=at, heard=at if viewer.sees_all else min(at, view.heard))


def present_views(store: Store, asks: Sequence[tuple[Viewer, str]]) -> list[View]:
    """Each viewer's view of a universe as it is now."""
    return [
        open_view(store, viewer, found[0], now=found[1])
        if found
        else open_view(store, viewer, require_universe(store, viewer, ref))
        for (viewer, ref), found in zip(asks, find_presents(store, asks), strict=True)
    ]


def _known_to(database: Database, whole: View, characters: list[str]) -> View:
    # A character who was merged goes on as the survivor, to whom their secrets were moved.
    now = entities_by_id(database, [(whole, uid) for uid in characters])
    return replace(whole, sees_all=False, knowers=tuple(sorted({each.uid for each in now if each})))


def _character(database: Database, viewer: Viewer, universe: Universe, head: int, mention: str) -> str:
    """The character meant: by the names of that commit, or failing that by today's."""
    views = [open_view(database, viewer, universe, Standpoint(at)) for at in dict.fromkeys((head, universe.head))]
    meant = resolutions(database, [Mention(view, mention, EntityKind.CHARACTER) for view in views])
    for view, resolution in zip(views, meant, strict=True):
        if resolution.entity and (view.sees_all or resolution.entity.uid in view.knowers):
            return resolution.entity.uid
    if viewer.sees_all:
        return bind(database, views[-1], [mention], EntityKind.CHARACTER, "knownTo")[0].uid
    if mention in viewer.characters:
        return mention
    raise ForbiddenError("knownTo must be one of this token's characters.")
