"""Checks the sources, builds aside, checks the result, and only then touches the folder that was asked for."""

import shutil
import tempfile
from pathlib import Path

from tools.manual.edition import read_edition
from tools.manual.links import source_problems
from tools.manual.pages import ManualError
from tools.manual.site import build_site
from tools.manual.wiki import build_wiki

# It lists what a build wrote, which is all that the next may delete.
_RECORD = ".canonry-manual"


def build(root: Path, folder: Path, as_wiki: bool = False) -> int:
    """The number of pages."""
    earlier = _earlier_files(folder)
    _refuse(source_problems(root))
    edition = read_edition(root)
    with tempfile.TemporaryDirectory(prefix="canonry-manual-") as name:
        built = Path(name)
        _refuse((build_wiki if as_wiki else build_site)(edition, built))
        files = sorted(each.relative_to(built).as_posix() for each in built.rglob("*") if each.is_file())
        for file in earlier:
            file.unlink()
        folder.mkdir(parents=True, exist_ok=True)
        (folder / _RECORD).write_text("".join(f"{file}\n" for file in files), encoding="utf-8")
        for file_name in files:
            (folder / file_name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(built / file_name, folder / file_name)
    return len(edition.pages)


def _earlier_files(folder: Path) -> list[Path]:
    if (folder / _RECORD).is_file():
        listed = set((folder / _RECORD).read_text(encoding="utf-8").splitlines())
        return [each for each in folder.rglob("*") if each.is_file() and each.relative_to(folder).as_posix() in listed]
    if folder.exists() and (not folder.is_dir() or any(each.name != ".git" for each in folder.iterdir())):
        raise ManualError(f"{folder} is not a new or empty folder, nor an earlier build. Empty it, or name another.")
    return []


def _refuse(problems: list[str]) -> None:
    if problems:
        raise ManualError("\n".join([*problems, "Nothing was built."]))
