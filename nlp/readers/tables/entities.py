"""A table with an entity in each row."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from nlp.names import name_key
from nlp.readers.tables.cells import LONGEST_LABEL, LONGEST_VALUE, BadRowError, items_in, kind_in, name_in
from nlp.readers.tables.columns import Column, kind_called, label_of
from nlp.readers.tables.rows import Cell, Row, Table
from nlp.readers.values import Alias, Cite, Kind, Placed, Ref, Thing, Tie, Valued

_TIES: dict[Column, str] = {Column.FACTION: "MEMBER_OF", Column.ALLIES: "ALLY_OF", Column.ENEMIES: "ENEMY_OF"}
_ROLES = {"pc": "PC", "player character": "PC", "npc": "NPC", "antagonist": "ANTAGONIST", "villain": "ANTAGONIST"}
_MOST_ALIASES = 100


def read_entities(table: Table) -> None:
    reader = _Entities(table)
    declared = []
    for row in table.rows:
        try:
            declared.append((row, *reader.declare(row)))
        except BadRowError as error:
            table.leave_out(row.number, error)
    # Only now, since a row may refer to one below it.
    for row, thing, used in declared:
        reader.describe(row, thing, used)


class _Entities:
    def __init__(self, table: Table) -> None:
        self.table = table
        self.by_id: dict[str, Thing] = {}
        self.by_name: defaultdict[str, list[Thing]] = defaultdict(list)
        heads = table.header.labels[table.header.columns.index(Column.NAME)]
        self.headed_kind = kind_called(heads.removesuffix(" name"))
        self.likely_kind = next(filter(None, map(kind_called, label_of(table.file.path.stem).split()[::-1])), None)

    def declare(self, row: Row) -> tuple[Thing, list[Cell]]:
        """The row's entity, and the cells that went into it."""
        name, uid = name_in(row.text(Column.NAME), "name"), row.text(Column.ID)
        if uid in self.by_id:
            raise BadRowError(f"{self.by_id[uid].name} has the same id")
        at = self.table.keep(row)
        typed = [*row.all(Column.KIND), *row.all(Column.TYPE)]
        outright = next(filter(None, (kind_called(label_of(cell.text)) for cell in typed)), self.headed_kind)
        likely = next(filter(None, (kind_in(cell.text) for cell in typed)), self.likely_kind)
        kind: Kind = outright or likely or "CHARACTER"
        fields, used = _fields(kind, typed)
        described = row.all(Column.DESCRIPTION)[:1]
        aliases = [
            Alias(alias, Cite(at, cell.line))
            for cell in row.all(Column.ALIASES)
            for alias in self._names(row, cell, items_in(cell.text))
            if name_key(alias) != name_key(name)
        ]
        if len(aliases) > _MOST_ALIASES:
            self.table.note(row.number, f"only its first {_MOST_ALIASES} aliases are kept")
        thing = Thing(
            name,
            kind,
            Cite(at, row.all(Column.NAME)[0].line),
            key=f"{self.table.file.name}#{uid}" if uid else None,
            aliases=tuple(aliases[:_MOST_ALIASES]),
            description=described[0].text if described else None,
            fields=fields,
            is_kind_a_guess=outright is None,
        )
        self.table.things.append(thing)
        if uid:
            self.by_id[uid] = thing
        for each in (name, *(alias.name for alias in thing.aliases)):
            self.by_name[name_key(each)].append(thing)
        return thing, [*used, *described]

    def describe(self, row: Row, thing: Thing, used: list[Cell]) -> None:
        at, lore, statements = thing.cite.passage, [], self.table.statements
        places = row.all(Column.PARENT)
        # Beside a location, the parent of a character is a mother or a father.
        place = next((cell for cell in places if cell.label != "parent"), places[0] if places else None)
        for cell in row.cells:
            cite = Cite(at, cell.line)
            if cell in used or cell.column in (Column.ID, Column.NAME, Column.ALIASES, Column.GM_NOTES):
                continue
            if cell is place:
                named = self._others(row, thing, cell, "LOCATION")
                statements += [Placed(thing.ref, parent, cite) for parent in named[:1]]
                statements += [Tie(thing.ref, "FOUND_IN", other, cite) for other in named[1:]]
            elif cell.column in _TIES:
                is_held = cell.column is Column.FACTION and thing.kind not in ("CHARACTER", "FACTION")
                others_kind: Kind = "FACTION" if cell.column is Column.FACTION else thing.kind
                for ref in self._others(row, thing, cell, others_kind):
                    statements.append(Tie(thing.ref, "BELONGS_TO" if is_held else _TIES[cell.column], ref, cite))
            elif cell.column in (Column.NOTES, Column.DESCRIPTION) or len(cell.text) > LONGEST_VALUE:
                lore.append(cell)
            else:
                statements.append(Valued(thing.ref, cell.label, cell.text, cite))
        self.table.add_lore(row, at, lore, thing.ref)

    def _others(self, row: Row, thing: Thing, cell: Cell, kind: Kind) -> list[Ref]:
        """Those that a cell names, by id, by name or by alias."""
        # "Orm, the Lower City" is one place, where "Ansa, Tam" are two allies.
        is_one = cell.column is Column.PARENT or name_key(cell.text) in self.by_name
        refs = []
        for name in self._names(row, cell, items_in(cell.text, ";|\n" if is_one else ";|\n,")):
            found = [self.by_id[name]] if name in self.by_id else self.by_name.get(name_key(name), [])
            others = [each for each in found[:100] if each is not thing]
            meant = {each.ref for each in [each for each in others if each.kind == kind] or others}
            if len(meant) == 1:
                refs.append(meant.pop())
            elif found or (self.by_id and name.isdigit()):
                fault = "could be several rows" if meant else "is the row itself" if found else "is no row's id"
                self.table.note(row.number, f"its {cell.label} is left out, because “{name}” {fault}")
            else:
                refs.append(self.table.mention(name, Cite(thing.cite.passage, cell.line), kind, is_a_guess=True))
        return refs

    def _names(self, row: Row, cell: Cell, items: list[str]) -> Iterator[str]:
        for item in items:
            try:
                yield name_in(item, cell.label)
            except BadRowError as error:
                self.table.note(row.number, f"a name is left out, because {error}")


def _fields(kind: Kind, typed: list[Cell]) -> tuple[dict[str, Any], list[Cell]]:
    """A location's type is a field of it. A character has no such field, so theirs stays a state."""
    fields: dict[str, Any] = {}
    used = []
    for cell in typed:
        label, own = label_of(cell.text), f"{kind.lower()}Type"
        if kind == "CHARACTER" and label in _ROLES:
            fields["role"] = _ROLES[label]
        elif kind_called(label) != kind:
            if kind == "CHARACTER" or own in fields or len(cell.text) > LONGEST_LABEL:
                continue
            fields[own] = " ".join(cell.text.lower().split())
        used.append(cell)
    return fields, used
