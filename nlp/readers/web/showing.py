"""For whom an element of a page is meant."""

from collections.abc import Iterable
from enum import Enum
from functools import lru_cache
from typing import Any

import regex

from nlp.readers.secrecy import is_secret_heading

_NOT_TEXT = frozenset(
    {"head", "title", "script", "style", "noscript", "svg", "math", "iframe", "object", "video", "audio", "canvas"}
    | {"nav", "button", "select", "textarea", "rt", "rp"}
)
_NOT_LORE = frozenset(
    {"navigation", "banner", "contentinfo", "search", "doc-toc", "doc-pagebreak", "doc-pagelist", "doc-noteref"}
    | {"toc", "landmarks", "page-list", "pagebreak", "noteref", "copyright-page", "colophon"}
    | {"navbar", "navbox", "breadcrumb", "breadcrumbs", "pagenum", "pageno", "mw-editsection", "headerlink"}
)
_UNSHOWN = regex.compile(r"display\s*:\s*none|visibility\s*:\s*(?:hidden|collapse)", regex.I)
_CSS_PART = regex.compile(r"/\*.*?(?:\*/|\Z)|[{}]|[^{}/]+|/", regex.S)
_SELECTOR = regex.compile(r"\s*\w*([.#][\w-]+)\s*")


class Showing(Enum):
    SHOWN = "shown"
    SECRET = "secret"
    WITHHELD = "withheld"
    NOT_LORE = "not lore"


def showing(element: Any, styled_away: frozenset[str]) -> Showing:
    tag, get = element.tag, element.get
    if not isinstance(tag, str) or tag in ("template", "del") or get("hidden") is not None:
        return Showing.WITHHELD
    classes = get("class", "").split()
    if tag in _NOT_TEXT or (tag == "footer" and next(element.iterancestors("blockquote", "figure"), None) is None):
        return Showing.NOT_LORE
    if tag in ("html", "body"):
        return Showing.SHOWN  # Their classes describe the page's layout, and a script may unhide them.
    if _NOT_LORE.intersection([*classes, get("id"), *get("role", "").split(), *get("epub:type", "").split()]):
        return Showing.NOT_LORE
    if _UNSHOWN.search(get("style", "")):
        return Showing.WITHHELD
    if "revealed" in classes:
        return Showing.SHOWN
    names = [*classes, get("id", "") if tag in ("div", "section", "aside") else ""]
    is_secret = (
        any(map(_names_secrets, names))
        or get("data-visibility") in ("gm", "owner", "none")
        or (tag == "details" and any(is_secret_heading(each.text_content()) for each in element.findall("summary")))
        # A script may show it, as with tabs, so it is kept, though not for players.
        or not styled_away.isdisjoint([f"#{get('id')}", *(f".{name}" for name in classes)])
    )
    return Showing.SECRET if is_secret else Showing.SHOWN


@lru_cache(maxsize=4096)
def _names_secrets(name: str) -> bool:
    # Without digits, which make "dm4" of a generated name.
    return bool(regex.fullmatch(r"[A-Za-z_-]+", name)) and is_secret_heading(name)


def styled_away(sheets: Iterable[str]) -> frozenset[str]:
    """The `.class` and `#id` selectors that hide an element, whatever the medium."""
    found: set[str] = set()
    for sheet in sheets:
        levels = [""]
        for part in _CSS_PART.findall(sheet):
            if part == "{":
                levels.append("")
            elif part == "}" and len(levels) > 1:
                if _UNSHOWN.search(levels.pop()) and len(levels) == 1:
                    selectors = map(_SELECTOR.fullmatch, levels[0].rpartition(";")[2].split(","))
                    found.update(selector[1] for selector in selectors if selector)
                levels[-1] = ""
            elif not part.startswith("/*"):
                levels[-1] += part
    return frozenset(found)
