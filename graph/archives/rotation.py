"""The archives that Canonry makes by itself: at intervals while it serves, and before a migration."""

import filecmp
import logging
import re
import time
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path

from filelock import FileLock, Timeout

from cypher.statements import MigrationFile
from graph.archives.exporting import holds_data, write_archive
from graph.archives.files import archive_folder
from graph.errors import RefusedError, UnavailableError
from graph.store.database import Store
from nlp.progress import Progress, silent

_log = logging.getLogger("canonry")

_STAMP = "%Y%m%dT%H%M%S%fZ"
_AUTOMATIC, _BEFORE_MIGRATION = "auto", "before-migration"


def archive_before(store: Store, migration: MigrationFile, progress: Progress = silent) -> None:
    if not (store.settings.archive_before_migration and holds_data(store)):
        return
    try:
        progress(f"Archiving everything in {store.settings.archives} before upgrading the database", 0, None)
        _keep(store, _BEFORE_MIGRATION, progress)
    except RefusedError as error:
        hint = "To go on without one, set CANONRY_ARCHIVE_BEFORE_MIGRATION=false."
        raise UnavailableError(f"{migration.name} was not applied for want of an archive. {error} {hint}") from None


def archive_if_due(store: Store, progress: Progress = silent) -> Path | None:
    """The new archive, if one was due, something had changed, and no other process was at it."""
    if not store.settings.archive_hours:
        return None
    folder = archive_folder(store.settings)
    # Touched even when nothing had changed, so that the next look is a whole interval away.
    looked = folder / ".looked"
    with suppress(Timeout), FileLock(folder / ".lock", blocking=False):
        # A clock that was set back must not put the next one off.
        age = abs(time.time() - looked.stat().st_mtime) if looked.exists() else float("inf")
        if age >= store.settings.archive_hours * 3600 and holds_data(store):
            made = _keep(store, _AUTOMATIC, progress)
            looked.touch()
            return made
    return None


def _keep(store: Store, kind: str, progress: Progress) -> Path | None:
    """Add to a series of archives, and delete its oldest. The caller holds a lock on the series."""
    folder = archive_folder(store.settings)
    series = sorted(path for path in folder.iterdir() if re.fullmatch(rf"{kind}-\d{{8}}T\d{{12}}Z\.canonry", path.name))
    draft = folder / f".{kind}.next"
    try:
        faults = write_archive(store, draft, progress=progress).faults
        # Equal data makes equal bytes, which misses no change, not even one made by hand.
        if series and filecmp.cmp(draft, series[-1], shallow=False):
            return None
        made = draft.replace(folder / f"{kind}-{datetime.now(UTC):{_STAMP}}.canonry")
    finally:
        draft.unlink(missing_ok=True)
    if faults:
        _log.warning("%s cannot be restored, so no earlier archive is deleted. %s", made, faults[0])
        return made
    for old in series[: max(0, len(series) + 1 - store.settings.archives_kept)]:
        old.unlink(missing_ok=True)
    return made
