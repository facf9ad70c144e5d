"""Numbers, names and times as a page says them."""

import re
from datetime import UTC, datetime

from markupsafe import Markup

_LONGEST_MESSAGE = 150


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


def shortened(message: str) -> str:
    """As one line, fit for a commit's message."""
    line = " ".join(message.split())
    return line if len(line) <= _LONGEST_MESSAGE else f"{line[: _LONGEST_MESSAGE - 1]}…"
