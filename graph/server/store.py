"""Making a home's store and its password, in steps that may be cut short anywhere."""

import secrets
import shutil
from pathlib import Path

from graph.server.errors import ServerError
from graph.server.files import ServerFiles, write_private
from graph.server.java import set_initial_password
from nlp.progress import Progress


def read_password(files: ServerFiles) -> str:
    try:
        return files.password.read_text(encoding="utf-8").strip()
    except FileNotFoundError:
        raise ServerError(f"The password of the Neo4j store is missing: restore {files.password}") from None


def prepare_store(files: ServerFiles, jars: Path, progress: Progress) -> None:
    """Get a new store ready for its first start. One that has ever been handed out is left alone."""
    files.data.mkdir(exist_ok=True)
    if not any(files.data.iterdir()):
        files.unfinished.touch()
    if not files.unfinished.exists():
        # Fail now rather than after starting a server that nobody can sign in to.
        read_password(files)
        return
    progress("Setting up Neo4j", 0, None)
    # Neo4j cannot always recover a store that it was killed while creating, and this one holds no canon.
    for remnant in set(files.data.iterdir()) - {files.unfinished}:
        if remnant.is_dir():
            shutil.rmtree(remnant)
        else:
            remnant.unlink()
    # An earlier password is kept: the admin tool of a killed command may still be writing it.
    if not files.password.exists():
        write_private(files.password, secrets.token_hex(24))
    set_initial_password(files, jars, read_password(files))


def mark_store_in_use(files: ServerFiles) -> None:
    files.unfinished.unlink(missing_ok=True)
