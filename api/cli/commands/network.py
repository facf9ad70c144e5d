"""`network`."""

import os
import sys
from dataclasses import replace
from pathlib import Path
from typing import Annotated, Literal

import typer

from api.cli import network_pages as pages
from api.cli.asset_files import save
from api.cli.client import PAGE, Listing
from api.cli.failures import CommandError
from api.cli.lookup import find_entity
from api.cli.network_options import NETWORK, Weighted, Which, in_network, of_a_network
from api.cli.network_pages import ARGUED_TIE, GROUP, NO_SIDES, NO_TIES, NODE, TIE, TRIANGLE
from api.cli.options import About, AsJson, Limit
from api.cli.output import counted, heading, paragraph, print_json, say, table

app = typer.Typer(name="network", help="Influence, brokers, communities, blocs and balance.")

Top = Annotated[int, typer.Option("--limit", "-n", min=1, max=500, metavar="N", help="How many to list.")]

_MEASURES = {"degree": "Degree", "pagerank": "PageRank", "betweenness": "Betweenness"}
_WEIGHTED = "$weighted: Boolean!"
_SHIFT = f"""(measure: $measure, weighted: $weighted, first: $first) @include(if: $scored) {{
    node {{ {NODE} }} before after by }}"""
_CHANGE = f"""tieCount ties(first: $first) {{ kind before {{ {TIE} }} after {{ {TIE} }} }} rises{_SHIFT} falls{_SHIFT}
    blocMoves(weighted: $weighted, first: $first) {{ movers {{ {NODE} }} before {{ {GROUP} }} after {{ {GROUP} }} }}
    before {{ balance }} newlyUnstable(first: $first) {{ totalCount nodes {{ {TRIANGLE} }} }}"""


@app.callback(invoke_without_command=True)
def _help_if_bare(context: typer.Context) -> None:
    if context.invoked_subcommand is None:
        print(context.get_help())


def _rank(which: Which, measure: str, weighted: bool, limit: int, as_json: bool) -> None:
    ranked = which.read(
        "influence(measure: $measure, weighted: $weighted, first: $first) { entity { id name kind } score }",
        f"$measure: Centrality!, $first: Int, {_WEIGHTED}",
        measure=measure.upper(),
        weighted=weighted,
        first=limit,
    )["influence"]
    if as_json:
        print_json(ranked)
    elif scoring := [each for each in ranked if each["score"]]:
        pages.show_ranking(scoring, _MEASURES[measure])
    else:
        say("Nobody stands between two others." if ranked else NO_TIES)


@app.command()
@of_a_network
def influence(
    which: Which,
    measure: Annotated[
        Literal["pagerank", "degree", "betweenness"], typer.Option(case_sensitive=False, help="What to rank by.")
    ] = "pagerank",
    weighted: Weighted = False,
    limit: Top = 10,
    as_json: AsJson = False,
) -> None:
    """Rank entities by their ties."""
    _rank(which, measure, weighted, limit, as_json)


@app.command()
@of_a_network
def brokers(which: Which, weighted: Weighted = False, limit: Top = 10, as_json: AsJson = False) -> None:
    """Rank those through whom others reach each other."""
    _rank(which, "betweenness", weighted, limit, as_json)


@app.command()
@of_a_network
def communities(which: Which, weighted: Weighted = False, limit: Limit = None, as_json: AsJson = False) -> None:
    """List the circles that have most to do with each other, as friends or not."""
    found = which.read(f"communities(weighted: $weighted) {{ {GROUP} }}", _WEIGHTED, weighted=weighted)["communities"]
    if as_json:
        print_json(found[:limit])
    elif found:
        pages.show_groups(found[:limit], "Community")
        Listing(found[:limit], len(found)).say_what_is_left()
    else:
        say(NO_TIES)


@app.command()
@of_a_network
def blocs(which: Which, weighted: Weighted = False, limit: Limit = None, as_json: AsJson = False) -> None:
    """List the sides, and the ties that go against them."""
    fields = f"blocs(weighted: $weighted) {{ {GROUP} opposes }} strainedTies(weighted: $weighted) {{ {TIE} }}"
    found, strained = which.read(fields, _WEIGHTED, weighted=weighted).values()
    if as_json:
        print_json({"blocs": found[:limit], "strainedTies": strained[:limit]})
        return
    if not found:
        say(NO_SIDES)
    pages.show_groups([bloc for bloc in found[:limit] if bloc["size"] > 1], "Bloc")
    if alone := [bloc for bloc in found[:limit] if bloc["size"] == 1]:
        say("Alone", style="bold")
        paragraph(", ".join(f"{bloc['members'][0]['name']} ({bloc['number']})" for bloc in alone), 2)
    Listing(found[:limit], len(found)).say_what_is_left()
    if strained:
        heading("Ties that go against the blocs")
        for tie in strained[:limit]:
            paragraph(f"{pages.pair(tie)}: {pages.standing(tie)}", 2)
        Listing(strained[:limit], len(strained)).say_what_is_left()


