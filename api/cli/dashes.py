"""Arguments that may begin with a minus sign, as in `state adjust favor -5` or `time set day -40`."""

import re
from collections.abc import Iterable

import typer

# The parser would take `-5` for an option. With this it passes on every option that it does not know.
TAKES_NEGATIVES = {"ignore_unknown_options": True}


def words_of(context: typer.Context, words: Iterable[str]) -> str:
    """The words as one text. A mistyped option must not be taken for one of them."""
    words = list(words)
    for word in words:
        if re.fullmatch(r"--?[A-Za-z][\w-]*(=.*)?", word):
            context.fail(f"No such option: {word}")
    return " ".join(words)
