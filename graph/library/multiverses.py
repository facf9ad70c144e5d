"""The omniverse and its multiverses, which group universes."""

from collections.abc import Mapping, Sequence
from typing import Any

from cypher.statements import statement
from graph.access.viewer import Viewer
from graph.errors import ErrorCode, listed, quoted, refusal
from graph.ids import new_id
from graph.inputs import Description, Input, Label, Title
from graph.library.models import Multiverse, Omniverse, unique_key
from graph.library.naming import name_must_be_free
from graph.paging import Page, Slice, counted_pages
from graph.store.database import Database, Store, Transaction

_OMNIVERSE = statement("queries/library/omniverse")
_SAVE_OMNIVERSE = statement("queries/library/save_omniverse")
_FIND = statement("queries/library/find_multiverse")
_PAGE = statement("queries/library/multiverse_page")
_SAVE = statement("queries/library/save_multiverse")
_DELETE = statement("queries/library/delete_multiverse")


class _OmniverseEdit(Input):
    name: Title = ""
    description: Description | None = None


class _Edit(_OmniverseEdit):
    system: Label | None = None


class _New(_Edit):
    name: Title


def read_omniverse(database: Database, viewer: Viewer) -> Omniverse:
    viewer.must_be_admin("see the omniverse")
    return Omniverse.from_row(database.run(_OMNIVERSE)[0]["omniverse"])


def edit_omniverse(store: Store, viewer: Viewer, raw: Mapping[str, Any]) -> Omniverse:
    viewer.must_be_admin("edit the omniverse")
    omniverse = read_omniverse(store, viewer).but(**_OmniverseEdit.read(raw, "input").given())
    store.write(lambda transaction: transaction.run(_SAVE_OMNIVERSE, omniverse=omniverse.to_row()))
    return omniverse


def find_multiverses(database: Database, refs: Sequence[str]) -> list[Multiverse | None]:
    answers = database.ask(_FIND, [{"uid": ref, "key": unique_key(ref[:1_000])} for ref in refs])
    return [Multiverse.from_row(rows[0]["multiverse"]) if rows else None for rows in answers]


def require_multiverse(database: Database, ref: str, *path: str) -> Multiverse:
    (multiverse,) = find_multiverses(database, [ref])
    if multiverse is None:
        raise refusal(ErrorCode.NOT_FOUND, f"No multiverse is called {quoted(ref)}.", *path)
    return multiverse


def multiverse_pages(database: Database, asks: Sequence[tuple[Viewer, Page]]) -> list[tuple[Slice[Multiverse], int]]:
    for viewer, _ in asks:
        viewer.must_be_admin("list multiverses")
    return counted_pages(database, _PAGE, [({}, page) for _, page in asks], Multiverse.from_row)


def create_multiverse(store: Store, viewer: Viewer, raw: Mapping[str, Any]) -> Multiverse:
    viewer.must_be_admin("make a multiverse")
    return _save(store, Multiverse(uid=new_id("mul"), **_New.read(raw, "input").given()))


def edit_multiverse(store: Store, viewer: Viewer, ref: str, raw: Mapping[str, Any]) -> Multiverse:
    viewer.must_be_admin("edit a multiverse")
    return _save(store, require_multiverse(store, ref, "multiverse").but(**_Edit.read(raw, "input").given()))


def delete_multiverse(store: Store, viewer: Viewer, ref: str) -> Multiverse:
    viewer.must_be_admin("delete a multiverse")
    multiverse = require_multiverse(store, ref, "multiverse")

    def delete(transaction: Transaction) -> None:
        for row in transaction.run(_DELETE, uid=multiverse.uid):
            if row["universes"]:
                message = f"{quoted(multiverse.name)} still holds {listed(row['universes'])}."
                raise refusal(ErrorCode.CONFLICT, message, "multiverse")

    store.write(delete)
    return multiverse


def _save(store: Store, multiverse: Multiverse) -> Multiverse:
    multiverse.key = unique_key(multiverse.name)
    with name_must_be_free("A multiverse", multiverse.name, "input", "name"):
        store.write(lambda transaction: transaction.run(_SAVE, multiverse=multiverse.to_row()))
    return multiverse
