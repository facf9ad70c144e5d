"""Brings a folder up to date with a vault's notes, and leaves the user's own work alone."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from enum import StrEnum
from pathlib import Path

from api.vault.manifest import NAME, Manifest, VaultError, fingerprint, read_manifest
from nlp.progress import Progress, silent

_UNFINISHED = ".canonry-vault.part"


class Clash(StrEnum):
    EDITED = "edited"
    EDITED_AND_GONE = "edited, and no longer in this view"
    FOREIGN = "not written by Canonry"


@dataclass
class Outcome:
    written: list[str] = field(default_factory=list)
    removed: list[str] = field(default_factory=list)
    unchanged: int = 0
    # The files with the user's work in them, which were left as they are or, on request, were not.
    kept: dict[str, Clash] = field(default_factory=dict)
    overwritten: dict[str, Clash] = field(default_factory=dict)


def check_audience(folder: Path, audience: str, is_of_another_time: bool = False) -> None:
    """One forgotten option must not put secrets in a folder that is shared with players."""
    before = read_manifest(folder)
    if before and before.audience not in (audience, "keepers") and audience != "everyone":
        raise VaultError(
            f"{folder} is a vault for {before.audience}, and this one is for {audience}. "
            "If its readers may see that, add --new-audience."
        )
    if before and before.audience != "keepers" and is_of_another_time:
        raise VaultError(
            f"{folder} is a vault for {before.audience}, and another time or commit may hold what they do not know. "
            "If its readers may see that, add --new-audience."
        )


def update_folder(
    folder: Path, notes: Mapping[str, str], audience: str, *, overwrite: bool = False, progress: Progress = silent
) -> Outcome:
    before = read_manifest(folder)
    ours = before.notes if before else {}
    contents = {path: text.encode() for path, text in notes.items()}
    wanted = {path: fingerprint(content) for path, content in contents.items()}
    subfolders = {(folder / path).parent for path in ours | contents} - {folder}
    for each in sorted(subfolders):
        if each.is_symlink() or (each.exists() and not each.is_dir()):
            raise VaultError(f"{each} is a link or a file, where the vault needs a folder of its own.")
    folder.mkdir(parents=True, exist_ok=True)

    # Written first, so that whatever an interrupted export leaves is still known to be the vault's.
    either = ours | {path: sorted({*ours.get(path, ()), mark}) for path, mark in wanted.items()}
    _put(folder, NAME, Manifest(audience=audience, notes=either).to_bytes())

    outcome = Outcome()
    # Removals come first: where case is ignored, a note that was respelt is one file under both names.
    paths = [*sorted(ours.keys() - wanted.keys()), *sorted(wanted)]
    for done, path in enumerate(paths, 1):
        progress("Writing notes", done, len(paths))
        found = _fingerprint_at(folder / path)
        if found == wanted.get(path):
            outcome.unchanged += found is not None
            continue
        if found is not None and found not in ours.get(path, ()):
            clash = Clash.FOREIGN if path not in ours else Clash.EDITED if path in wanted else Clash.EDITED_AND_GONE
            if not overwrite or (folder / path).is_dir():
                outcome.kept[path] = clash
                continue
            outcome.overwritten[path] = clash
        if path in wanted:
            _put(folder, path, contents[path])
            outcome.written.append(path)
        else:
            (folder / path).unlink()
            outcome.removed.append(path)

    now = {path: [mark] for path, mark in wanted.items() if path not in outcome.kept}
    still = {path: ours[path] for path in outcome.kept if path in ours}
    _put(folder, NAME, Manifest(audience=audience, notes=now | still).to_bytes())
    for each in subfolders:
        # Even an empty `Factions` would say that there was one.
        with suppress(OSError):
            each.rmdir()
    return outcome


def _fingerprint_at(file: Path) -> str | None:
    if file.is_symlink() or (file.exists() and not file.is_file()):
        return "not a note"
    return fingerprint(file.read_bytes()) if file.exists() else None


def _put(folder: Path, path: str, content: bytes) -> None:
    """Whole or not at all, since half a note would pass for an edit."""
    unfinished = folder / _UNFINISHED
    unfinished.unlink(missing_ok=True)
    try:
        unfinished.write_bytes(content)
        (folder / path).parent.mkdir(exist_ok=True)
        unfinished.replace(folder / path)
    except OSError as error:
        with suppress(OSError):
            unfinished.unlink()
        raise VaultError(f"{folder / path} cannot be written: {error.strerror}.") from None
