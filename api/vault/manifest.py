"""What a vault remembers of the last export, so that the next one can tell its own notes from the user's."""

import hashlib
from pathlib import Path
from typing import Annotated, Literal

from pydantic import BaseModel, StringConstraints, ValidationError

from graph.errors import CanonryError

NAME = ".canonry-vault.json"

# The file travels with the vault, and the paths in it get deleted: none may lead out of it, or into `.obsidian`.
_NotePath = Annotated[str, StringConstraints(pattern=r"^([A-Z][a-z]+/)?[^./\\:\x00][^/\\:\x00]*\.md$")]


class VaultError(CanonryError):
    code = "INVALID"


class Manifest(BaseModel):
    format: Literal[1] = 1
    audience: str
    # The fingerprints that each note may have. There are two only while an export is under way.
    notes: dict[_NotePath, list[str]]

    def to_bytes(self) -> bytes:
        ordered = self.model_copy(update={"notes": dict(sorted(self.notes.items()))})
        return f"{ordered.model_dump_json(indent=1)}\n".encode()


def fingerprint(content: bytes) -> str:
    # Git on Windows changes the line ends, which is nobody's edit.
    return hashlib.blake2b(content.replace(b"\r\n", b"\n"), digest_size=16).hexdigest()


def read_manifest(folder: Path) -> Manifest | None:
    try:
        return Manifest.model_validate_json((folder / NAME).read_bytes())
    except FileNotFoundError:
        return None
    except ValidationError:
        raise VaultError(
            f"{folder / NAME} is damaged or from a newer release, so the vault's notes cannot be told from yours. "
            "Export into a new folder."
        ) from None
