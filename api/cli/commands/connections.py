"""`model`."""

import getpass
import sys
from typing import Annotated, Any, Literal

import typer

from api.cli.client import ERRORS, PAGE, Json, connect
from api.cli.failures import CommandError
from api.cli.lookup import find_universe
from api.cli.options import AsJson, InUniverse, Limit
from api.cli.output import local_time, print_json, say, table
from api.cli.tracker_pages import USAGE, money, usage_line
from graph.errors import quoted

app = typer.Typer(name="model", help="Keep connections to language models.")

_CONNECTION = """id name url model isDefault hasKey replyFormat contextTokens replyTokens temperature timeoutSeconds
    parallelCalls inputPrice outputPrice"""
_SHOWN = f"connection {{ {_CONNECTION} }} {ERRORS}"
_LIST = f"{{ modelConnections {{ {_CONNECTION} }} }}"
_ADD = f"""mutation($input: ModelConnectionInput!, $key: String) {{
    modelConnectionCreate(input: $input, key: $key) {{ {_SHOWN} }} }}"""
_EDIT = f"""mutation($connection: String!, $input: ModelConnectionEditInput!, $key: String) {{
    modelConnectionEdit(connection: $connection, input: $input, key: $key) {{ {_SHOWN} }} }}"""
_REMOVE = f"mutation($connection: String!) {{ modelConnectionDelete(connection: $connection) {{ {_SHOWN} }} }}"
_TEST = f"""mutation($connection: String!) {{
    modelConnectionTest(connection: $connection) {{ failure seconds usage {{ {USAGE} }} {_SHOWN} }} }}"""
_LOG = f"""query($universe: String!, $first: Int, $after: String) {{ universe(ref: $universe) {{
    modelRuns(first: $first, after: $after) {{ {PAGE}
        nodes {{ id purpose author createdAt connection model seconds error usage {{ {USAGE} }} }} }} }} }}"""

_FIELDS = {
    "context": "contextTokens",
    "reply": "replyTokens",
    "reply_format": "replyFormat",
    "temperature": "temperature",
    "timeout": "timeoutSeconds",
    "parallel": "parallelCalls",
    "input_price": "inputPrice",
    "output_price": "outputPrice",
    "url": "url",
    "model": "model",
}

_Name = Annotated[str, typer.Argument(metavar="NAME", help="What keepers call it.")]
_URL = typer.Option("--url", metavar="URL", help="An OpenAI-compatible endpoint, such as http://localhost:8080/v1.")
_MODEL = typer.Option("--model", metavar="MODEL", help="The endpoint's name for the model.")
# As an argument, a key would be in the shell's history and the list of processes.
_AskKey = Annotated[bool, typer.Option("--ask-key", help="Ask for its key, or read that from standard input.")]
_Context = Annotated[int | None, typer.Option(metavar="TOKENS", help="The size of the model's context (8192).")]
_Reply = Annotated[int | None, typer.Option(metavar="TOKENS", help="The longest reply (4096).")]
_Format = Annotated[
    Literal["json-schema", "json-object", "text"] | None,
    typer.Option(case_sensitive=False, help="What the endpoint can enforce (json-schema)."),
]
_Temperature = Annotated[float | None, typer.Option(metavar="N", help="From 0 to 2 (the endpoint's own).")]
_Timeout = Annotated[int | None, typer.Option(metavar="SECONDS", help="How long a call may take (300).")]
_Parallel = Annotated[int | None, typer.Option(metavar="N", help="How many calls at once (2).")]
_Price = Annotated[float | None, typer.Option(metavar="PRICE", help="For a million tokens.")]


@app.callback(invoke_without_command=True)
def _help_if_bare(context: typer.Context) -> None:
    if context.invoked_subcommand is None:
        print(context.get_help())


@app.command("list")
def list_connections(as_json: AsJson = False) -> None:
    """List the connections."""
    with connect() as client:
        connections = client.read(_LIST, "modelConnections")
    if as_json:
        print_json(connections)
    elif connections:
        table(("Name", "Model", "URL", "Key", "Context", "At once", "Prices in, out"), map(_row, connections))
    else:
        say("There is no connection. Add one with: canonry model add NAME --url URL --model MODEL")


