"""Links and embeds, as Obsidian writes and shows them."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from urllib.parse import unquote

_WIKI = r"\[\[(?P<target>[^\[\]|\n]*+)(?:\|(?P<label>[^\[\]\n]*+))?\]\]"
_RELATIVE = (
    r"\[(?P<words>[^\[\]\n]*+)\]\((?!<?(?:[a-zA-Z][\w+.-]*:|#|//))"
    r"(?:<(?P<bracketed>[^<>\n]++)>|(?P<path>(?:[^()\n\"]|\([^()\n]*+\))++))(?: *\"[^\"\n]*\")?\)"
)
LINK = re.compile(rf"{_WIKI}|{_RELATIVE}")
_LINK_OR_EMBED = re.compile(rf"!?(?:{_WIKI}|{_RELATIVE})")


@dataclass(frozen=True)
class Link:
    """`target` is a name or a path, without any heading. It is empty for a link within the note."""

    target: str
    label: str
    is_embed: bool = False

    @property
    def name(self) -> str:
        return _name(self.target)


def links_in(text: str) -> Iterator[Link]:
    return (_link(found) for found in LINK.finditer(text))


def shown(text: str) -> str:
    """With each link as its words, and no embeds. A path is no part of the lore, and may give a secret away."""
    return _LINK_OR_EMBED.sub(_words, text) if "[" in text else text


def _words(found: re.Match[str]) -> str:
    link = _link(found)
    return "" if found[0].startswith("!") else link.label


def _link(found: re.Match[str]) -> Link:
    is_embed = found.string[max(found.start() - 1, 0)] == "!"
    if found["target"] is None:
        path = (found["bracketed"] or found["path"]).partition("#")[0]
        return Link(unquote(path).strip(), found["words"], is_embed)
    # In a table the bar is escaped.
    target, _, heading = found["target"].removesuffix("\\").partition("#")
    return Link(target.strip(), (found["label"] or "").strip() or _name(target) or heading, is_embed)


def _name(target: str) -> str:
    return target.strip().rpartition("/")[2].removesuffix(".md")
