"""A table as paragraphs: a row each, with the GM's rows and columns apart."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from nlp.readers.passages import Role
from nlp.readers.prose.paragraphs import Paragraph
from nlp.readers.prose.sections import has_secret_label, is_secret_label

Cell = Sequence[Paragraph]

_LONGEST_CELL = 600


def tabled(rows: Sequence[Sequence[Cell]]) -> Iterator[Paragraph]:
    """A table that only lays out a page gives the paragraphs in its cells."""
    rows = [row for row in rows if any(row)]
    width = max(map(len, rows), default=0)
    is_layout = width == 1 or any(_is_page(cell) for row in rows for cell in row)
    header = next((row for row in rows if len(row) > 1), ())
    columns = {at for at, cell in enumerate(header) if _is_label(cell)}
    if header and columns == {0} and width == 2 and not _is_label(header[1]) and header is not rows[-1]:
        columns = columns if len(_words(header[1])) <= 20 else set()  # A label with its value, and no header.
    for row in rows:
        # Where cells are merged, there is no telling which of them lies in a secret column.
        is_secret = len(row) > 1 and (_is_label(row[0]) or (bool(columns) and len(row) != len(header)))
        cells = [
            [replace(each, secret=True) for each in cell] if is_secret or at in columns else _marked(cell)
            for at, cell in enumerate(row)
        ]
        if is_layout:
            yield from (paragraph for cell in cells for paragraph in cell)
        else:
            yield from _row(cells)


def _row(cells: Sequence[Cell]) -> Iterator[Paragraph]:
    shown = [[paragraph for paragraph in cell if not paragraph.secret] for cell in cells]
    if any(shown):
        yield Paragraph(" | ".join(filter(None, map(_words, shown))), Role.ASIDE)
    if any(paragraph.secret for cell in cells for paragraph in cell):
        # Whole, since a cell says little without the rest of its row.
        yield Paragraph(" | ".join(filter(None, map(_words, cells))), Role.ASIDE, secret=True)


def _marked(cell: Cell) -> Cell:
    """From a label on, the rest of the cell is secret. A cell that is only a label heads the rows below."""
    labels = (at for at, each in enumerate(cell) if has_secret_label(each.text) or is_secret_label(each.text))
    first = len(cell) if _is_label(cell) or _is_page(cell) else next(labels, len(cell))
    return [replace(paragraph, secret=True) if at >= first else paragraph for at, paragraph in enumerate(cell)]


def _is_label(cell: Cell) -> bool:
    return len(cell) == 1 and is_secret_label(cell[0].text)


def _is_page(cell: Cell) -> bool:
    return len(cell) > 1 and (any(each.is_heading for each in cell) or len(_words(cell)) > _LONGEST_CELL)


def _words(cell: Cell) -> str:
    return " ".join(paragraph.text.replace("\n", " ") for paragraph in cell)
