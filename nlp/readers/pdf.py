"""Reader."""

from nlp.readers.files import File
from nlp.readers.values import Document


def recognises(file: File) -> bool:
    return False


def read(file: File) -> Document:
    raise NotImplementedError
