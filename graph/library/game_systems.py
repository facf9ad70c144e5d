"""Game systems in the library. Their rules are text here: `play` reads and checks them."""

from collections.abc import Sequence

from cypher.statements import statement
from graph.access.viewer import Viewer
from graph.canon.view import View
from graph.errors import ErrorCode, ForbiddenError, quoted, refusal
from graph.ids import new_id
from graph.library.models import GameSystem, unique_key
from graph.library.naming import name_must_be_free
from graph.paging import Page, Slice, counted_pages
from graph.store.database import Database, Store, Transaction

_FIND = statement("queries/library/find_game_system")
_PAGE = statement("queries/library/game_system_page")
_SAVE = statement("queries/library/save_game_system")
_DELETE = statement("queries/library/delete_game_system")
_USES = statement("queries/library/game_system_uses")
_KNOWN = statement("queries/library/game_systems_known")


def find_game_systems(database: Database, refs: Sequence[str]) -> list[GameSystem | None]:
    answers = database.ask(_FIND, [{"uid": ref[:1_000], "key": unique_key(ref[:1_000])} for ref in refs])
    return [GameSystem.from_row(rows[0]["system"]) if rows else None for rows in answers]


def systems_known(database: Database, view: View) -> tuple[str, ...]:
    """What the stories that a view knows are played by."""
    return tuple(sorted(row["system"] for row in database.run(_KNOWN, ask=view.ask())))


def game_system_pages(
    database: Database, asks: Sequence[tuple[tuple[str, ...] | None, Page]]
) -> list[tuple[Slice[GameSystem], int]]:
    """Of those with some ids, or of all."""
    questions = [({"only": None if only is None else list(only)}, page) for only, page in asks]
    return counted_pages(database, _PAGE, questions, GameSystem.from_row)


def save_game_system(store: Store, viewer: Viewer, uid: str | None, name: str, definition: str) -> GameSystem:
    """With no id, a new one."""
    viewer.must_keep("write a game system")
    system = GameSystem(uid=uid or new_id("sys"), name=name, key=unique_key(name), definition=definition)

    def save(transaction: Transaction) -> None:
        uses = transaction.run(_USES, uid=uid) if uid and not viewer.is_admin else []
        if any(row["universe"] != viewer.universe for row in uses):
            raise ForbiddenError("Only an admin may edit a game system that another universe uses. Copy it instead.")
        transaction.run(_SAVE, game_system=system.to_row())

    with name_must_be_free("A game system", name, "name"):
        store.write(save)
    return system


def delete_game_system(store: Store, viewer: Viewer, uid: str, name: str) -> None:
    viewer.must_keep("delete a game system")

    def delete(transaction: Transaction) -> None:
        transaction.run(_DELETE, uid=uid)
        if stories := sum(row["stories"] for row in transaction.run(_USES, uid=uid)):
            message = f"Stories are still played by {quoted(name)}: {stories:,} in all."
            raise refusal(ErrorCode.CONFLICT, message, "system")

    store.write(delete)
