"""`retention`."""

from typing import Annotated, Any

import typer

from api.cli.client import ERRORS, PAGE, Json, connect
from api.cli.failures import CommandError
from api.cli.lookup import find_universe
from api.cli.options import AsJson, InUniverse, Limit
from api.cli.output import counted, local_time, paragraph, print_json, properties, say, table
from graph.errors import listed, quoted

app = typer.Typer()
_group = typer.Typer(name="retention", help="Prune discarded material and derived data, by a policy.")
app.add_typer(_group)

_AGES = {
    "discardedReviewDays": "Discarded reviews",
    "unusedSourceDays": "Unused sources",
    "archivedStoryDays": "Archived stories and scenes",
    "derivedDataDays": "Derived data",
    "removedAssetDays": "Removed assets",
}
_NOUNS = {
    "DERIVED": ("embedding model", ""),
    "ASSETS": ("asset", ""),
    "SOURCES": ("source", ""),
    "REVIEWS": ("review", ""),
    "STORIES": ("story", "stories"),
    "SCENES": ("scene", ""),
}
_POLICY = f"{' '.join(_AGES)} editedAt editedBy"
_PRUNING = "createdAt author material days total titles changes passages searchEntries embeddings"
_SHOW = f"query($universe: String!) {{ universe(ref: $universe) {{ retentionPolicy {{ {_POLICY} }} }} }}"
_SET = f"""mutation($universe: String!, $input: RetentionPolicyInput!) {{
    retentionPolicyEdit(universe: $universe, input: $input) {{ policy {{ {_POLICY} }} {ERRORS} }} }}"""
_RUN = f"""mutation($universe: String!, $dryRun: Boolean!) {{
    retentionRun(universe: $universe, dryRun: $dryRun) {{ pruned {{ {_PRUNING} }} {ERRORS} }} }}"""
_LOG = f"""query($universe: String!, $first: Int, $after: String) {{ universe(ref: $universe) {{
    retentionLog(first: $first, after: $after) {{ {PAGE} nodes {{ {_PRUNING} }} }} }} }}"""


@_group.callback(invoke_without_command=True)
def _help_if_bare(context: typer.Context) -> None:
    if context.invoked_subcommand is None:
        print(context.get_help())


def _age(help: str) -> Any:
    return typer.Option(metavar="DAYS", help=help)


@_group.command()
def show(universe: InUniverse = None, as_json: AsJson = False) -> None:
    """Show for how long each material is kept."""
    with connect() as client:
        policy = client.read(_SHOW, "universe.retentionPolicy", universe=find_universe(client, universe)["id"])
    _show_policy(policy, as_json)


@_group.command("set")
def set_policy(
    reviews: Annotated[str | None, _age("Discarded reviews that made no commit.")] = None,
    sources: Annotated[str | None, _age("Removed sources, and those whose reviews were all discarded.")] = None,
    stories: Annotated[str | None, _age("Archived stories and scenes.")] = None,
    derived: Annotated[str | None, _age("Embeddings of models out of use, and stale search entries.")] = None,
    assets: Annotated[str | None, _age("Assets that were removed or replaced.")] = None,
    universe: InUniverse = None,
    as_json: AsJson = False,
) -> None:
    """Say for how many days to keep a material, or "forever". What is cited is always kept."""
    typed = zip(_AGES, (reviews, sources, stories, derived, assets), strict=True)
    ages = {field: _days(text) for field, text in typed if text is not None}
    if not ages:
        raise CommandError("Give an age for --reviews, --sources, --stories, --derived or --assets.")
    with connect() as client:
        edited = client.write(_SET, "retentionPolicyEdit", universe=find_universe(client, universe)["id"], input=ages)
    _show_policy(edited["policy"], as_json)
    if not as_json and any(days is not None for days in ages.values()):
        say("A running server applies this daily. See what would go with: canonry retention run --dry-run", style="dim")


@_group.command()
def run(
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Only say what would be pruned.")] = False,
    universe: InUniverse = None,
    as_json: AsJson = False,
) -> None:
    """Delete for good what the policy lets go."""
    with connect() as client:
        target = find_universe(client, universe)["id"]
        pruned = client.write(_RUN, "retentionRun", "Looking for what is due", universe=target, dryRun=dry_run)[
            "pruned"
        ]
        policy = client.read(_SHOW, "universe.retentionPolicy", universe=target)
    if as_json:
        print_json(pruned)
    elif all(policy[field] is None for field in _AGES) and not pruned:
        say("The policy keeps everything. Change it with: canonry retention set")
    elif not pruned:
        say("Nothing is due.")
    else:
        for each in pruned:
            paragraph(f"{'Would prune' if dry_run else 'Pruned'} {_what(each)}.")
            for title in each["titles"]:
                say(title, 2)
            if each["total"] > len(each["titles"]):
                say(f"… and {each['total'] - len(each['titles']):,} more", 2, "dim")


@_group.command()
def log(universe: InUniverse = None, limit: Limit = 50, as_json: AsJson = False) -> None:
    """List what was pruned, newest first."""
    with connect() as client:
        found = client.pages(_LOG, "universe.retentionLog", limit, universe=find_universe(client, universe)["id"])
    if as_json:
        print_json(found.nodes)
    elif not found.nodes:
        say("Nothing has been pruned.")
    else:
        rows = [(local_time(each["createdAt"]), each["author"], _what(each) + _titles(each)) for each in found.nodes]
        table(("When", "Who", "What"), rows)
        found.say_what_is_left()


def _days(text: str) -> int | None:
    if text.lower() == "forever":
        return None
    # Nine digits are as many as a GraphQL integer is sure to hold. The API has the real limit.
    if not (text.isdecimal() and len(text) <= 9):
        raise CommandError(f"{quoted(text)} is not an age. Give a number of days, or forever.")
    return int(text)


def _show_policy(policy: Json, as_json: bool) -> None:
    if as_json:
        print_json(policy)
        return
    say("How long each is kept", style="bold")
    properties(
        (label, "forever" if policy[field] is None else counted(policy[field], "day")) for field, label in _AGES.items()
    )
    if policy["editedAt"]:
        say(f"Set by {policy['editedBy']} on {local_time(policy['editedAt'])}.")


def _what(pruning: Json) -> str:
    counts = [
        (pruning["total"], *_NOUNS[pruning["material"]]),
        (pruning["changes"], "change", ""),
        (pruning["passages"], "passage" if pruning["material"] == "SOURCES" else "turn", ""),
        (pruning["searchEntries"], "search entry", "search entries"),
        (pruning["embeddings"], "embedding", ""),
    ]
    return listed(counted(*each) for each in counts if each[0])


def _titles(pruning: Json) -> str:
    shown = [quoted(title, 40) for title in pruning["titles"][:3]]
    return f": {', '.join(shown)}{', …' * (pruning['total'] > len(shown))}" if shown else ""
