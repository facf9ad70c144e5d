"""The rows of a Markdown table."""

import re
from collections.abc import Sequence

_CELL = re.compile(r"(?:\[\[[^\[\]]*+\]\]|`[^`]*+`|\\.?|[^|\\])*+")
_DIVIDER = re.compile(r"(?=.*\|)(?=.*-)[\s|:-]+")


def is_divider(text: str) -> bool:
    return "-" in text and _DIVIDER.fullmatch(text) is not None


def cells(text: str) -> list[str]:
    """A bar inside a link or code parts nothing."""
    text = text.strip()
    found, at = [], int(text.startswith("|"))
    while at < len(text) and (cell := _CELL.match(text, at)):
        found.append(cell[0].strip())
        at = cell.end() + 1
    return found or [""]


def row(its_cells: Sequence[str]) -> str:
    return f"| {' | '.join(its_cells)} |"
