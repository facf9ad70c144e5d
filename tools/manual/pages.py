"""The manual's Markdown, read as GitHub reads it."""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import pairwise

from markdown_it import MarkdownIt
from markdown_it.token import Token

CONTENTS = "README.md"

_MARKDOWN = MarkdownIt("commonmark").enable("table")
# Code comes first, so that what only looks like a link or a comment is passed over.
_CODE = r"(?P<code>(?P<ticks>`+)[\s\S]*?(?<!`)(?P=ticks)(?!`))"
_TARGET = re.compile(rf"{_CODE}|(?<=\]\()(?P<target>[^()\s]+)(?=\))")
_COMMENT = re.compile(rf"{_CODE}|^ *<!--.*-->\n", re.MULTILINE)


class ManualError(Exception):
    """Something that the manual's author can mend."""


@dataclass(frozen=True)
class Part:
    title: str
    # Each page's file name, with the title that the contents give it.
    pages: dict[str, str]


def tokens(text: str) -> list[Token]:
    return _MARKDOWN.parse(text)


def targets(text: str) -> Iterator[str]:
    """Of every link and picture."""
    for token in tokens(text):
        for child in token.children or ():
            if child.type in ("link_open", "image"):
                yield str(child.attrs.get("href", child.attrs.get("src")))


def anchors(text: str) -> set[str]:
    seen: Counter[str] = Counter()
    found = set()
    for opening, heading in pairwise(tokens(text)):
        if opening.type == "heading_open":
            slug = re.sub(r"[^\w -]", "", _words(heading)).lower().replace(" ", "-")
            found.add(f"{slug}-{seen[slug]}" if seen[slug] else slug)
            seen[slug] += 1
    return found


def parts(contents: str) -> list[Part]:
    """Each second-level heading of the contents page, with the pages that are linked under it."""
    found = []
    for section in re.split(r"^## ", contents, flags=re.MULTILINE)[1:]:
        links = re.findall(r"^- \[(.+?)\]\(([^/#)]+\.md)\)", section, re.MULTILINE)
        found.append(Part(section.partition("\n")[0].strip(), {name: title for title, name in links}))
    return found


def relinked(text: str, new_target: Callable[[str], str]) -> str:
    return _TARGET.sub(lambda found: found["code"] or new_target(found["target"]), text)


def without_comments(text: str) -> str:
    return _COMMENT.sub(lambda found: found["code"] or "", text)


def _words(inline: Token) -> str:
    return "".join(child.content for child in inline.children or () if child.type in ("text", "code_inline"))
