"""A table's rows as passages, with what is for the GM alone set apart."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import regex

from nlp.errors import ReadError
from nlp.names import name_key
from nlp.readers.files import File
from nlp.readers.passages import Passage
from nlp.readers.tables.cells import LONGEST_LABEL, LONGEST_TEXT, BadRowError, flag, is_blank, secrecy, shown
from nlp.readers.tables.columns import Column, label_of
from nlp.readers.tables.sheets import Header, records
from nlp.readers.values import Cite, Document, Kind, Lore, Ref, Statement, Thing

_FLAGS = (Column.SECRET, Column.PUBLIC, Column.VISIBILITY)
_UNLABELLED = regex.compile(r"(?:.* )?(?:notes?|secrets?|comments?|remarks?|info|description|only)")
_TOTAL = regex.compile(r"(?:grand |sub ?)?totals?|sum")
_MOST_NOTICES = 100


class Cell(NamedTuple):
    column: Column
    label: str
    text: str

    @property
    def line(self) -> str:
        return f"{self.label}: {self.text}"


@dataclass
class Row:
    number: int
    cells: list[Cell] = field(default_factory=list)
    secret: bool = False

    def all(self, *columns: Column) -> list[Cell]:
        return [cell for cell in self.cells if cell.column in columns]

    def text(self, column: Column) -> str:
        return next((cell.text for cell in self.cells if cell.column is column), "")


class Table:
    """The rows of a file, and the document that is being made of them."""

    def __init__(self, file: File, header: Header) -> None:
        self.file, self.header = file, header
        self.passages: list[Passage] = []
        self.things: list[Thing] = []
        self.statements: list[Statement] = []
        self._notices: list[tuple[int, str]] = []
        self._named: dict[tuple[str, Kind | None], Thing] = {}
        self._guards_secrets = any(each in (*_FLAGS, Column.GM_NOTES) for each in header.columns)
        self.rows = list(self._rows())

    def note(self, number: int, remark: str) -> None:
        self._notices.append((number, f"{self.file.name}, row {number}: {remark}."))

    def leave_out(self, number: int, cause: object) -> None:
        self.note(number, f"left out, because {cause}")

    def keep(self, row: Row) -> int:
        """Make a row a passage, and give its index."""
        lines = (cell.line for cell in row.cells if cell.column is not Column.GM_NOTES)
        return self._passage(row, "\n".join(lines), row.secret)

    def add_lore(self, row: Row, at: int, cells: Sequence[Cell], subject: Ref, *involves: Ref) -> None:
        """Those cells of the passage, and the row's GM notes in one of their own."""
        cited = [(cell, at) for cell in cells]
        if notes := row.all(Column.GM_NOTES):
            names = row.all(Column.NAME, Column.SOURCE, Column.TARGET)
            apart = self._passage(row, "\n".join(cell.line for cell in (*names, *notes)), secret=True)
            cited += [(cell, apart) for cell in notes]
        for cell, passage in cited:
            text = cell.text if _UNLABELLED.fullmatch(cell.label) else cell.line[0].upper() + cell.line[1:]
            self.statements.append(Lore(text, Cite(passage, cell.line), subject, involves))

    def mention(self, name: str, cite: Cite, kind: Kind, *, is_a_guess: bool) -> Ref:
        """An entity that has no row of its own. It is public if any public row names it."""
        key = (name_key(name), None if is_a_guess else kind)
        known = self._named.get(key)
        if known is None or self.passages[known.cite.passage].secret > self.passages[cite.passage].secret:
            self._named[key] = Thing(name, kind, cite, is_kind_a_guess=is_a_guess)
        return Ref(name)

    def document(self) -> Document:
        notices = [notice for _, notice in sorted(self._notices)]
        if not self.passages:
            raise ReadError(
                f"{notices[0]} No other row could be read." if notices else f"{self.file.name} has no rows."
            )
        if len(notices) > _MOST_NOTICES:
            notices[_MOST_NOTICES:] = [f"{self.file.name} has {len(notices) - _MOST_NOTICES:,} more such faults."]
        sure = {key for key, kind in self._named if kind}
        named = (thing for (key, kind), thing in self._named.items() if kind or key not in sure)
        return Document(
            title=self.file.path.stem,
            passages=tuple(self.passages),
            format="table",
            things=(*self.things, *named),
            statements=tuple(self.statements),
            is_extracted=False,
            withholds=self._guards_secrets and bool(notices),
            notices=tuple(notices),
        )

    def _passage(self, row: Row, text: str, secret: bool) -> int:
        self.passages.append(Passage(text, f"row {row.number}", is_prose=False, secret=secret))
        return len(self.passages) - 1

    def _rows(self) -> Iterator[Row]:
        header = self.header
        below = [each for each in records(self.file.text, header.separator) if each[0] > header.number]
        columns = [self._settled(at, [cells for _, cells in below if cells]) for at in range(len(header.columns))]
        unheaded: dict[int, int] = {}
        for number, cells in below:
            if cells is None:
                cause = "a quotation mark in it is not closed or not doubled, or a cell is far too long"
                if self._guards_secrets:
                    # The next lines may be the rest of a secret cell.
                    raise ReadError(f"{self.file.name}, row {number}: {cause}.")
                self.leave_out(number, cause)
            elif any(cells) and not all(label_of(a) == b for a, b in zip(cells, header.labels, strict=False)):
                try:
                    yield self._row(number, cells, columns)
                except BadRowError as error:
                    self.leave_out(number, error)
                for at, (cell, label) in enumerate(zip(cells, header.labels, strict=False)):
                    if cell and not label and not cell.isdigit():
                        unheaded.setdefault(at, number)
        for at, number in unheaded.items():
            self.note(number, f"column {at + 1} has no header, and is left out")

    def _settled(self, at: int, rows: Sequence[list[str]]) -> Column:
        """A column called "Secret" says whether each row is one, or else holds each row's secret."""
        if (column := self.header.columns[at]) is not Column.SECRET:
            return column
        filled = [cells[at] for cells in rows if at < len(cells) and not is_blank(cells[at])]
        is_text = any(len(cell.split()) > 2 for cell in filled) and not any(map(flag, filled))
        return Column.GM_NOTES if is_text else column

    def _row(self, number: int, cells: list[str], columns: list[Column]) -> Row:
        if any(cells[len(columns) :]):
            raise BadRowError(f"it has {len(cells)} cells and the header has {len(columns)}")
        if len(cells) == 1 and self.header.width > 1:
            raise BadRowError(f"it has one cell and the header has {self.header.width}")
        if _TOTAL.fullmatch(label_of(next(filter(None, cells)))):
            raise BadRowError("it is a total")
        row = Row(number)
        padded = [*cells, *[""] * len(columns)]
        for column, label, text in zip(columns, self.header.labels, padded, strict=False):
            if len(text) > LONGEST_TEXT:
                raise BadRowError(f"its {label} is longer than {LONGEST_TEXT:,} characters")
            cell = Cell(column, label[:LONGEST_LABEL], text)
            if column in _FLAGS:
                row.secret |= self._hides(number, cell)
            elif column is Column.GM_NOTES and flag(text) is not None and not text[0].isdigit():
                row.secret |= bool(flag(text))
            elif label and (not is_blank(cell.text) or (column is Column.SIGN and cell.text in ("-", "–"))):
                row.cells.append(cell)
        return row

    def _hides(self, number: int, cell: Cell) -> bool:
        if is_blank(cell.text):
            return cell.column is Column.PUBLIC
        if (hides := secrecy(cell.text)) is not None:
            return hides
        if (ticked := flag(cell.text)) is not None:
            return ticked == (cell.column is Column.SECRET)
        self.note(
            number, f"kept secret, because its {cell.label}, {shown(cell.text)}, is not yes, no, public or secret"
        )
        return True
