"""The files of one managed server, and ways to change them that survive being killed."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from nlp.progress import Progress


class ServerFiles:
    """Neo4j's own home folder, which lies inside Canonry's."""

    def __init__(self, home: Path) -> None:
        self.root = home / "neo4j"
        self.conf = self.root / "conf"
        self.data = self.root / "data"
        self.plugins = self.root / "plugins"
        self.log = self.root / "logs" / "console.log"
        self.password = self.root / "password"
        self.record = self.root / "server.json"
        self.lock = self.root / "server.lock"
        # Exists until the store's first successful start. It lies inside the store so that it
        # goes when a backup is put in the store's place.
        self.unfinished = self.data / "first-start-unfinished"

    def make_folders(self) -> None:
        self.root.mkdir(mode=0o700, parents=True, exist_ok=True)
        self.conf.mkdir(exist_ok=True)
        self.log.parent.mkdir(exist_ok=True)


def write_private(path: Path, text: str) -> None:
    """Replace a file whole, readable by its owner only. The caller holds the folder's lock."""
    draft = path.with_name(f"{path.name}.draft")
    draft.unlink(missing_ok=True)
    with open(draft, "x", encoding="utf-8", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
        file.write(text)
        file.flush()
        os.fsync(file.fileno())
    draft.replace(path)


@contextmanager
def locked(path: Path, waiting: str, progress: Progress) -> Iterator[None]:
    """Hold a lock that the system releases if its holder dies, and report any wait for it."""
    # filelock imports asyncio, which a command that finds the server up need not pay for.
    from filelock import FileLock, Timeout

    lock = FileLock(path)
    try:
        lock.acquire(blocking=False)
    except Timeout:
        progress(waiting, 0, None)
        lock.acquire()
    try:
        yield
    finally:
        lock.release()
