"""Progress on standard error: a bar on a terminal, and otherwise a line for each stage."""

import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager

from api.cli.output import plain
from nlp.progress import Progress, silent


@contextmanager
def showing_progress() -> Iterator[Progress]:
    """Print nothing else meanwhile: the bar is wiped at the end."""
    turn = threading.Lock()
    with _bar() if sys.stderr.isatty() else _lines() as show:

        def report(stage: str, done: int, total: int | None) -> None:
            with turn:
                show(stage, done, total)

        try:
            yield report
        finally:
            # After Ctrl-C the work's thread goes on reporting, and would bring the bar back and hide the cursor.
            with turn:
                show = silent


@contextmanager
def _lines() -> Iterator[Progress]:
    seen: set[str] = set()

    def report(stage: str, done: int, total: int | None) -> None:
        if stage not in seen:
            seen.add(stage)
            print(plain(stage), file=sys.stderr, flush=True)

    yield report


@contextmanager
def _bar() -> Iterator[Progress]:
    from rich import progress as rich
    from rich.console import Console

    bar = rich.Progress(
        rich.TextColumn("{task.description}", markup=False),
        rich.BarColumn(),
        rich.TaskProgressColumn(),
        rich.TimeElapsedColumn(),
        console=Console(stderr=True),
        transient=True,
        redirect_stdout=False,
    )
    shown: tuple[str, int | None] | None = None

    def report(stage: str, done: int, total: int | None) -> None:
        nonlocal shown
        if shown != (stage, total):
            # A new task, because `update` cannot take a total back to unknown.
            shown = (stage, total)
            for task in bar.task_ids:
                bar.remove_task(task)
            bar.add_task(plain(stage), total=total)
            bar.start()
        for task in bar.task_ids:
            bar.update(task, completed=done)

    try:
        yield report
    finally:
        if shown:
            bar.stop()
