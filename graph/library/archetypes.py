"""Archetypes: patterns that entities derive from. Editing one changes no entity."""

from collections.abc import Mapping, Sequence
from typing import Any

from cypher.statements import statement
from graph.access.viewer import Viewer
from graph.errors import ErrorCode, quoted, refusal
from graph.ids import new_id
from graph.inputs import Description, Input, Title
from graph.library.models import Archetype, unique_key
from graph.library.naming import name_must_be_free
from graph.library.traits import EntityKind, Fields, traits_given
from graph.paging import Page, Slice, counted_pages
from graph.store.database import Database, Store, Transaction

_FIND = statement("queries/library/find_archetype")
_PAGE = statement("queries/library/archetype_page")
_SAVE = statement("queries/library/save_archetype")
_DELETE = statement("queries/library/delete_archetype")


class _Edit(Input):
    name: Title = ""
    description: Description | None = None
    fields: Fields | None = None

    def values(self, kind: str) -> dict[str, Any]:
        given = {name: value or None for name, value in self.given().items() if name != "fields"}
        return given | dict(traits_given(kind, self.fields, "input"))


class _New(_Edit):
    name: Title
    kind: EntityKind


def find_archetypes(database: Database, refs: Sequence[str]) -> list[Archetype | None]:
    answers = database.ask(_FIND, [{"uid": ref, "key": unique_key(ref[:1_000])} for ref in refs])
    return [Archetype.from_row(rows[0]["archetype"]) if rows else None for rows in answers]


def require_archetype(database: Database, ref: str) -> Archetype:
    (archetype,) = find_archetypes(database, [ref])
    if archetype is None:
        raise refusal(ErrorCode.NOT_FOUND, f"No archetype is called {quoted(ref)}.", "archetype")
    return archetype


def archetype_pages(
    database: Database, asks: Sequence[tuple[Viewer, str | None, Page]]
) -> list[tuple[Slice[Archetype], int]]:
    for viewer, _, _ in asks:
        viewer.must_keep("list archetypes")
    return counted_pages(database, _PAGE, [({"kind": kind}, page) for _, kind, page in asks], Archetype.from_row)


def create_archetype(store: Store, viewer: Viewer, raw: Mapping[str, Any]) -> Archetype:
    viewer.must_be_admin("make an archetype")
    given = _New.read(raw, "input")
    return _save(store, Archetype(uid=new_id("arc"), **given.values(given.kind)))


def edit_archetype(store: Store, viewer: Viewer, ref: str, raw: Mapping[str, Any]) -> Archetype:
    viewer.must_be_admin("edit an archetype")
    archetype = require_archetype(store, ref)
    return _save(store, archetype.but(**_Edit.read(raw, "input").values(archetype.kind)))


def delete_archetype(store: Store, viewer: Viewer, ref: str) -> Archetype:
    viewer.must_be_admin("delete an archetype")
    archetype = require_archetype(store, ref)

    def delete(transaction: Transaction) -> None:
        for row in transaction.run(_DELETE, uid=archetype.uid):
            if row["instances"]:
                message = f"Entities still derive from {quoted(archetype.name)}: {row['instances']:,} in all."
                raise refusal(ErrorCode.CONFLICT, message, "archetype")

    store.write(delete)
    return archetype


def _save(store: Store, archetype: Archetype) -> Archetype:
    archetype.key = unique_key(archetype.name)
    with name_must_be_free("An archetype", archetype.name, "input", "name"):
        store.write(lambda transaction: transaction.run(_SAVE, archetype=archetype.to_row()))
    return archetype
