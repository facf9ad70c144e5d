"""Which module has which command, so that running one imports no other. Help lists them in this order."""

from collections.abc import MutableMapping
from functools import cache
from importlib import import_module
from typing import Any

import typer
from typer.core import TyperGroup

from api.cli.dashes import TAKES_NEGATIVES

# The commands that are plain functions, with their modules.
_FUNCTIONS = {
    "demo": "serving.demo",
    "serve": "serving.serve",
    "play": "playing.play",
    "drivers": "playing.drivers",
    "import": "importing.import_files",
    "search": "search.search",
    "timeline": "timeline.timeline",
    "roll": "dice.roll",
    "diff": "history.diff",
    "retcon": "retcon.retcon",
    "revert": "undoing.revert",
    "rollback": "undoing.rollback",
    "reveal": "audiences.reveal",
    "conceal": "audiences.conceal",
    "verify": "database.verify",
    "graphql": "graphql.graphql",
    "schema": "graphql.schema",
}
# The modules that have an `app`, with the commands in it.
_APPS = {
    "history": "history",
    "clock": "time",
    "stories": "story scene",
    "archives": "export restore archives",
    "vault": "vault",
    "retention": "retention",
    "assets": "asset",
    "tavern": "lorebook activate card",
    "tracker": "model tracker",
    "reconciling": "reconcile",
    "asking": "ask",
    "contexts": "context",
    "surroundings": "around path compare",
    "knowledge": "claims who-knows knows",
    "contradictions": "axiom contradictions settle",
    "network": "network",
    "exploring": "explore",
    "rules": "rules sheet",
    "personas": "persona",
    "protection": "protect unprotect protected",
    "quarantine": "quarantine",
    "assistants": "mcp",
    "doctor": "doctor",
    "games": "record game",
    "recaps": "recap recaps",
    "threads": "threads agency thread",
    "hooks": "faction-turn hooks hook",
    "outlines": "outline",
    "mysteries": "mystery",
    "prep": "prep",
    "what_ifs": "what-if",
}
# Those whose `app` is one group, which prints its help when it is given no command.
_GROUPS = {
    "goals": "goal",
    "universes": "universe",
    "entities": "entity",
    "sources": "source",
    "reviews": "review",
    "schedule": "schedule",
    "deadlines": "deadline",
    "contracts": "contract",
    "presence": "presence",
    "state": "state",
    "tokens": "token",
    "database": "db",
}
SOURCES = _FUNCTIONS | {name: module for module, names in (_APPS | _GROUPS).items() for name in names.split()}


class Catalogue(TyperGroup):
    def get_command(self, ctx: Any, cmd_name: str) -> Any:
        return _commands_of(cmd_name).get(cmd_name) if cmd_name in SOURCES else self.commands.get(cmd_name)

    @property
    def commands(self) -> MutableMapping[str, Any]:
        """All of them, for help and for a mistyped name."""
        return {name: command for listed in SOURCES for name, command in _commands_of(listed).items()}

    @commands.setter
    def commands(self, registered: MutableMapping[str, Any]) -> None:
        assert not registered, "A command is added in the tables above."


def help_if_bare(context: typer.Context) -> None:
    if context.invoked_subcommand is None:
        print(context.get_help())


def _commands_of(name: str) -> MutableMapping[str, Any]:
    return _built(SOURCES[name], name if name in _FUNCTIONS else None)


@cache
def _built(source: str, name: str | None) -> MutableMapping[str, Any]:
    file, _, function = source.partition(".")
    module, holder = import_module(f"api.cli.commands.{file}"), typer.Typer(rich_markup_mode=None)
    if function:
        holder.command(name, context_settings=TAKES_NEGATIVES if name == "roll" else None)(getattr(module, function))
    elif file in _GROUPS:
        holder.add_typer(module.app, callback=help_if_bare, invoke_without_command=True)
    else:
        holder.add_typer(module.app)
    return typer.main.get_group(holder).commands
