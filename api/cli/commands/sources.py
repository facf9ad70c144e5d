"""`source`."""

from typing import Annotated, Literal

import typer

from api.cli.client import ERRORS, PAGE, Client, Json, connect
from api.cli.commands.importing import Accept
from api.cli.import_pages import IMPORTED, show_import
from api.cli.lookup import find_universe, pick
from api.cli.options import AsJson, InUniverse, Limit
from api.cli.output import heading, local_time, paragraph, print_json, properties, say, table
from graph.errors import quoted

app = typer.Typer(name="source", help="List sources, read them again, give them an authority and remove them.")

_SOURCE = "id title visibility format authority folder path partOf passageCount createdAt updatedAt removedAt"
_LIST = f"""query($universe: String!, $removed: Boolean!, $first: Int, $after: String) {{ universe(ref: $universe) {{
    sources(removed: $removed, first: $first, after: $after) {{ {PAGE} nodes {{ {_SOURCE} }} }} }} }}"""
_PASSAGES = f"""query($universe: String!, $id: ID!, $first: Int, $after: String) {{ universe(ref: $universe) {{
    source(id: $id) {{ passages(first: $first, after: $after) {{
        {PAGE} nodes {{ id locator speaker text }} }} }} }} }}"""
_AUTHORITY = f"""mutation($universe: String!, $source: ID!, $authority: Authority) {{
    sourceSetAuthority(universe: $universe, source: $source, authority: $authority) {{
        source {{ {_SOURCE} }} {ERRORS} }} }}"""
_REPROCESS = f"""mutation($universe: String!, $sources: [ID!]!, $accept: Boolean) {{
    sourceReprocess(universe: $universe, sources: $sources, accept: $accept) {{ {IMPORTED} }} }}"""
_REMOVE = f"""mutation($universe: String!, $sources: [ID!]!, $retract: Boolean) {{
    sourceRemove(universe: $universe, sources: $sources, retract: $retract) {{ {IMPORTED} }} }}"""

ASource = Annotated[str, typer.Argument(metavar="SOURCE", help="Its id, title or path.")]
Sources = Annotated[list[str], typer.Argument(metavar="SOURCE...", help="Ids, titles or paths, or a folder's name.")]


def _all(client: Client, universe: Json) -> list[Json]:
    lists = (client.pages(_LIST, "universe.sources", universe=universe["id"], removed=it) for it in (False, True))
    return [source for listing in lists for source in listing.nodes]


def _one(sources: list[Json], ref: str) -> Json:
    by_path = [each for each in sources if each["path"] == ref and not each["partOf"]]
    return by_path[0] if len(by_path) == 1 else pick(sources, ref, "source", "title")


def _ids(sources: list[Json], refs: list[str]) -> list[str]:
    ids = []
    for ref in refs:
        in_folder = [each["id"] for each in sources if each["folder"] == ref and not each["removedAt"]]
        is_title = any(each["title"].casefold() == ref.casefold() for each in sources)
        ids += in_folder if in_folder and not is_title else [_one(sources, ref)["id"]]
    return ids


@app.command("list")
def list_sources(
    universe: InUniverse = None,
    removed: Annotated[bool, typer.Option("--removed", help="List the removed ones instead.")] = False,
    limit: Limit = None,
    as_json: AsJson = False,
) -> None:
    """List a universe's sources, in the order they were added or last edited."""
    with connect() as client:
        uid = find_universe(client, universe)["id"]
        listing = client.pages(_LIST, "universe.sources", limit, universe=uid, removed=removed)
    if as_json:
        print_json(listing.nodes)
    elif not listing.nodes:
        say("No source has been removed." if removed else "There are no sources. Add some with `canonry import`.")
    else:
        table(
            ("Id", "Title", "Format", "Passages", "Visibility", "Authority", "File"),
            (
                (it["id"], it["title"], it["format"], it["passageCount"], *_standing(it), _file(it))
                for it in listing.nodes
            ),
        )
        listing.say_what_is_left()


def _standing(source: Json) -> tuple[str, str]:
    return source["visibility"].lower(), (source["authority"] or "").lower()


def _file(source: Json) -> str:
    return "/".join(filter(None, (source["folder"], source["path"])))


@app.command()
def show(source: ASource, universe: InUniverse = None, limit: Limit = 20, as_json: AsJson = False) -> None:
    """Show a source and its passages."""
    with connect() as client:
        found = find_universe(client, universe)
        shown = _one(_all(client, found), source)
        passages = client.pages(_PASSAGES, "universe.source.passages", limit, universe=found["id"], id=shown["id"])
    if as_json:
        print_json(shown | {"passages": passages.nodes})
        return
    say(shown["title"], style="bold")
    times = (("Added", "createdAt"), ("Edited", "updatedAt"), ("Removed", "removedAt"))
    properties(
        [
            *zip(("Id", "File", "Format"), (shown["id"], _file(shown), shown["format"]), strict=True),
            *zip(("Visibility", "Authority"), _standing(shown), strict=True),
            *((label, local_time(shown[field])) for label, field in times if shown[field]),
        ]
    )
    for passage in passages.nodes:
        heading(", ".join(filter(None, (passage["locator"], passage["speaker"]))))
        paragraph(passage["text"], 2)
    passages.say_what_is_left()


@app.command()
def authority(
    source: ASource,
    level: Annotated[
        Literal["source", "gm", "player", "system", "own"],
        typer.Argument(metavar="AUTHORITY", case_sensitive=False, help="source, gm, player or system; own undoes it."),
    ],
    universe: InUniverse = None,
    as_json: AsJson = False,
) -> None:
    """Give a source the authority that what is committed from it from now on has."""
    with connect() as client:
        found = find_universe(client, universe)
        given = {
            "source": _one(_all(client, found), source)["id"],
            "authority": None if level == "own" else level.upper(),
        }
        changed = client.write(_AUTHORITY, "sourceSetAuthority", universe=found["id"], **given)["source"]
    if as_json:
        print_json(changed)
    else:
        say(f"{quoted(changed['title'])} has {'its own authority' if level == 'own' else f'the authority {level}'}.")


@app.command()
def reprocess(sources: Sources, universe: InUniverse = None, accept: Accept = False, as_json: AsJson = False) -> None:
    """Read sources again from their stored files, and propose what canon lacks. A removed one comes back."""
    with connect() as client:
        found = find_universe(client, universe)
        ids = _ids(_all(client, found), sources)
        outcome = client.write(
            _REPROCESS, "sourceReprocess", "Reading", universe=found["id"], sources=ids, accept=accept
        )
    show_import(outcome, found, as_json)


@app.command()
def remove(
    sources: Sources,
    universe: InUniverse = None,
    keep_claims: Annotated[
        bool, typer.Option("--keep-claims", help="Propose nothing for what came from them.")
    ] = False,
    as_json: AsJson = False,
) -> None:
    """Take sources out of lists and search, and open a review that takes back what came from them."""
    with connect() as client:
        found = find_universe(client, universe)
        given: Json = {"sources": _ids(_all(client, found), sources), "retract": not keep_claims}
        outcome = client.write(_REMOVE, "sourceRemove", "Removing", universe=found["id"], **given)
    show_import(outcome, found, as_json)
