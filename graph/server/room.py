"""Neo4j gives up altogether when a write finds its disk full, so the managed server is kept short of that."""

import shutil
from pathlib import Path

# Less to start than to write, so that a store that has been stopped from growing can still be read and exported.
TO_START, TO_WRITE = 32 * 2**20, 64 * 2**20


def is_short(folder: Path, needed: int) -> bool:
    try:
        return shutil.disk_usage(folder).free < needed
    except OSError:
        return False


def wanted_room(folder: Path) -> str:
    return f"Make at least {TO_WRITE // 2**20} MB free on the disk that holds {folder}"
