"""HTML as paragraphs. Nothing that it refers to is fetched, and no entity that it declares is expanded."""

from dataclasses import dataclass, replace
from typing import Any

import regex

from nlp.errors import ReadError
from nlp.readers.passages import Role
from nlp.readers.prose.grids import Cell, tabled
from nlp.readers.prose.paragraphs import Paragraph, has_words, one_line
from nlp.readers.prose.runs import Draft, Run
from nlp.readers.web.showing import Showing, showing, styled_away

MOST_DEPTH = 200
MOST_CHARACTERS = 30_000_000

_LEVELS = {f"h{level}": level for level in range(1, 7)}
_BLOCKS = frozenset(
    {"p", "div", "section", "article", "main", "aside", "header", "footer", "blockquote", "pre", "center", "hr"}
    | {"ul", "ol", "li", "dl", "dt", "dd", "figure", "figcaption", "details", "summary", "address", "form"}
    | {"table", "caption", "tr", "td", "th", "fieldset", "legend", *_LEVELS}
)
_DECLARATIONS = regex.compile(r"\A[^\[]{0,1000}?<!DOCTYPE[^>\[]*+\[.*?\]\s*>", regex.S | regex.I)
_SPACE = regex.compile(r"\s+")


@dataclass(frozen=True)
class Page:
    title: str | None
    paragraphs: list[Paragraph]
    withholds: bool


@dataclass(frozen=True)
class _Setting:
    """What an element takes from those around it."""

    role: Role = Role.PARAGRAPH
    level: int = 0
    secret: bool = False
    is_bold: bool = False
    keeps_lines: bool = False


def read_html(place: str, html: str, hidden: frozenset[str] = frozenset()) -> Page:
    """`hidden` is what style sheets outside the page hide."""
    root = _parse(place, html)
    if root is None:
        return Page(None, [], "<!--" in html)
    hidden |= styled_away(style.text or "" for style in root.iter("style"))
    reading = _Reading(hidden, has_main=root.find(".//main") is not None)
    reading.take(root, _Setting())
    reading.end(_Setting())
    outside = [*root.itersiblings(preceding=True), *root.itersiblings()]
    withholds = reading.withholds or any(map(_says_something, outside))
    return Page(one_line(root.findtext(".//head/title") or "") or None, reading.paragraphs, withholds)


def _parse(place: str, html: str) -> Any:
    from lxml import etree
    from lxml.html import HTMLParser

    if len(html) > MOST_CHARACTERS:
        raise ReadError(f"{place} has more than {MOST_CHARACTERS:,} characters of HTML. Import it in parts.")
    # The library drops what follows the end of the page, which a browser shows.
    html = regex.sub(r"(?i)</(?:body|html)\s*>", "", _DECLARATIONS.sub("", html))
    # Without `huge_tree` it would stop, and not say so, at a long picture written into the page.
    root = etree.fromstring(html.encode(errors="replace") or b" ", HTMLParser(encoding="utf-8", huge_tree=True))
    depth = 0
    for event, element in etree.iterwalk(root, events=("start", "end")) if root is not None else ():
        depth += 1 if event == "start" else -1
        if depth > MOST_DEPTH:
            raise ReadError(f"{place} nests its HTML more than {MOST_DEPTH} deep (line {element.sourceline}).")
    return root


def _says_something(element: Any) -> bool:
    if isinstance(element.tag, str):
        return has_words(element.text_content())
    # An XML declaration and a browser's conditions are parsed as comments too.
    return has_words(element.text or "") and not element.text.startswith(("?xml", "[if ", "[endif"))


class _Reading:
    def __init__(self, hidden: frozenset[str], has_main: bool) -> None:
        self.paragraphs: list[Paragraph] = []
        self.withholds = False
        self._hidden, self._has_main = hidden, has_main
        self._draft = Draft()

    def take(self, element: Any, around: _Setting) -> None:
        shown, tag = showing(element, self._hidden), element.tag
        if shown in (Showing.WITHHELD, Showing.NOT_LORE) or self._is_navigation(element):
            self.withholds = self.withholds or any(
                showing(each, self._hidden) in (Showing.WITHHELD, Showing.SECRET) and _says_something(each)
                for each in element.iter()
            )
            return
        setting = _within(around, tag, shown)
        if tag == "br":
            self._draft.runs.append(Run("\n", setting.secret))
        elif tag in _BLOCKS:
            self.end(around)
        if tag == "table" and _is_regular(element):
            self._table(element, setting)
            return
        self._add(element.text, setting)
        for child in element:
            self.take(child, setting)
            self._add(child.tail, setting)
        if tag in _BLOCKS:
            self.end(setting)

    def end(self, setting: _Setting) -> None:
        if self._draft.runs:
            self.paragraphs += self._draft.finish(setting.role, setting.level)

    def _add(self, text: str | None, setting: _Setting) -> None:
        if text:
            text = text if setting.keeps_lines else _SPACE.sub(" ", text)
            self._draft.runs.append(Run(text, setting.secret, setting.is_bold))

    def _is_navigation(self, element: Any) -> bool:
        if element.tag in ("header", "aside") and self._has_main:
            return next(element.iterancestors("main", "article"), None) is None
        if element.tag not in ("li", "sup"):
            return False
        # An entry of the page's own contents, or the mark of a footnote.
        links = "".join(link.text_content() for link in element.iter("a") if link.get("href", "")[:1] == "#")
        return len(links) > 0 and "".join(links.split()) == "".join(element.text_content().split())

    def _table(self, table: Any, setting: _Setting) -> None:
        rows: list[list[Cell]] = []
        for part in table:
            for row in part if part.tag in ("thead", "tbody", "tfoot") else [part]:
                ways = {showing(part, self._hidden), showing(row, self._hidden)}
                within = replace(setting, role=Role.PARAGRAPH, secret=setting.secret or Showing.SECRET in ways)
                if Showing.WITHHELD in ways:
                    self.withholds = True
                elif row.tag == "tr":
                    rows.append([self._cell(cell, within) for cell in row])
                else:
                    self.take(row, within)
        self.paragraphs += tabled(rows)

    def _cell(self, cell: Any, setting: _Setting) -> Cell:
        before = len(self.paragraphs)
        self.take(cell, setting)
        paragraphs = self.paragraphs[before:]
        del self.paragraphs[before:]
        return paragraphs


def _is_regular(table: Any) -> bool:
    """Whether all its text is in cells. Old pages wrap rows in forms and fonts."""
    stray = "(.|thead|tbody|tfoot|tr|*/tr)/text()[normalize-space()] | (tr|*/tr)/*[not(self::td or self::th)]"
    return not table.xpath(stray)


def _within(around: _Setting, tag: str, shown: Showing) -> _Setting:
    setting = replace(around, secret=True) if shown is Showing.SECRET else around
    if tag in _LEVELS:
        return replace(setting, role=Role.HEADING, level=_LEVELS[tag])
    if tag == "li":
        return replace(setting, role=Role.ITEM)
    if tag == "figcaption":
        return replace(setting, role=Role.ASIDE)
    if tag in ("b", "strong", "dt"):
        return replace(setting, is_bold=True)
    return replace(setting, keeps_lines=True) if tag == "pre" else setting
