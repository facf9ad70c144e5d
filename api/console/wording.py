"""Numbers, names and times as a page says them."""

import re
from datetime import UTC, datetime

from markupsafe import Markup

_LONGEST_MESSAGE = 150
_PLAINER = (
    (re.compile(r" matches several entities: .* Use an id\.$"), " is the name of several pages. Choose one of them."),
    (re.compile(r"^knownTo must be one of this token's"), "You can view the world only as one of your own"),
)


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


def shortened(message: str, most: int = _LONGEST_MESSAGE) -> str:
    """As one line, fit for a commit's message."""
    line = " ".join(message.split())
    return line if len(line) <= most else f"{line[: most - 1]}…"


def plainly(problem: str) -> str:
    """The API's message, for somebody who has a form and has never seen an id or an argument."""
    for said, plain in _PLAINER:
        problem = said.sub(plain, problem)
    return problem
