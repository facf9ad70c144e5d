"""What a restore does with an archive's library items. Other universes use those that are here, so none is changed."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from cypher.statements import statement
from graph.archives import tables
from graph.archives.clashes import Outcome, free_name
from graph.archives.format import LIBRARY_FOLDER
from graph.archives.reading import Archive
from graph.archives.tables import Table
from graph.library.models import unique_key
from graph.store.database import Database, Row, Transaction

_LIBRARY = statement("queries/archives/library")
# Each takes the item as its one parameter.
_SAVE = {
    tables.OMNIVERSE: statement("queries/library/save_omniverse"),
    tables.MULTIVERSES: statement("queries/library/save_multiverse"),
    tables.ARCHETYPES: statement("queries/library/save_archetype"),
    tables.GAME_SYSTEMS: statement("queries/library/save_game_system"),
    tables.PERSONAS: statement("queries/library/save_persona"),
}
_SAVE_CARD = statement("queries/library/save_card")
# Makes a persona the default, which a restore chooses only for a library that has no persona.
_PREFERRED = "preferred_at"
_UNNAMED_OMNIVERSE = {"uid": "omniverse", "name": "Omniverse"}


@dataclass(frozen=True)
class Item:
    table: Table
    archived: Row
    outcome: Outcome
    # As it will be here. For one that is skipped, the item that stands in for it.
    row: Row


def plan_items(database: Database, archive: Archive) -> list[Item]:
    stored = database.run(_LIBRARY, uids=None)
    items: list[Item] = []
    for table in tables.LIBRARY:
        here = [row["item"] for row in stored if row["shelf"] == table.name]
        archived = archive.rows(LIBRARY_FOLDER, table)
        items += _plan_cards(archived, here) if table is tables.CARDS else _plan_shelf(table, list(archived), here)
    return items


def stand_ins(items: Sequence[Item]) -> dict[str, str]:
    return {item.archived["uid"]: item.row["uid"] for item in items if item.archived["uid"] != item.row["uid"]}


def shelve(transaction: Transaction, archive: Archive, items: Sequence[Item]) -> None:
    cards = {item.row["uid"] for item in items if item.table is tables.CARDS and item.outcome is Outcome.ADD}
    for row in archive.rows(LIBRARY_FOLDER, tables.CARDS):
        if row["uid"] in cards:
            transaction.run(_SAVE_CARD, card=row)
    for item in items:
        if item.outcome is not Outcome.SKIP and (save := _SAVE.get(item.table)):
            transaction.run(save, **dict.fromkeys(save.parameters, item.row))


def _plan_cards(archived: Iterable[Row], here: Sequence[Row]) -> list[Item]:
    """A card's id follows from what it says, and its name need not be free. Only those two are kept in memory."""
    known = {row["uid"] for row in here}
    rows = ({"uid": row["uid"], "name": row["name"]} for row in archived)
    return [Item(tables.CARDS, row, Outcome.SKIP if row["uid"] in known else Outcome.ADD, row) for row in rows]


def _plan_shelf(table: Table, archived: Sequence[Row], here: Sequence[Row]) -> list[Item]:
    if table is tables.OMNIVERSE:
        # There is only one, so the archive's takes the place of one that nobody has named or described.
        rows = [row | {"uid": "omniverse"} for row in archived if row != _UNNAMED_OMNIVERSE]
        is_blank = list(here) == [_UNNAMED_OMNIVERSE]
        return [
            Item(table, row, Outcome.ADD, row) if is_blank else Item(table, row, Outcome.SKIP, here[0]) for row in rows
        ]

    by_id, by_key = {row["uid"]: row for row in here}, {row["key"]: row for row in here}
    wanted, items = {unique_key(row["name"]) for row in archived}, []
    for row in archived:
        namesake = by_key.get(unique_key(row["name"]))
        twin = namesake if namesake and _alike(namesake) == _alike(row) else None
        if same := by_id.get(row["uid"], twin):
            items.append(Item(table, row, Outcome.SKIP, same))
            continue
        name = free_name(row["name"], lambda each: unique_key(each) in {*by_key, *wanted}) if namesake else row["name"]
        added = by_key[unique_key(name)] = row | {"name": name, "key": unique_key(name)}
        if here:
            added.pop(_PREFERRED, None)
        items.append(Item(table, row, Outcome.RENAME if namesake else Outcome.ADD, added))
    return items


def _alike(row: Row) -> Row:
    return {name: value for name, value in row.items() if name not in ("uid", _PREFERRED)}