@app.command()
@of_a_network
def balance(
    which: Which,
    limit: Annotated[int, typer.Option("--limit", "-n", min=1, metavar="N", help="How many triangles to list.")] = 20,
    as_json: AsJson = False,
) -> None:
    """Say how stable the alliances and enmities are, and list the triangles that are not."""
    fields = f"unstableTriangles(first: $first, after: $after) {{ {PAGE} nodes {{ {TRIANGLE} }} }}"
    with which.opened() as (client, scope):
        network = client.read(in_network("balance triangleCount"), NETWORK, **scope)
        query = in_network(fields, "$first: Int, $after: String")
        unstable = client.pages(query, f"{NETWORK}.unstableTriangles", limit, **scope)
    if as_json:
        print_json(network | {"unstableCount": unstable.total, "unstableTriangles": unstable.nodes})
    else:
        say(pages.balance_line(network))
        pages.show_triangles(unstable)


@app.command()
@of_a_network
def ties(
    which: Which,
    entity: About = None,
    why: Annotated[bool, typer.Option("--why", help="Show the claims that each rests on.")] = False,
    limit: Limit = None,
    as_json: AsJson = False,
) -> None:
    """List the ties."""
    with which.opened() as (client, scope):
        view = {name: scope[name] for name in ("universe", "asOf", "at", "knownTo")}
        of = None if entity is None else find_entity(client, view, entity)["id"]
        query = in_network(
            f"tieCount(of: $of) ties(of: $of, first: $first) {{ {ARGUED_TIE if why else TIE} }}",
            "$of: Mention, $first: Int",
        )
        total, found = client.read(query, NETWORK, of=of, first=limit, **scope).values()
    if as_json:
        print_json(found)
        return
    if not found:
        say(NO_TIES)
    elif why:
        for tie in found:
            paragraph(f"{pages.pair(tie)}: {pages.standing(tie)}, weight {tie['weight']:.4g}")
            pages.show_claims(tie, 2, None)
    else:
        rows = [
            (tie["source"]["name"], tie["target"]["name"], f"{tie['weight']:.4g}", pages.standing(tie)) for tie in found
        ]
        table(("Between", "And", "Weight", "Tie"), rows)
    Listing(found, total).say_what_is_left()


@app.command()
@of_a_network
def diff(
    which: Which,
    start: Annotated[int | None, typer.Argument(metavar="[FROM]", help="The commit to compare with.")] = None,
    end: Annotated[int | None, typer.Argument(metavar="[TO]", help="By default the newest commit.")] = None,
    since: Annotated[
        str | None, typer.Option("--since", metavar="TIME", help="The story time to compare with.")
    ] = None,
    measure: Annotated[
        Literal["pagerank", "degree", "betweenness", "none"],
        typer.Option(case_sensitive=False, help="What rises and falls. `none` needs no Graph Data Science."),
    ] = "pagerank",
    weighted: Weighted = False,
    limit: Top = 10,
    as_json: AsJson = False,
) -> None:
    """Show what changed between two commits, or from one story time to --at."""
    if start is None and since is None:
        raise CommandError("Say since when: give a commit's number, or a story time with --since.")
    if end is not None:
        if which.as_of not in (None, end):
            raise CommandError("Give TO or --as-of, not both.")
        which = replace(which, as_of=end)
    network = which.read(
        f"balance changeSince(asOf: $start, at: $since) {{ {_CHANGE} }}",
        f"$start: Int, $since: StoryTime, $measure: Centrality!, $scored: Boolean!, $first: Int, {_WEIGHTED}",
        start=start,
        since=since,
        measure=(measure if measure in _MEASURES else "degree").upper(),
        scored=measure in _MEASURES,
        weighted=weighted,
        first=limit,
    )
    if as_json:
        print_json(network["changeSince"] | {"after": {"balance": network["balance"]}})
    else:
        pages.show_change(network, _MEASURES.get(measure, ""))


@app.command()
@of_a_network
def export(
    which: Which,
    to: Annotated[str, typer.Argument(metavar="FILE", help="Where to write it, or - for standard output.")],
    form: Annotated[
        Literal["graphml", "csv", "nodes-csv"] | None,
        typer.Option("--format", case_sensitive=False, help="By default csv for a .csv file, and otherwise graphml."),
    ] = None,
    scores: Annotated[bool, typer.Option("--scores", help="Give nodes their centralities and community.")] = False,
    force: Annotated[bool, typer.Option("--force", help="Write over a file that is there.")] = False,
    as_json: AsJson = False,
) -> None:
    """Write the network as GraphML or CSV."""
    if to != "-" and (Path(to).is_dir() or (os.path.lexists(to) and not force)):
        raise CommandError(f"{to} is there already. Give the name of a new file, or --force to write over a file.")
    form = form or ("csv" if to.lower().endswith(".csv") else "graphml")
    if scores and form == "csv":
        raise CommandError("Scores belong to nodes, and csv lists relationships. Use --format nodes-csv or graphml.")
    network = which.read(
        "nodeCount tieCount export(format: $format, withScores: $scores)",
        "$format: NetworkFormat!, $scores: Boolean!",
        format=form.upper().replace("-", "_"),
        scores=scores,
    )
    if to != "-":
        # Excel takes a table for UTF-8 only if it begins with the mark.
        save(Path(to), [network.pop("export").encode("utf-8" if form == "graphml" else "utf-8-sig")])
    if as_json:
        print_json(network if to == "-" else network | {"file": to})
    elif to == "-":
        sys.stdout.buffer.write(network["export"].encode())
    else:
        say(f"Wrote {counted(network['nodeCount'], 'node')} and {counted(network['tieCount'], 'tie')} to {to}.")
