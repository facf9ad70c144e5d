"""`token`."""

from typing import Annotated, Literal

import typer

from api.cli.client import ERRORS, PAGE, Json, connect
from api.cli.effects import names
from api.cli.lookup import find_universe, pick
from api.cli.options import AsJson, InUniverse, Limit
from api.cli.output import local_time, print_json, say, table
from api.cli.settings import read_settings

app = typer.Typer(name="token", help="Let keepers, players and agents in.")

_FIELDS = "id name role narrator createdAt revokedAt characters { id name }"
_CREATE = f"""mutation($universe: String!, $name: String!, $role: Role!, $characters: [Mention!],
    $narrator: Boolean!) {{
    tokenCreate(universe: $universe, name: $name, role: $role, characters: $characters, narrator: $narrator) {{
        token details {{ {_FIELDS} }} {ERRORS} }} }}"""
_LIST = f"""query($universe: String!, $first: Int, $after: String) {{ universe(ref: $universe) {{
    tokens(first: $first, after: $after) {{ {PAGE} nodes {{ {_FIELDS} }} }} }} }}"""
_REVOKE = f"mutation($token: ID!) {{ tokenRevoke(id: $token) {{ details {{ {_FIELDS} }} {ERRORS} }} }}"


@app.command()
def create(
    name: Annotated[str, typer.Argument(metavar="NAME", help="Whose it is. What they propose carries this name.")],
    role: Annotated[Literal["keeper", "player", "agent"], typer.Option(case_sensitive=False)] = "player",
    characters: Annotated[
        list[str] | None,
        typer.Option("--character", "-c", metavar="CHARACTER", help="Whose secrets it may read. May be repeated."),
    ] = None,
    narrator: Annotated[bool, typer.Option("--narrator", help="For an agent: it reads everything.")] = False,
    universe: InUniverse = None,
    as_json: AsJson = False,
) -> None:
    """Make a token for one universe, and print its secret."""
    origin = None if role == "agent" else read_settings().public_url
    with connect() as client:
        target = find_universe(client, universe)
        given: Json = {"name": name, "role": role.upper(), "characters": characters, "narrator": narrator}
        made = client.write(_CREATE, "tokenCreate", universe=target["id"], **given)
    link = {"link": f"{origin}/sign-in#token={made['token']}"} if origin else {}
    if as_json:
        print_json(made["details"] | {"token": made["token"]} | link)
    else:
        say(f"Made {made['details']['name']}'s {role} token for {target['name']}. It is shown only this once:")
        say(made["token"], style="bold")
        if link:
            say("This link signs them in:")
            say(link["link"])


@app.command("list")
def list_tokens(universe: InUniverse = None, limit: Limit = None, as_json: AsJson = False) -> None:
    """List a universe's tokens, oldest first."""
    with connect() as client:
        found = client.pages(_LIST, "universe.tokens", limit, universe=find_universe(client, universe)["id"])
    if as_json:
        print_json(found.nodes)
    elif not found.nodes:
        say("There are no tokens.")
    else:
        rows = [
            (
                each["id"],
                each["name"],
                "narrator" if each["narrator"] else each["role"].lower(),
                f"revoked {local_time(each['revokedAt'])}" if each["revokedAt"] else "active",
                names(each["characters"]),
            )
            for each in found.nodes
        ]
        table(("Id", "Name", "Role", "Status", "Characters"), rows)
        found.say_what_is_left()


@app.command()
def revoke(
    token: Annotated[str, typer.Argument(metavar="TOKEN", help="Its name or id.")],
    universe: InUniverse = None,
    as_json: AsJson = False,
) -> None:
    """Stop a token from working, at once."""
    with connect() as client:
        if universe is not None or not token.startswith("tok_"):
            tokens = client.pages(_LIST, "universe.tokens", universe=find_universe(client, universe)["id"]).nodes
            active = [each for each in tokens if not each["revokedAt"] or each["id"] == token]
            token = pick(active, token, "active token", "name")["id"]
        revoked = client.write(_REVOKE, "tokenRevoke", token=token)["details"]
    if as_json:
        print_json(revoked)
    else:
        say(f"Revoked {revoked['name']}'s token.")


@app.command()
def admin(as_json: AsJson = False) -> None:
    """Print the admin token. Needs no database."""
    from graph.access.admin_token import admin_token

    secret = admin_token(read_settings())
    if as_json:
        print_json({"token": secret})
    else:
        say(secret)
