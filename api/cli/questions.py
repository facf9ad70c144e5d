"""Questions for a person at a terminal. The end of input, Ctrl-D, backs out of them."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from api.cli.failures import CommandError
from api.cli.output import ask, paragraph, table

T = TypeVar("T")


class BackedOutError(Exception):
    pass


def answer(question: str, *, required: bool = False) -> str:
    while (typed := ask(question)) is not None:
        if typed or not required:
            return typed
    raise BackedOutError


def agrees(question: str, *, default: bool = False) -> bool:
    while (typed := answer(f"{question} [{'Y/n' if default else 'y/N'}]").lower()) not in ("", "y", "yes", "n", "no"):
        pass
    return typed.startswith("y") if typed else default


def choice(question: str, rows: Sequence[Sequence[str]], default: int | None = 0) -> int:
    """The index of a row, which is chosen by its number or by how its first cell begins."""
    table((), [(f"{at}.", *row) for at, row in enumerate(rows, 1)], 2)
    names = [row[0].casefold() for row in rows]
    while True:
        typed = answer(question + ("" if default is None else f" [{default + 1}]"), required=default is None).casefold()
        if not typed and default is not None:
            return default
        found = (
            [at for at in range(len(rows)) if typed == str(at + 1)]
            or [at for at, name in enumerate(names) if name == typed]
            or [at for at, name in enumerate(names) if name.startswith(typed)]
        )
        if len(found) == 1:
            return found[0]
        paragraph(f"Type a number from 1 to {len(rows)}.", style="yellow")


def until_accepted(attempt: Callable[[], T]) -> T:
    """A refusal costs one answer, and not all those before it."""
    while True:
        try:
            return attempt()
        except CommandError as error:
            paragraph(str(error), style="yellow")
