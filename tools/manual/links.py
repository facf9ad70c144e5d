"""Checks where links lead: in the sources, and again in what was built from them."""

from collections.abc import Callable, Iterator
from functools import cache
from pathlib import Path
from urllib.parse import unquote, urlsplit

from bs4 import BeautifulSoup

from tools.manual.pages import CONTENTS, anchors, parts, targets


def is_outside(target: str) -> bool:
    address = urlsplit(target)
    return bool(address.scheme or address.netloc)


def source_problems(root: Path) -> list[str]:
    """Of the README and the pages. Links to other hosts are not followed."""
    pages = sorted((root / "docs").glob("*.md"))
    listed = {CONTENTS} | {name for part in parts(_text(root / "docs" / CONTENTS)) for name in part.pages}
    problems = [f"docs/{page.name} is not in the contents" for page in pages if page.name not in listed]
    problems += [f"{page.relative_to(root).as_posix()} is in a sub-folder" for page in root.glob("docs/*/**/*.md")]
    links = {page: list(targets(_text(page))) for page in (root / "README.md", *pages)}
    return problems + list(_broken(root, links, lambda path: path, _headings))


def wiki_problems(folder: Path) -> list[str]:
    links = {page: list(targets(_text(page))) for page in sorted(folder.glob("*.md"))}
    problems = [
        f"{page.name}: {target} would open as plain text"
        for page, found in links.items()
        for target in found
        if not is_outside(target) and urlsplit(target).path.endswith(".md")
    ]
    return problems + list(_broken(folder, links, lambda path: path.with_suffix(path.suffix or ".md"), _headings))


def site_problems(folder: Path) -> list[str]:
    links, ids, problems = {}, {}, []
    for page in sorted(folder.glob("*.html")):
        html = BeautifulSoup(_text(page), "lxml")
        ids[page.resolve()] = {str(each["id"]) for each in html.find_all(id=True)}
        loaded = [str(each.get("src") or each["href"]) for each in html.select("[src], link[href]")]
        problems += [f"{page.name} loads {target} from another host" for target in loaded if is_outside(target)]
        links[page] = [*loaded, *(str(each["href"]) for each in html.select("a[href]"))]
    return problems + list(_broken(folder, links, lambda path: path, lambda path: ids.get(path, set())))


def _broken(
    top: Path, links: dict[Path, list[str]], file_of: Callable[[Path], Path], anchors_of: Callable[[Path], set[str]]
) -> Iterator[str]:
    known = cache(anchors_of)
    for page, found in links.items():
        for target in dict.fromkeys(found):
            if is_outside(target):
                continue
            address = urlsplit(target)
            linked = (file_of(page.parent / unquote(address.path)) if address.path else page).resolve()
            if not (linked.is_file() and linked.is_relative_to(top.resolve())):
                yield f"{page.relative_to(top).as_posix()}: {target} leads to no file"
            elif address.fragment and unquote(address.fragment) not in known(linked):
                yield f"{page.relative_to(top).as_posix()}: {target} leads to no heading"


def _headings(path: Path) -> set[str]:
    return anchors(_text(path)) if path.suffix == ".md" else set()


def _text(path: Path) -> str:
    return path.read_text(encoding="utf-8")
