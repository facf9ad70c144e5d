"""Making, finding, editing and deleting universes."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from typing import Any

from cypher.statements import statement
from graph.access.viewer import Viewer
from graph.canon.view import View
from graph.errors import ErrorCode, quoted, refusal
from graph.ids import new_id
from graph.inputs import Description, Input, Label, Title
from graph.library.models import unique_key
from graph.library.multiverses import require_multiverse
from graph.library.naming import name_must_be_free
from graph.paging import Page, Slice, counted_pages
from graph.store.database import Database, Row, Store, Transaction
from graph.time import reads
from graph.universes.lock import publish, take_lock
from graph.universes.models import Universe

_FIND = statement("queries/universes/find")
_PAGE = statement("queries/universes/page")
_SAVE = statement("queries/universes/save")

# A commit still unpublished after this long was left by a process that died.
_ABANDONED = timedelta(seconds=10)


class _Edit(Input):
    name: Title = ""
    description: Description | None = None
    genre: Label | None = None
    tone: Label | None = None
    tech_level: Label | None = None
    multiverse: Title | None = None


class _New(_Edit):
    name: Title


@dataclass(frozen=True)
class UniverseList:
    viewer: Viewer
    multiverse: str | None = None
    deleted: bool = False


def find_universes(store: Store, asks: Sequence[tuple[Viewer, str]]) -> list[Universe | None]:
    """By id or name. One that is deleted, or is not the viewer's, is not found."""
    answers = store.ask(_FIND, [_reference(viewer, ref, deleted=False) for viewer, ref in asks])
    return [_settled(store, rows[0]["universe"]) if rows else None for rows in answers]


def find_presents(store: Store, asks: Sequence[tuple[Viewer, str]]) -> list[tuple[Universe, View] | None]:
    """As `find_universes`, each with the keeper's view of it now."""

    def present(row: Row) -> tuple[Universe, View]:
        universe = _settled(store, row["universe"])
        if universe.head != row["universe"]["head"]:
            return universe, reads.view_now(store, universe.uid, universe.head)
        return universe, reads.view_by(row["clocks"], universe.uid, universe.head, reads.wall_time())

    answers = store.ask(_FIND, [_reference(viewer, ref, deleted=False) for viewer, ref in asks])
    return [present(rows[0]) if rows else None for rows in answers]


def require_universe(store: Store, viewer: Viewer, ref: str) -> Universe:
    (universe,) = find_universes(store, [(viewer, ref)])
    if universe is None:
        raise refusal(ErrorCode.NOT_FOUND, f"No universe is called {quoted(ref)}.", "universe")
    return universe


def find_deleted(store: Store, viewer: Viewer, ref: str) -> Universe | None:
    """The deleted universe with an id, or the last one deleted under a name."""
    (rows,) = store.ask(_FIND, [_reference(viewer, ref, deleted=True)])
    return Universe.from_row(rows[0]["universe"]) if rows else None


def universe_name(text: str) -> str:
    """The text as a universe's name, if it can be one."""
    return _New.read({"name": text}).name


def universe_pages(store: Store, asks: Sequence[tuple[UniverseList, Page]]) -> list[tuple[Slice[Universe], int]]:
    questions = []
    for wanted, page in asks:
        if wanted.deleted:
            wanted.viewer.must_be_admin("list deleted universes")
        question = {"only": wanted.viewer.universe, "multiverse": wanted.multiverse, "deleted": wanted.deleted}
        questions.append((question, page))
    return counted_pages(store, _PAGE, questions, lambda row: _settled(store, row))


def create_universe(store: Store, viewer: Viewer, raw: Mapping[str, Any]) -> Universe:
    viewer.must_be_admin("make a universe")
    values = _values(store, viewer, _New.read(raw, "input"))
    universe = Universe(uid=new_id("uni"), created_at=datetime.now(UTC), **values)
    with name_must_be_free("A universe", universe.name, "input", "name"):
        return store.write(lambda transaction: save_universe(transaction, universe.uid, universe.to_row()))


def edit_universe(store: Store, viewer: Viewer, ref: str, raw: Mapping[str, Any]) -> Universe:
    viewer.must_keep("edit a universe")
    universe = require_universe(store, viewer, ref)
    return _update(store, universe, _values(store, viewer, _Edit.read(raw, "input")), "input", "name")


def delete_universe(store: Store, viewer: Viewer, ref: str) -> Universe:
    """Hide a universe and free its name. Nothing in it is touched."""
    viewer.must_be_admin("delete a universe")
    return _update(store, require_universe(store, viewer, ref), {"deleted_at": datetime.now(UTC), "key": None})


def undelete_universe(store: Store, viewer: Viewer, ref: str, name: str | None = None) -> Universe:
    """Bring back the universe with an id, or the last one deleted under a name."""
    viewer.must_be_admin("undelete a universe")
    universe = find_deleted(store, viewer, ref)
    if universe is None:
        raise refusal(ErrorCode.NOT_FOUND, f"No deleted universe is called {quoted(ref)}.", "universe")
    values = _values(store, viewer, _New.read({"name": universe.name if name is None else name}))
    return _update(store, universe, values | {"deleted_at": None}, "name")


def _reference(viewer: Viewer, ref: str, deleted: bool) -> Row:
    return {"uid": ref, "key": unique_key(ref[:1_000]), "only": viewer.universe, "deleted": deleted}


def _settled(store: Store, row: Row) -> Universe:
    universe = Universe.from_row(row)
    if universe.latest > universe.head and universe.latest_at and datetime.now(UTC) - universe.latest_at > _ABANDONED:
        return publish(store, universe.uid)
    return universe


def _values(database: Database, viewer: Viewer, given: _Edit) -> dict[str, Any]:
    values = {name: value or None for name, value in given.given().items()}
    if "name" in values:
        values["key"] = values["sort"] = unique_key(given.name)
    if "multiverse" in values:
        viewer.must_be_admin("move a universe between multiverses")
    if given.multiverse:
        values["multiverse"] = require_multiverse(database, given.multiverse, "input", "multiverse").uid
    return values


def _update(store: Store, universe: Universe, values: dict[str, Any], *name_path: str) -> Universe:
    # Only what was asked for is written, since a commit may be moving the head.
    edited = universe.but(**values)
    row = edited.to_row()

    def update(transaction: Transaction) -> Universe:
        take_lock(transaction, universe.uid)  # Refuses one that was erased meanwhile, which saving would bring back.
        return save_universe(transaction, universe.uid, {name: row.get(name) for name in values})

    with name_must_be_free("A universe", edited.name, *name_path):
        return store.write(update)


def save_universe(transaction: Transaction, uid: str, properties: Row) -> Universe:
    return Universe.from_row(transaction.run(_SAVE, uid=uid, properties=properties)[0]["universe"])
