"""`history` and `diff`."""

from typing import Annotated

import typer

from api.cli.client import PAGE, Client, Json, Listing, connect
from api.cli.effects import EFFECT, show_effect
from api.cli.failures import CommandError
from api.cli.lookup import find_entity, find_universe, view_of
from api.cli.options import About, AsJson, InUniverse, Limit
from api.cli.output import local_time, print_json, say, table

app = typer.Typer(name="history")

_COMMIT_FIELDS = "number message author createdAt"
_COMMITS = f"""query($universe: String!, $first: Int, $after: String) {{ universe(ref: $universe) {{
    commits(first: $first, after: $after) {{ {PAGE} nodes {{ {_COMMIT_FIELDS} }} }} }} }}"""
_REVISIONS = f"""query($universe: String!, $entity: Mention!, $first: Int, $after: String) {{
    universe(ref: $universe) {{ canon {{ entity(ref: $entity) {{ history(first: $first, after: $after) {{
        {PAGE} nodes {{ commit {{ {_COMMIT_FIELDS} }} effects(first: 10) {{ totalCount nodes {{ {EFFECT} }} }} }}
    }} }} }} }} }}"""
_COMMIT = f"""query($universe: String!, $number: Int!) {{
    universe(ref: $universe) {{ commit(number: $number) {{ {_COMMIT_FIELDS} review {{ id }} }} }} }}"""
_DIFF = f"""query($universe: String!, $start: Int!, $end: Int, $entity: Mention, $first: Int, $after: String) {{
    universe(ref: $universe) {{ diff(from: $start, to: $end, entity: $entity, first: $first, after: $after) {{
        {PAGE} nodes {{ {EFFECT} }} }} }} }}"""


@app.callback(invoke_without_command=True)
def history(
    context: typer.Context,
    universe: InUniverse = None,
    entity: About = None,
    limit: Limit = None,
    as_json: AsJson = False,
) -> None:
    """List commits, newest first, or show one."""
    if context.invoked_subcommand:
        # So that `history -u X show 3` means what `history show 3 -u X` does.
        context.default_map = {"show": {name: value for name, value in context.params.items() if value is not None}}
        return
    with connect() as client:
        target = find_universe(client, universe)
        if entity is None:
            found = client.pages(_COMMITS, "universe.commits", limit, universe=target["id"])
        else:
            found = _revisions(client, target, entity, limit)
    if as_json:
        print_json(found.nodes)
        return
    if not found.nodes:
        say("There are no commits yet.")
    elif entity is None:
        rows = [
            (each["number"], local_time(each["createdAt"]), each["author"], each["message"]) for each in found.nodes
        ]
        table(("Commit", "When", "By", "Message"), rows)
    else:
        for commit in found.nodes:
            _say_commit(commit)
            effects = Listing(commit["effects"], commit["effectCount"])
            _say_effects(effects, 2, f"`history show {commit['number']}` with --entity has them all.")
    found.say_what_is_left()


@app.command()
def show(
    number: Annotated[int, typer.Argument(metavar="COMMIT", help="Its number.")],
    universe: InUniverse = None,
    entity: About = None,
    limit: Limit = None,
    as_json: AsJson = False,
) -> None:
    """Show what one commit changed."""
    with connect() as client:
        target = find_universe(client, universe)
        commit = client.read(_COMMIT, "universe.commit", universe=target["id"], number=number)
        if commit is None:
            raise CommandError(f"{target['name']} has no commit {number}. Its newest is {target['head']}.")
        effects = _diff(client, target, (number - 1, number), entity, limit)
    if as_json:
        print_json(commit | {"effectCount": effects.total, "effects": effects.nodes})
    else:
        _say_commit(commit)
        _say_effects(effects, 2)


def diff(
    start: Annotated[int, typer.Argument(metavar="FROM", help="A commit's number; 0 is the empty universe.")],
    end: Annotated[int | None, typer.Argument(metavar="TO", help="By default the newest commit.")] = None,
    universe: InUniverse = None,
    entity: About = None,
    limit: Limit = None,
    as_json: AsJson = False,
) -> None:
    """Show what differs between two commits."""
    with connect() as client:
        target = find_universe(client, universe)
        effects = _diff(client, target, (start, target["head"] if end is None else end), entity, limit)
    if as_json:
        print_json(effects.nodes)
    else:
        _say_effects(effects, 0)


def _revisions(client: Client, universe: Json, ref: str, limit: int | None) -> Listing:
    entity = find_entity(client, view_of(universe), ref)
    path = "universe.canon.entity.history"
    found = client.pages(_REVISIONS, path, limit, universe=universe["id"], entity=entity["id"])
    commits = [
        each["commit"] | {"effectCount": each["effects"]["totalCount"], "effects": each["effects"]["nodes"]}
        for each in found.nodes
    ]
    return Listing(commits, found.total)


def _diff(client: Client, universe: Json, span: tuple[int, int], entity: str | None, limit: int | None) -> Listing:
    start, end = span
    return client.pages(_DIFF, "universe.diff", limit, universe=universe["id"], start=start, end=end, entity=entity)


def _say_commit(commit: Json) -> None:
    by = f"{commit['author']}, {local_time(commit['createdAt'])}"
    say(f"Commit {commit['number']}: {commit['message']} ({by})", style="bold")


def _say_effects(effects: Listing, indent: int, *hint: str) -> None:
    for effect in effects.nodes:
        show_effect(effect, indent)
    if not effects.total:
        say("Nothing differs.", indent)
    effects.say_what_is_left(*hint)
