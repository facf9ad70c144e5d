"""CSV and TSV tables of entities or of relationships."""

from itertools import islice

import regex

from nlp.errors import ReadError
from nlp.readers.files import File
from nlp.readers.tables.columns import Column
from nlp.readers.tables.entities import read_entities
from nlp.readers.tables.relationships import read_relationships
from nlp.readers.tables.rows import Table
from nlp.readers.tables.sheets import find_header, records, require_header
from nlp.readers.values import Document

SUFFIXES = frozenset({".csv", ".tsv", ".tab"})

# Up to three lines of title may stand above the header.
_TOP = regex.compile(r"(?:\s*+.{1,2000}\n){1,4}")
_TELLING = regex.compile(r"^(?=.*[,;\t]).*(?:name|source|from|subject)", regex.I | regex.M)
_SAMPLE = 20_000
_ROWS_SAMPLED = 20


def recognises(file: File) -> bool:
    """Whatever is named as a table, so that its faults are told as a table's, and whatever else is plainly one."""
    if file.suffix in SUFFIXES:
        return not file.data.startswith((b"PK\x03\x04", b"%PDF"))
    try:
        sample = file.text[:_SAMPLE]
    except ReadError:
        return False
    top = _TOP.match(sample)
    header = find_header(top[0]) if top and _TELLING.search(top[0]) else None
    # Bars are Markdown's, and a note may quote a table.
    if not (header and header.is_sure and header.width > 1) or header.separator == "|" or "```" in sample:
        return False
    rows = records(sample, header.separator)
    filled = (cells for number, cells in rows if number > header.number and (cells is None or any(cells)))
    below = list(islice(filled, _ROWS_SAMPLED))
    return sum(len(cells or ()) == len(header.labels) for cells in below) > 0.8 * len(below)


def read(file: File) -> Document:
    table = Table(file, require_header(file))
    (read_relationships if Column.SOURCE in table.header.columns else read_entities)(table)
    return table.document()
