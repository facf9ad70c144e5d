"""The `canonry` program.

Importing the schema takes seconds, so nothing that this module imports may do it before a command needs it.
"""

import gc
import os
import sys
from collections.abc import Sequence
from functools import cache
from typing import Annotated

import typer

from api.cli.catalogue import Catalogue, help_if_bare
from api.cli.failures import INTERRUPTED, logging_to_file, report
from api.cli.output import is_at_terminal, say, tolerate_any_encoding

app = typer.Typer(
    cls=Catalogue,
    add_completion=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)
_built = cache(typer.main.get_command)


@app.callback(invoke_without_command=True)
def canonry(
    context: typer.Context, version: Annotated[bool, typer.Option("--version", help="Print the version.")] = False
) -> None:
    """Keep a fictional world's canon: what is true, on what evidence, and who knows it.

    To see it at work, run: canonry demo
    """
    if version:
        from importlib import metadata

        try:
            say(f"canonry {metadata.version('canonry')}")
        except metadata.PackageNotFoundError:
            say("canonry (a checkout that is not installed)")
        raise typer.Exit
    if context.invoked_subcommand is None and is_at_terminal():
        from api.cli.menu import offer_menu

        offer_menu(_invoke)
        return
    help_if_bare(context)


def run(arguments: Sequence[str]) -> int:
    """Run one command, and return its exit status."""
    tolerate_any_encoding()
    with logging_to_file():
        try:
            status = _invoke(arguments)
            sys.stdout.flush()
        except (Exception, KeyboardInterrupt) as error:
            return report(error)
    return status


def _invoke(arguments: Sequence[str]) -> int:
    # Typer's own `main` would swallow Ctrl-C and a closed pipe, and spread a usage error over several lines.
    command = _built(app)
    try:
        with command.make_context("canonry", list(arguments)) as context:
            command.invoke(context)
    except typer.Exit as end:
        return end.exit_code
    return 0


def main() -> None:
    # Starting up and reading a vault make millions of objects that last, which the default would go over and over.
    gc.set_threshold(100_000)
    # A reader that wakes waits this long for a busy thread, such as an import's, and it wakes dozens of times a page.
    sys.setswitchinterval(0.0002)
    status = run(sys.argv[1:])
    if status == INTERRUPTED:
        # Ctrl-C cannot stop a resolver's thread, and Python would wait for it. Neo4j rolls back what it was writing.
        os._exit(status)
    # Otherwise Python goes over every object again on its way out.
    gc.freeze()
    sys.exit(status)


if __name__ == "__main__":
    main()
