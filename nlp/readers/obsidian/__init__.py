"""Reader."""

from collections.abc import Sequence

from nlp.readers.files import File
from nlp.readers.rules import Rules
from nlp.readers.values import Entry


def recognises(file: File) -> bool:
    return False


def entries(files: Sequence[File], others: Sequence[File], rules: Rules) -> list[Entry]:
    return []
