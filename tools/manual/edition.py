"""What both forms of the manual are made of: the pages, the program's help, and the files that the pages link to."""

import shutil
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import unquote, urlsplit

from tools.manual.help_page import help_page
from tools.manual.links import is_outside
from tools.manual.pages import CONTENTS, Part, parts, relinked, without_comments

_HELP, _BEFORE_HELP = "commands.md", "cli.md"


@dataclass(frozen=True)
class Edition:
    root: Path
    pages: dict[str, str]
    parts: list[Part]

    def write(self, folder: Path, file_name: Callable[[str], str], link_name: Callable[[str], str]) -> None:
        """The two functions say what a page's file is called there, and what a link to it says."""

        def new_target(target: str) -> str:
            address = urlsplit(target)
            if is_outside(target) or not address.path:
                return target
            if address.path in self.pages:
                return link_name(address.path) + f"#{address.fragment}" * bool(address.fragment)
            return self._copy(unquote(address.path), folder)

        for name, text in self.pages.items():
            (folder / file_name(name)).write_text(relinked(text, new_target), encoding="utf-8")

    def _copy(self, path: str, folder: Path) -> str:
        file, docs = (self.root / "docs" / path).resolve(), self.root / "docs"
        # A browser shows a `.txt`, where it would download a `.graphql`, and a generator would make a page of a `.md`.
        name = file.relative_to(docs) if file.is_relative_to(docs) else f"files/{file.relative_to(self.root)}.txt"
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(file, folder / name)
        return Path(name).as_posix()


def read_edition(root: Path) -> Edition:
    pages = {page.name: without_comments(page.read_text(encoding="utf-8")) for page in root.glob("docs/*.md")}
    if _BEFORE_HELP in pages:
        pages[_HELP] = help_page()
        lines = pages[CONTENTS].splitlines(keepends=True)
        at = next(at for at, line in enumerate(lines) if line.startswith("- ") and f"({_BEFORE_HELP})" in line)
        lines.insert(at + 1, f"- [Every command's help]({_HELP}): its arguments and options\n")
        pages[CONTENTS] = "".join(lines)
    return Edition(root.resolve(), pages, parts(pages[CONTENTS]))
