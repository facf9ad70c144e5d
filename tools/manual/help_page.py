"""A page of what `--help` says, so that the manual need not repeat it."""

from collections.abc import Iterator
from typing import Any

import typer

from api.cli.main import app


def commands() -> dict[str, Any]:
    """Every command and group, by its words after `canonry`, as the context that would parse it."""
    program = typer.main.get_command(app)
    return dict(_under(program.context_class(program, info_name="canonry", terminal_width=100), ""))


def help_page() -> str:
    sections = (
        f"{'###' if ' ' in name else '##'} {name}\n\n```text\n{context.get_help()}\n```\n"
        for name, context in sorted(commands().items())
    )
    return "\n".join(["# Every command's help\n", "[The command line](cli.md) lists them by subject.\n", *sections])


def _under(context: Any, path: str) -> Iterator[tuple[str, Any]]:
    group = context.command
    for name in group.list_commands(context) if hasattr(group, "list_commands") else ():
        command = group.get_command(context, name)
        if not command.hidden:
            inner = command.context_class(command, info_name=name, parent=context)
            yield path + name, inner
            yield from _under(inner, f"{path}{name} ")
