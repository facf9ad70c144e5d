"""The manual as a GitHub wiki has it: flat pages, `Home`, `_Sidebar`, and links without `.md`."""

from pathlib import Path

from tools.manual.edition import Edition
from tools.manual.links import wiki_problems
from tools.manual.pages import CONTENTS


def build_wiki(edition: Edition, folder: Path) -> list[str]:
    """What is wrong with the result."""
    edition.write(folder, lambda name: f"{_page(name)}.md", _page)
    lines = ["[Home](Home)"]
    for part in edition.parts:
        lines += ["", f"**{part.title}**", "", *(f"- [{title}]({_page(name)})" for name, title in part.pages.items())]
    (folder / "_Sidebar.md").write_text("\n".join(lines) + "\n", encoding="utf-8")
    return wiki_problems(folder)


def _page(name: str) -> str:
    return "Home" if name == CONTENTS else name.removesuffix(".md")
