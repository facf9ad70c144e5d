"""`graphql` and `schema`."""

import sys
from typing import Annotated

import typer

from api.cli.client import connect, graphql_error
from api.cli.failures import CommandError
from api.cli.json_input import json_object, text_or_stdin
from api.cli.options import AsJson
from api.cli.output import print_json


def graphql(
    query: Annotated[str, typer.Argument(metavar="QUERY", help="A query or a mutation, or - for standard input.")],
    variables: Annotated[str, typer.Option(metavar="JSON", help="An object, or - for standard input.")] = "{}",
    as_json: Annotated[bool, typer.Option("--json", help="Changes nothing: the reply is always JSON.")] = False,
) -> None:
    """Run one operation as the admin and print the reply.

    The status is 1 if the reply has `errors`. A mutation's `userErrors` are data, and leave it at 0.
    """
    if query == variables == "-":
        raise CommandError("The query and --variables cannot both come from standard input.")
    values, operation = json_object(variables, "--variables"), text_or_stdin(query)
    if not operation.strip():
        raise CommandError("The query is empty.")
    with connect() as client:
        reply = client.reply(operation, values)
    print_json(reply)
    if "errors" in reply:
        raise graphql_error(reply["errors"])


def schema(as_json: AsJson = False) -> None:
    """Print the GraphQL schema. Needs no database."""
    from api.schema import root

    text = root.schema.as_str() + "\n"
    if as_json:
        print_json({"schema": text})
    else:
        # As bytes, so that the file is the same on every system.
        sys.stdout.buffer.write(text.encode())
