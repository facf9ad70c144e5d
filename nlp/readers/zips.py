"""Reader."""

from nlp.readers.files import File


def is_zip(file: File) -> bool:
    return file.data.startswith(b"PK\x03\x04")


def members(file: File) -> list[str]:
    return []


def unpack(file: File) -> list[File]:
    return []
