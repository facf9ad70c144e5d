"""Personas: who a user plays as. Editing one changes no character."""

from collections.abc import Mapping, Sequence
from typing import Any

from cypher.statements import statement
from graph.access.viewer import Viewer
from graph.errors import ErrorCode, RefusedError, quoted, refusal
from graph.gate.rules.naming import check_name
from graph.ids import new_id
from graph.inputs import Description, Input, Title
from graph.library.models import Persona, unique_key
from graph.library.naming import name_must_be_free
from graph.paging import Page, Slice, counted_pages
from graph.store.database import Database, Store, Transaction

_FIND = statement("queries/library/find_persona")
_PAGE = statement("queries/library/persona_page")
_SAVE = statement("queries/library/save_persona")
_EDIT = statement("queries/library/edit_persona")
_USES = statement("queries/library/persona_uses")
_DELETE = statement("queries/library/delete_persona")
_PREFER = statement("queries/library/prefer_persona")
_PREFERRED = statement("queries/library/preferred_persona")


class _Edit(Input):
    name: Title = ""
    description: Description | None = None

    def values(self) -> dict[str, Any]:
        values = {name: value or None for name, value in self.given().items()}
        if self.name:
            # It will be a character's.
            check_name(self.name, "input", "name")
            values["key"] = unique_key(self.name)
        return values


class _New(_Edit):
    name: Title


def find_persona(database: Database, ref: str) -> Persona | None:
    (row,) = database.run(_FIND, uid=ref[:1_000], key=unique_key(ref[:1_000]))
    return Persona.from_row(row["persona"]) if row["persona"] else None


def require_persona(database: Database, ref: str) -> Persona:
    if (persona := find_persona(database, ref)) is None:
        raise _absent(ref)
    return persona


def read_persona(database: Database, viewer: Viewer, ref: str) -> Persona | None:
    viewer.must_keep("read personas")
    return find_persona(database, ref)


def persona_pages(database: Database, asks: Sequence[tuple[Viewer, Page]]) -> list[tuple[Slice[Persona], int]]:
    for viewer, _ in asks:
        viewer.must_keep("list personas")
    return counted_pages(database, _PAGE, [({}, page) for _, page in asks], Persona.from_row)


def library_default(database: Database) -> Persona | None:
    return next((Persona.from_row(row["persona"]) for row in database.run(_PREFERRED)), None)


def create_persona(store: Store, viewer: Viewer, raw: Mapping[str, Any]) -> Persona:
    viewer.must_keep("make a persona")
    persona = Persona(uid=new_id("per"), **_New.read(raw, "input").values())
    with name_must_be_free("A persona", persona.name, "input", "name"):
        store.write(lambda transaction: transaction.run(_SAVE, persona=persona.to_row()))
    return persona


def edit_persona(store: Store, viewer: Viewer, ref: str, raw: Mapping[str, Any]) -> Persona:
    viewer.must_keep("edit a persona")
    persona, given = require_persona(store, ref), _Edit.read(raw, "input")

    def edit(transaction: Transaction) -> Persona:
        # Its description goes into prompts, and a keeper has no say in those of another universe.
        uses = transaction.run(_USES, uid=persona.uid)
        if persona.preferred_at or any(row["universe"] != viewer.universe for row in uses):
            viewer.must_be_admin("edit the library's default persona, or one that another universe uses")
        for row in transaction.run(_EDIT, uid=persona.uid, values=given.values()):
            return Persona.from_row(row["persona"])
        raise _absent(ref)

    with name_must_be_free("A persona", given.name, "input", "name"):
        return store.write(edit)


def delete_persona(store: Store, viewer: Viewer, ref: str) -> Persona:
    """Its characters stay."""
    viewer.must_be_admin("delete a persona")
    persona = require_persona(store, ref)

    def delete(transaction: Transaction) -> None:
        if stories := sum(row["stories"] for row in transaction.run(_USES, uid=persona.uid)):
            message = f"Stories are still played as {quoted(persona.name)}: {stories:,} in all."
            raise refusal(ErrorCode.CONFLICT, message, "persona")
        transaction.run(_DELETE, uid=persona.uid)

    store.write(delete)
    return persona


def set_library_default(store: Store, viewer: Viewer, ref: str | None) -> Persona | None:
    viewer.must_be_admin("set the library's default persona")
    uid = None if ref is None else require_persona(store, ref).uid
    store.write(lambda transaction: transaction.run(_PREFER, uid=uid))
    return library_default(store)


def _absent(ref: str) -> RefusedError:
    return refusal(ErrorCode.NOT_FOUND, f"No persona is called {quoted(ref)}.", "persona")
