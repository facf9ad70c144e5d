"""Shows that an archive can be restored, by restoring it where nobody sees."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain, islice, zip_longest

from graph.access.viewer import Viewer
from graph.archives.copies import Copy, Renaming
from graph.archives.files import FileRef
from graph.archives.reading import Archive, open_archive
from graph.archives.selections import Whole
from graph.archives.shelving import plan_items
from graph.archives.snapshots import snapshot
from graph.archives.unpacking import unpack
from graph.audit.verifying import MOST_FINDINGS, Finding, asset_findings, findings_of
from graph.ids import new_id
from graph.store.database import Store
from graph.universes.jobs import running_job
from nlp.progress import Progress, silent


@dataclass(frozen=True)
class Verdict:
    """A universe as the archive has it, and what is wrong with its copy."""

    uid: str
    name: str
    head: int
    findings: list[Finding]


def verify_archive(store: Store, viewer: Viewer, file: FileRef, progress: Progress = silent) -> list[Verdict]:
    """The copies are never published, so their job erases them."""
    viewer.must_be_admin("verify an archive")
    with open_archive(file.path(store.settings), progress) as archive, running_job(store, progress) as job:
        plan_items(store, archive)  # Which validates them.
        copies = {
            folder: Copy(job, archive.universe(folder), Renaming(new_id("uni"), new_reviews=True))
            for folder in archive.folders
        }
        unpack(job, archive, copies)
        verdicts = []
        for folder, copy in copies.items():
            progress(f"Verifying {copy.original['name']}", 0, None)
            broken = chain(findings_of(store, copy.stored()), asset_findings(store, copy.uid))
            findings = [*_differences(archive, folder, copy), *islice(broken, MOST_FINDINGS)]
            verdicts.append(Verdict(copy.original["uid"], copy.original["name"], copy.original["head"], findings))
        return verdicts


def _differences(archive: Archive, folder: str, copy: Copy) -> Iterator[Finding]:
    with snapshot(copy.job.store, copy.uid, Whole(), copy.job.uid) as taken:
        for table, rows in taken.contents():
            archived = (copy.renaming.of(table, row) for row in archive.rows(folder, table))
            # Lifting changes rows on purpose, so then only their number can be compared.
            pairs = zip_longest(archived, rows)
            if odd := sum(None in pair or (not archive.lifts and pair[0] != pair[1]) for pair in pairs):
                yield Finding("archive", f"{odd:,} of its {table.name} did not come back as they are in the archive.")
