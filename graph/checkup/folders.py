"""Checks the home, the cache and the archives: who may use them, the room left, and the last archive's age."""

import os
import shlex
import shutil
import time
from collections.abc import Iterator
from pathlib import Path

from graph.checkup.findings import Finding, failure, fine, skipped, warning
from graph.server.files import ServerFiles
from graph.settings import Settings

_TOO_LITTLE, _LITTLE = 200 * 10**6, 2 * 10**9


def _folders(settings: Settings) -> dict[str, Path]:
    return {"HOME": settings.home, "CACHE": settings.cache, "ARCHIVE_FOLDER": settings.archives}


def _nearest(path: Path) -> Path:
    # Unlike `Path.exists`, this does not raise under a folder that cannot be entered.
    return next(each for each in (path, *path.parents) if os.access(each, os.F_OK))


def check_home(settings: Settings) -> Iterator[Finding]:
    state = "is yours to write" if _nearest(settings.home) == settings.home else "will be made on first use"
    yield from [*_unusable(settings), *_exposed(settings)] or [fine("home", f"{settings.home} {state}.")]


def _unusable(settings: Settings) -> Iterator[Finding]:
    seen = set()
    for name, path in _folders(settings).items():
        if (nearest := _nearest(path)) in seen:
            continue
        seen.add(nearest)
        if not nearest.is_dir():
            yield failure("home", f"{nearest} is a file, not a folder.", f"Move it, or change CANONRY_{name}.")
        elif not os.access(nearest, os.R_OK | os.W_OK | os.X_OK):
            # A cache that is already filled may be read-only.
            found = warning if name == "CACHE" else failure
            yield found("home", f"This user cannot write in {nearest}.", f"Change its owner, or CANONRY_{name}.")


def _exposed(settings: Settings) -> Iterator[Finding]:
    for path in (settings.home / "admin-token", ServerFiles(settings.home).password):
        if not os.access(path, os.F_OK):
            continue
        if not os.access(path, os.R_OK):
            yield failure("home", f"This user cannot read {path}.", "Run Canonry as its owner, or change its owner.")
        elif os.name == "posix" and path.stat().st_mode & 0o077:
            yield failure("home", f"{path} is open to other users.", f"Run: chmod 600 {shlex.quote(str(path))}")


def check_disks(settings: Settings) -> Iterator[Finding]:
    disks: dict[int, Path] = {}
    for path in map(_nearest, _folders(settings).values()):
        disks.setdefault(path.stat().st_dev, path)
    for path in disks.values():
        free = shutil.disk_usage(path).free
        message = f"{free / 10**9:,.1f} GB are free at {path}."
        if free >= _LITTLE:
            yield fine("disk", message)
        else:
            yield (failure if free < _TOO_LITTLE else warning)("disk", message, "Free some space, or move the folder.")


def check_archives(settings: Settings, holds_data: bool | None) -> Iterator[Finding]:
    """`holds_data` is None if the database could not be asked."""
    written = [path.stat().st_mtime for path in settings.archives.glob("[!.]*.canonry")]
    remedy = "Keep `canonry serve` running, which makes them, or run: canonry export FILE"
    if not settings.archive_hours:
        yield skipped("archives", "CANONRY_ARCHIVE_HOURS is 0, so backups are up to you.")
    elif not written:
        message = f"There is none in {settings.archives}."
        yield warning("archives", message, remedy) if holds_data else skipped("archives", message)
    else:
        # A server that finds nothing changed makes no archive, and touches this.
        looked = max(*written, 0, *(path.stat().st_mtime for path in settings.archives.glob(".looked")))
        message = f"The newest in {settings.archives} is {_age(max(written))} old."
        is_overdue = time.time() - looked > 2 * settings.archive_hours * 3600
        yield warning("archives", message, remedy) if is_overdue else fine("archives", message)


def _age(moment: float) -> str:
    hours = max(0, time.time() - moment) / 3600
    return f"{hours:.1f} hours" if hours < 48 else f"{hours / 24:,.0f} days"
