"""Templates, with escaping on, and the filters that they share."""

from collections.abc import Mapping
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined

from api.console.diffs import diff_lines, without_echoes
from api.console.prose import linked, marked
from api.console.wording import counted, moment, plainly, sentence_case, words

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


_templates = _Templates(
    loader=PackageLoader(__package__), autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True
)
_templates.globals["static"] = static
_FILTERS = (counted, words, sentence_case, plainly, moment, linked, marked, diff_lines, without_echoes)
_templates.filters |= {each.__name__: each for each in _FILTERS}
_templates.filters["grouped"] = "{:,}".format


def render(template: str, values: Mapping[str, object]) -> str:
    return _templates.get_template(template).render(values)
