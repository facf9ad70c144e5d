"""Browser's style sheet, from which Bloom takes its colours too."""

import re
from collections.abc import Iterable
from functools import cache

from cypher.statements import ROOT

STYLE = ROOT / "browser" / "canonry.grass"

# A caption is quoted, and has braces of its own.
_RULE = re.compile(r"([\w.]+)\s*\{((?:'[^']*'|[^'}])*)\}")
_PROPERTY = re.compile(r"([\w-]+):\s*'?([^;']*)'?;")


@cache
def rules() -> dict[str, dict[str, str]]:
    """By selector, such as `node.Faction`."""
    found = _RULE.findall(STYLE.read_text(encoding="utf-8"))
    return {selector: dict(_PROPERTY.findall(body)) for selector, body in found}


def style_of(tag: str, classes: Iterable[str]) -> dict[str, str]:
    """As Browser works it out: of the rules that match, the later wins."""
    selectors = {tag, *(f"{tag}.{each}" for each in classes)}
    return {name: value for selector, rule in rules().items() if selector in selectors for name, value in rule.items()}
