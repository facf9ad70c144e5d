"""Reads a command line as the program would, and runs nothing."""

from functools import cache

from tools.manual.help_page import commands

contexts = cache(commands)


def split(arguments):
    """The longest name of a command that the arguments begin with, and the rest of them."""
    names = (" ".join(arguments[:length]) for length in range(len(arguments), 0, -1))
    name = next((each for each in names if each in contexts()), "")
    return name, arguments[len(name.split()) :]


def command(name):
    return contexts()[name].command if name else contexts()["demo"].parent.command


def options(name):
    return {"--help", *(word for each in command(name).params for word in (*each.opts, *each.secondary_opts))}


def is_group(name):
    return hasattr(command(name), "list_commands")


def parse(arguments):
    """The values of the command's parameters. It raises what the program would for a wrong line."""
    name, rest = split(arguments)
    assert not (is_group(name) and rest and not rest[0].startswith("-")), f"No such command: {name} {rest[0]}"
    if "--help" in rest or "--version" in rest:
        assert set(rest) <= options(name)
        return {}
    return command(name).make_context(name, list(rest)).params
