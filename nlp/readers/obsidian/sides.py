"""Lines such as `**Enemies:** Tobin, the Ash Cult`, which often name their notes without linking to them."""

import re
from collections.abc import Iterator

import regex

SIDES = frozenset({"ALLY_OF", "ENEMY_OF", "RIVAL_OF", "FRIEND_OF"})

# From the colon backwards, since every note is searched at every import.
_LINE = regex.compile(r":(?<=(?i:(?:all(?:y|ie)|enem(?:y|ie)|foe|rival|friend)s?)[*_]{0,3}:)[*_]*(.+)")
_NAME = re.compile(r"[\w'’ -]{1,100}")


def plain_names(value: str) -> Iterator[str]:
    """Each with and without an article. One that a remark follows, as in "Tobin (once)", is in doubt."""
    for part in re.split(r"[,;]", value):
        if _NAME.fullmatch(name := part.strip(" *_.")):
            bare = re.sub(r"^(?:and )?(?:the )?", "", name, flags=re.IGNORECASE)
            yield from (bare, f"The {bare}")


def plain_names_in(body: str) -> Iterator[str]:
    """Of every such line, wherever it stands."""
    return (name for line in _LINE.finditer(body) for name in plain_names(line[1]))


def is_side_line(text: str) -> bool:
    return bool(_LINE.search(text))
