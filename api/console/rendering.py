"""Templates, with escaping on, and the filters that they share."""

import re
from collections.abc import Mapping
from datetime import UTC, datetime
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from api.console import prose

STATIC = Path(__file__).with_name("static")


class _Templates(Environment):
    def getattr(self, obj: Any, attribute: str) -> Any:
        # GraphQL has fields called `values`, `items` and `keys`.
        return obj[attribute] if isinstance(obj, dict) and attribute in obj else super().getattr(obj, attribute)


@cache
def _version() -> str:
    return sha256(b"".join(each.read_bytes() for each in sorted(STATIC.iterdir()))).hexdigest()[:8]


def static(name: str) -> str:
    """A file's address. It changes when any of them does, since scripts import one another."""
    return f"/static/{_version()}/{name}"


def counted(number: int, one: str, many: str = "") -> str:
    return f"{number:,} {one if number == 1 else many or one + 's'}"


def words(name: str) -> str:
    """`ALLY_OF` as "ally of", `techLevel` as "tech level"."""
    return name if name in ("PC", "NPC", "GM") else re.sub(r"(?<=[a-z])(?=[A-Z])|_", " ", name).lower()


def sentence_case(text: str) -> str:
    return text[:1].upper() + text[1:]


def moment(iso: str) -> Markup:
    """A real time. The script puts it in the browser's own zone."""
    shown = datetime.fromisoformat(iso).astimezone(UTC).strftime("%Y-%m-%d %H:%M UTC")
    return Markup('<time datetime="{}">{}</time>').format(iso, shown)


_templates = _Templates(
    loader=PackageLoader(__package__), autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True
)
_templates.globals["static"] = static
_templates.filters |= {each.__name__: each for each in (counted, words, sentence_case, moment, *prose.FILTERS)}
_templates.filters["grouped"] = "{:,}".format


def render(template: str, values: Mapping[str, object]) -> str:
    return _templates.get_template(template).render(values)
