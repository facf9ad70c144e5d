"""An asset's bytes, on their way between the disk and GraphQL."""

import base64
import os
from collections.abc import Iterable, Iterator
from pathlib import Path

from api.cli.client import Client, Json
from api.cli.failures import CommandError

LARGEST_MB = 256
_DATA = """query($universe: String!, $id: ID!, $offset: Int!) {
    universe(ref: $universe) { assetData(id: $id, offset: $offset) } }"""


def as_input(path: Path) -> Json:
    if not path.is_file():
        raise CommandError(f"There is no file at {path}.")
    try:
        if path.stat().st_size > LARGEST_MB * 2**20:
            raise CommandError(f"{path.name} is over the limit of {LARGEST_MB} MB for a file.")
        data = base64.b64encode(path.read_bytes()).decode()
    except OSError as error:
        raise CommandError(f"{path} cannot be read: {error.strerror}.") from None
    return {"name": os.fsencode(path.name).decode(errors="replace"), "data": data}


def fetched(client: Client, universe: str, asset: Json) -> Iterator[bytes]:
    offset = 0
    while offset < asset["size"]:
        if not (data := client.read(_DATA, "universe.assetData", universe=universe, id=asset["id"], offset=offset)):
            raise CommandError(f"{asset['name']} is no longer there.")
        yield (part := base64.b64decode(data))
        offset += len(part)


def save(path: Path, parts: Iterable[bytes]) -> None:
    """Whole, or not at all."""
    if path.exists() and not path.is_file():
        raise CommandError(f"{path} cannot be written: it is not an ordinary file.")
    draft = path.with_name(f".canonry-{os.getpid()}.partial")
    try:
        try:
            with draft.open("wb") as file:
                file.writelines(parts)
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise CommandError(f"{path} cannot be written: {error.strerror}.") from None
