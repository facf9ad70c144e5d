"""Everything that commands print goes through here, so that no text of a user's can drive the terminal."""

import codecs
import io
import json
import re
import shutil
import sys
import textwrap
from collections.abc import Iterable, Sequence
from datetime import datetime

from rich.cells import cell_len

# Control characters, and those that reorder the text around them.
_UNSAFE = re.compile(r"[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
_UNSAFE_IN_JSON = re.compile(r"[\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
_BREAK = re.compile(r" *[\t\n\r\u2028\u2029]\s*")
_STAND_INS = {"“": '"', "”": '"', "‘": "'", "’": "'", "…": "...", "–": "-", "—": "--"}
_WIDEST_COLUMN = 40


def _escaped(text: str) -> str:
    return text.encode("unicode_escape").decode("ascii")


def _stand_in(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeEncodeError)
    return "".join(_STAND_INS.get(each) or _escaped(each) for each in error.object[error.start : error.end]), error.end


def tolerate_any_encoding() -> None:
    codecs.register_error("canonry", _stand_in)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="canonry")


def plain(text: str) -> str:
    """As one line, with its control characters spelt out."""
    return _UNSAFE.sub(lambda found: _escaped(found[0]), _BREAK.sub(" ", text))


def say(text: str = "", indent: int = 0, style: str = "") -> None:
    """Print one line, however long, so that a link or a command can be copied from it."""
    line = " " * indent + plain(text)
    if style and sys.stdout.isatty():
        from rich.console import Console
        from rich.text import Text

        Console(soft_wrap=True).print(Text(line, style))
    else:
        print(line)


def paragraph(text: str, indent: int = 0, style: str = "", lead: str = "") -> None:
    """Print prose. On a terminal it wraps, and hangs from its lead."""
    lines = [plain(text)]
    if sys.stdout.isatty():
        width = max(30, min(shutil.get_terminal_size().columns, 120) - indent - len(lead) - 1)
        lines = textwrap.wrap(lines[0], width, break_on_hyphens=False) or lines
    for at, line in enumerate(lines):
        say((" " * len(lead) if at else lead) + line, indent, style)


def highlighted(parts: Sequence[tuple[str, bool]], lead: str = "") -> None:
    """Print prose as `paragraph` does, with the parts that are marked standing out on a terminal."""
    if not sys.stdout.isatty():
        say(lead + "".join(text for text, _ in parts))
        return
    from rich.console import Console
    from rich.text import Text

    console, whole = Console(soft_wrap=True), Text.assemble(*((plain(text), "bold" * marked) for text, marked in parts))
    width = max(30, min(shutil.get_terminal_size().columns, 120) - len(lead) - 1)
    for at, line in enumerate(whole.wrap(console, width)):
        line.rstrip()
        console.print(Text(" " * len(lead) if at else lead) + line)


def heading(text: str) -> None:
    say()
    say(text, style="bold")


def table(header: Sequence[str], rows: Iterable[Sequence[object]], indent: int = 0) -> None:
    """Print aligned columns. Nothing is cut: a very long cell pushes the rest of its row along."""
    cells = [[plain("" if cell is None else str(cell)) for cell in row] for row in (header, *rows) if row]
    widths = [min(max(map(cell_len, column)), _WIDEST_COLUMN) for column in zip(*cells, strict=True)]
    for at, row in enumerate(cells):
        padded = (cell + " " * (width - cell_len(cell)) for cell, width in zip(row, widths, strict=True))
        say("  ".join(padded).rstrip(), indent, "bold" if header and not at else "")


def properties(pairs: Iterable[tuple[str, object]]) -> None:
    """Print the labels that have a value."""
    shown = [(label, str(value)) for label, value in pairs if value not in (None, "")]
    width = max((len(label) for label, _ in shown), default=0) + 2
    for label, value in shown:
        paragraph(value, 2, lead=label.ljust(width))


def print_json(value: object, indent: int | None = 2) -> None:
    is_utf8 = codecs.lookup(sys.stdout.encoding or "ascii").name == "utf-8"
    text = json.dumps(value, indent=indent, ensure_ascii=not is_utf8)
    print(_UNSAFE_IN_JSON.sub(lambda found: f"\\u{ord(found[0]):04x}", text))


def is_at_terminal() -> bool:
    """Whether there is a person to ask."""
    return sys.stdin.isatty() and sys.stdout.isatty()


def ask(question: str) -> str | None:
    """A line from the user, or None at the end of input."""
    sys.stdout.flush()
    print(plain(question), end=" ", file=sys.stderr, flush=True)
    line = sys.stdin.readline()
    if not (line and sys.stdin.isatty()):
        print(file=sys.stderr)
    return line.strip() if line else None


def counted(number: int, one: str, many: str = "") -> str:
    return f"{number:,} {one if number == 1 else many or one + 's'}"


def local_time(moment: str) -> str:
    return datetime.fromisoformat(moment).astimezone().strftime("%Y-%m-%d %H:%M")