@app.command()
def add(
    command: typer.Context,
    name: _Name,
    url: Annotated[str, _URL],
    model: Annotated[str, _MODEL],
    ask_key: _AskKey = False,
    context: _Context = None,
    reply: _Reply = None,
    reply_format: _Format = None,
    temperature: _Temperature = None,
    timeout: _Timeout = None,
    parallel: _Parallel = None,
    input_price: _Price = None,
    output_price: _Price = None,
    as_json: AsJson = False,
) -> None:
    """Save a connection, for the keepers of every universe."""
    given, key = _given(command) | {"name": name}, _read_key() if ask_key else None
    with connect() as client:
        _say("Saved", client.write(_ADD, "modelConnectionCreate", input=given, key=key), as_json)


@app.command()
def edit(
    command: typer.Context,
    name: _Name,
    rename: Annotated[str | None, typer.Option(metavar="NAME", help="Its new name.")] = None,
    url: Annotated[str | None, _URL] = None,
    model: Annotated[str | None, _MODEL] = None,
    ask_key: _AskKey = False,
    no_key: Annotated[bool, typer.Option("--no-key", help="Forget its key.")] = False,
    context: _Context = None,
    reply: _Reply = None,
    reply_format: _Format = None,
    temperature: _Temperature = None,
    timeout: _Timeout = None,
    parallel: _Parallel = None,
    input_price: _Price = None,
    output_price: _Price = None,
    as_json: AsJson = False,
) -> None:
    """Change a connection. Its key does not follow it to another host."""
    given = _given(command) | ({} if rename is None else {"name": rename})
    if ask_key and no_key:
        raise CommandError("Give --ask-key or --no-key, not both.")
    if not (given or ask_key or no_key):
        raise CommandError("Say what to change. See: canonry model edit --help")
    key = _read_key() if ask_key else "" if no_key else None
    with connect() as client:
        _say("Saved", client.write(_EDIT, "modelConnectionEdit", connection=name, input=given, key=key), as_json)


@app.command()
def remove(name: _Name, as_json: AsJson = False) -> None:
    """Remove a connection and its key."""
    with connect() as client:
        _say("Removed", client.write(_REMOVE, "modelConnectionDelete", connection=name), as_json)


@app.command("test")
def try_out(
    name: _Name = "default",
    as_json: AsJson = False,
) -> None:
    """Send a few words through a connection, and see whether the model answers in a given shape."""
    with connect() as client:
        trial = client.write(_TEST, "modelConnectionTest", connection=name)
    if as_json:
        print_json(trial)
    if trial["failure"]:
        raise CommandError(trial["failure"])
    if not as_json:
        say(f"{trial['connection']['model']} answered in {trial['seconds']:.1f} s: {usage_line(trial['usage'])}.")


@app.command()
def log(limit: Limit = 20, universe: InUniverse = None, as_json: AsJson = False) -> None:
    """List what models were asked for in a universe, newest first. For the Tracker, see `tracker list`."""
    with connect() as client:
        runs = client.pages(_LOG, "universe.modelRuns", limit, universe=find_universe(client, universe)["id"])
    if as_json:
        print_json(runs.nodes)
    elif runs.nodes:
        table(("When", "Who", "For", "Connection", "Tokens", "Cost", "Failure"), map(_run_row, runs.nodes))
        runs.say_what_is_left()
    else:
        say("No model has been asked for anything here.")


def _run_row(run: Json) -> tuple[object, ...]:
    usage = run["usage"]
    spent = f"{usage['inputTokens'] + usage['outputTokens']:,}", money(usage["cost"])
    return (
        local_time(run["createdAt"]),
        run["author"],
        run["purpose"].lower(),
        run["connection"],
        *spent,
        run["error"] or "",
    )


def _given(command: typer.Context) -> dict[str, Any]:
    given = {field: command.params[option] for option, field in _FIELDS.items() if command.params[option] is not None}
    if "replyFormat" in given:
        given["replyFormat"] = given["replyFormat"].upper().replace("-", "_")
    return given


def _read_key() -> str:
    key = getpass.getpass("Key: ") if sys.stdin.isatty() else sys.stdin.readline()
    if not key.strip():
        raise CommandError("No key was given.")
    return key


def _row(each: Json) -> tuple[object, ...]:
    prices = ", ".join(filter(None, map(money, (each["inputPrice"], each["outputPrice"]))))
    limits = (f"{each['contextTokens']:,}", each["parallelCalls"])
    return each["name"], each["model"], each["url"], "yes" if each["hasKey"] else "no", *limits, prices


def _say(done: str, payload: Json, as_json: bool) -> None:
    if as_json:
        print_json(payload["connection"])
    else:
        say(f"{done} the connection {quoted(payload['connection']['name'])}.")
