"""From a file's text to its header and its rows."""

import csv
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import count, islice

from nlp.errors import ReadError
from nlp.readers.files import File
from nlp.readers.printable import printable
from nlp.readers.tables.columns import Column, label_of, meanings

MOST_ROWS = 100_000
MOST_COLUMNS = 200

_SEPARATORS = ",;\t|"
_MOST_ABOVE = 50
_SAMPLE = 50_000
_SINGLE = (Column.NAME, Column.SOURCE, Column.TARGET, Column.SIGN, Column.WEIGHT)


@dataclass(frozen=True)
class Header:
    # Its row, as a spreadsheet numbers them.
    number: int
    separator: str
    labels: list[str]
    columns: list[Column]

    @property
    def width(self) -> int:
        return sum(map(bool, self.labels))

    @property
    def is_sure(self) -> bool:
        """Whether it could not as well be a title, or a row that begins with such a word as "Item"."""
        return Column.SOURCE in self.columns or "name" in self.labels[self.columns.index(Column.NAME)]


def records(text: str, separator: str) -> Iterator[tuple[int, list[str] | None]]:
    """Each row's number and cells. A row with a stray quotation mark has none, and costs only its first line."""
    lines, start = printable(text).split("\n"), 0
    for number in count(1):
        if start >= len(lines):
            return
        rest = (lines[at].rstrip(" ") + "\n" for at in range(start, len(lines)))
        reader = csv.reader(rest, delimiter=separator, skipinitialspace=True, strict=True)
        try:
            cells = next(reader)
        except csv.Error:
            start += 1
            yield number, None
        else:
            start += reader.line_num
            yield number, [cell.strip() for cell in cells]


def find_header(text: str) -> Header | None:
    found = []
    for separator in _SEPARATORS:
        filled = ((number, cells) for number, cells in records(text[:_SAMPLE], separator) if cells and any(cells))
        widest = 0
        for number, cells in islice(filled, _MOST_ABOVE):
            # A row that was split by the wrong separator is one long cell, whose words may happen to read as a label.
            labels = [label_of(cell) for cell in cells]
            is_split = len(cells) > 1 or not any(each in cells[0] for each in _SEPARATORS)
            if is_split and (columns := meanings(labels)):
                header = Header(number, separator, labels, columns)
                found += [header] if header.is_sure or header.width > widest else []
            widest = max(widest, sum(map(bool, cells)))
    return max(found, key=_standing, default=None)


def _standing(header: Header) -> tuple[bool, int, bool, int]:
    return header.width > 1, header.width if header.is_sure else 0, header.is_sure, -header.number


def require_header(file: File) -> Header:
    if not file.text.strip():
        raise ReadError(f"{file.name} is empty.")
    header = find_header(file.text)
    if header is None:
        raise ReadError(
            f"{file.name} has no header row with a column called name, or with source and target, "
            "separated by commas, semicolons, tabs or bars."
        )
    place = f"{file.name}, row {header.number}"
    if header.width > MOST_COLUMNS:
        raise ReadError(f"{place}: there are {header.width:,} columns; the limit is {MOST_COLUMNS}.")
    if twice := next((each for each in _SINGLE if header.columns.count(each) > 1), None):
        raise ReadError(f"{place}: two columns give the {twice.name.lower()}. Rename or remove one.")
    beyond = islice(records(file.text.rstrip(), header.separator), header.number + MOST_ROWS, None)
    if file.text.count("\n") > MOST_ROWS and next(beyond, None):
        raise ReadError(f"{file.name} has more than {MOST_ROWS:,} rows. Import it in parts.")
    return header
