"""A table with a relationship in each row."""

import regex

from nlp.errors import ReadError
from nlp.names import name_key
from nlp.readers.tables.cells import LONGEST_LABEL, BadRowError, decimal_point, kind_in, name_in, number_in, shown
from nlp.readers.tables.columns import Column, label_of
from nlp.readers.tables.rows import Row, Table
from nlp.readers.values import Cite, Kind, Placed, Ref, Tie

_ALLY, _ENEMY, _MEMBER, _INSIDE = "ALLY_OF", "ENEMY_OF", "MEMBER_OF", "LOCATED_IN"
_SPELLINGS = {
    _ALLY: "ally|allies|allied|alliance|positive|pos",
    _ENEMY: "enemy|enemies|enmity|foes?|hostile|negative|neg",
    "FRIEND_OF": "friends?|friendship",
    "RIVAL_OF": "rivals?|rivalry",
    _MEMBER: "members?|membership",
    _INSIDE: "located in|in|inside|within|location",
}
_TYPES = {
    spelt: regex.compile(rf"(?:is )?(?:an? )?(?:{words})(?: of| with| to)?") for spelt, words in _SPELLINGS.items()
}
_MARKS = {"+": "ally", "-": "enemy", "−": "enemy", "–": "enemy"}
_SIGNS = {_ALLY: 1.0, "FRIEND_OF": 1.0, _ENEMY: -1.0, "NEUTRAL": 0.0}
# Gephi's "Type" column.
_DIRECTIONS = ("directed", "undirected", "mixed")
_TARGETS: dict[str, Kind] = {_MEMBER: "FACTION", _INSIDE: "LOCATION", "LIVES_IN": "LOCATION", "OWNS": "ITEM"}
_LONGEST_QUOTE = 2_000


def read_relationships(table: Table) -> None:
    ends = [cell.text for row in table.rows for cell in row.all(Column.SOURCE, Column.TARGET)]
    if ends and all(map(str.isdigit, ends)):
        raise ReadError(f"{table.file.name} has numbers as its sources and targets. Put names in their place.")
    reader = _Relationships(table)
    for row in table.rows:
        try:
            reader.read(row)
        except BadRowError as error:
            table.leave_out(row.number, error)


class _Relationships:
    def __init__(self, table: Table) -> None:
        self.table = table
        weights = [row.text(Column.WEIGHT) for row in table.rows]
        self.point = decimal_point(weights, table.header.separator)
        # Weights that are all positive say how close two are, and nothing of whether they are friends.
        self.has_signed_weights = Column.SIGN not in table.header.columns and any(map(self._is_negative, weights))

    def read(self, row: Row) -> None:
        source, target = name_in(row.text(Column.SOURCE), "source"), name_in(row.text(Column.TARGET), "target")
        if name_key(source) == name_key(target):
            raise BadRowError("its source and its target are the same")
        weight = number_in(cell, "weight", self.point) if (cell := row.text(Column.WEIGHT)) else None
        types = self._types(row, weight)
        at = self.table.keep(row)
        cite = Cite(at, self.table.passages[at].text[:_LONGEST_QUOTE])
        subject = self._end(source, row.text(Column.SOURCE_KIND), "CHARACTER", cite)
        other = self._end(target, row.text(Column.TARGET_KIND), _TARGETS.get(types[0], "CHARACTER"), cite)
        for spelt in types:
            # The type carries the sign, and the weight how strong it is.
            strength = abs(weight) if weight and spelt in (_ALLY, _ENEMY) else weight
            tie = Placed(subject, other, cite) if spelt == _INSIDE else Tie(subject, spelt, other, cite, strength)
            self.table.statements.append(tie)
        self.table.add_lore(row, at, row.all(Column.NOTES, Column.DESCRIPTION), subject, other)

    def _types(self, row: Row, weight: float | None) -> list[str]:
        given = next((cell.text for cell in row.all(Column.TYPE) if cell.text.lower() not in _DIRECTIONS), "")
        types = [_spelt(given)] if given else []
        if given and not 0 < len(types[0]) <= LONGEST_LABEL:
            raise BadRowError(f"its type, {shown(given)}, is not a few words")
        if cell := row.text(Column.SIGN):
            known = _SIGNS.get(_spelt(cell))
            sign: float | None = number_in(cell, "sign", ".") if known is None else known
        else:
            sign = weight if self.has_signed_weights and not types else None
        if sign:
            types.append(_ALLY if sign > 0 else _ENEMY)
        if _ALLY in types and _ENEMY in types:
            raise BadRowError("its type and its sign disagree")
        if not types and (self.has_signed_weights or Column.SIGN in self.table.header.columns):
            raise BadRowError("it is neither positive nor negative, and has no type")
        return list(dict.fromkeys(types)) or ["RELATED_TO"]

    def _end(self, name: str, kind_cell: str, likely: Kind, cite: Cite) -> Ref:
        kind = kind_in(kind_cell) if kind_cell else None
        return self.table.mention(name, cite, kind or likely, is_a_guess=kind is None)

    def _is_negative(self, cell: str) -> bool:
        try:
            return number_in(cell, "weight", ".") < 0
        except BadRowError:
            return False


def _spelt(cell: str) -> str:
    label = _MARKS.get(cell) or label_of(cell)
    return next((spelt for spelt, words in _TYPES.items() if words.fullmatch(label)), label.replace(" ", "_").upper())
