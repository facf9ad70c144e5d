"""How a rule names folders, tags, fields and headings, whatever their case and spelling."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fnmatch import fnmatchcase
from functools import lru_cache

import regex

from nlp.names import fold

_NUMBERING = regex.compile(r"^(?:\d[\d.]*\p{L}?[\s._)-]+|z+[_ -]+|[^\p{L}\p{N}]+)+(?=[\p{L}\p{N}])")
_NOT_WORD = regex.compile(r"[^\p{L}\p{M}\p{N}]+")


@lru_cache(maxsize=16_384)
def squashed(name: str) -> str:
    """`Trade Partners`, `trade_partners` and `tradePartners` are one name."""
    return _NOT_WORD.sub("", fold(name))


def spaced(name: str) -> str:
    return _NOT_WORD.sub(" ", fold(name)).strip()


@lru_cache(maxsize=16_384)
def unnumbered(folder: str) -> str:
    """`03b Factions` and `z_Factions` are `factions`: the rest only sorts them."""
    return _NUMBERING.sub("", fold(folder))


def tag_key(tag: str) -> str:
    return "/".join(map(squashed, tag.strip("#/ ").split("/")))


def has_tag(tags: Iterable[str], wanted: str) -> bool:
    """As in Obsidian, `place` also finds `place/town`. Both are keys."""
    return any(tag == wanted or tag.startswith(f"{wanted}/") for tag in tags)


def folder_depth(folders: Sequence[str], pattern: str) -> tuple[int, int] | None:
    """How deep the innermost run of folders that the pattern names ends, and how long it is."""
    wanted = [part for part in fold(pattern).replace("\\", "/").split("/") if part not in ("", ".")]
    for end in range(len(folders), len(wanted) - 1, -1):
        if all(map(_is_named, folders[end - len(wanted) : end], wanted)):
            return end, len(wanted)
    return None


@lru_cache(maxsize=16_384)
def _is_named(folder: str, pattern: str) -> bool:
    return any(name == pattern or fnmatchcase(name, pattern) for name in (fold(folder), unnumbered(folder)))


@dataclass(frozen=True)
class Marks:
    """What the rules call secret, or what they call public."""

    folders: tuple[str, ...] = ()
    tags: tuple[str, ...] = ()
    fields: tuple[str, ...] = ()
    headings: tuple[str, ...] = ()

    def has_folder(self, folders: Sequence[str]) -> tuple[int, int] | None:
        return max(filter(None, (folder_depth(folders, pattern) for pattern in self.folders)), default=None)

    def has_tag(self, tag: str) -> bool:
        return any(has_tag([tag], tag_key(wanted)) for wanted in self.tags)

    def has_field(self, name: str) -> bool:
        return any(squashed(name) == squashed(wanted) for wanted in self.fields if "=" not in wanted)

    def has_value(self, name: str, value: str) -> bool:
        pairs = (wanted.split("=", 1) for wanted in self.fields if "=" in wanted)
        return any((squashed(field), squashed(wanted)) == (squashed(name), squashed(value)) for field, wanted in pairs)
