"""`tracker`."""

from typing import Annotated

import typer

from api.cli.client import connect
from api.cli.commands import connections
from api.cli.failures import CommandError
from api.cli.lookup import find_universe
from api.cli.options import AsJson, InUniverse, Limit
from api.cli.output import print_json, say
from api.cli.tracker_jobs import Job
from api.cli.tracker_pages import RUN, WINDOWS, list_runs, show_run, with_counts
from graph.errors import quoted

app = typer.Typer()
_group = typer.Typer(name="tracker", help="Have a language model read a source or a scene into a review.")
app.add_typer(connections.app)
app.add_typer(_group)

_SHOW = f"""query($universe: String!, $run: ID!) {{
    universe(ref: $universe) {{ trackerRun(id: $run) {{ {RUN} {WINDOWS} }} }} }}"""

_Source = Annotated[str | None, typer.Argument(metavar="SOURCE", help="A source's title or id, or a scene's id.")]
_Scene = Annotated[str | None, typer.Option("--scene", metavar="SCENE", help="A scene's title, in place of a source.")]
_First = Annotated[int | None, typer.Option(min=1, metavar="N", help="Begin at this passage or turn, counting from 1.")]
_Last = Annotated[int | None, typer.Option(min=1, metavar="N", help="End with this one.")]
_Connection = Annotated[str | None, typer.Option("--connection", "-c", metavar="NAME", help="See: canonry model list")]
_Accept = Annotated[bool, typer.Option("--accept", help="Commit what is sure and contradicts nothing.")]
_Yes = Annotated[bool, typer.Option("--yes", "-y", help="Spend the estimate without asking.")]
_Estimate = Annotated[bool, typer.Option("--estimate", help="Only say what it would cost.")]
_Run = Annotated[str, typer.Argument(metavar="RUN", help="Its id.")]


@_group.callback(invoke_without_command=True)
def _help_if_bare(context: typer.Context) -> None:
    if context.invoked_subcommand is None:
        print(context.get_help())


@_group.command()
def run(
    source: _Source = None,
    scene: _Scene = None,
    first: _First = None,
    last: _Last = None,
    connection: _Connection = None,
    accept: _Accept = False,
    yes: _Yes = False,
    estimate: _Estimate = False,
    universe: InUniverse = None,
    as_json: AsJson = False,
) -> None:
    """Read a source or a scene into one review. It shows the cost and asks first."""
    with connect() as client:
        job = Job(client, find_universe(client, universe), as_json, accept, yes, estimate)
        job.read("RUN", job.text(source, scene) | {"first": first, "last": last, "connection": connection})


@_group.command()
def replay(
    source: _Source = None,
    scene: _Scene = None,
    first: _First = None,
    last: _Last = None,
    range_size: Annotated[
        int | None, typer.Option(min=1, metavar="N", help="Messages a range, where they have no times (50).")
    ] = None,
    time_zone: Annotated[str | None, typer.Option(metavar="ZONE", help="Where its days are counted (UTC).")] = None,
    connection: _Connection = None,
    accept: _Accept = False,
    yes: _Yes = False,
    estimate: _Estimate = False,
    universe: InUniverse = None,
    as_json: AsJson = False,
) -> None:
    """Read a history in order, a day at a time, and stop at each review. Run again, it adds only new messages.

    With --accept it goes on until something is left open.
    """
    cut = {"first": first, "last": last, "rangeSize": range_size, "timeZone": time_zone}
    with connect() as client:
        job = Job(client, find_universe(client, universe), as_json, accept, yes, estimate)
        job.read("REPLAY", job.text(source, scene) | cut | {"connection": connection})


@_group.command("continue")
def go_on(
    source: _Source = None,
    scene: _Scene = None,
    connection: _Connection = None,
    accept: _Accept = False,
    yes: _Yes = False,
    estimate: _Estimate = False,
    universe: InUniverse = None,
    as_json: AsJson = False,
) -> None:
    """Read the next range of a replay. It need not be named if only one is under way."""
    with connect() as client:
        job = Job(client, find_universe(client, universe), as_json, accept, yes, estimate)
        text = job.text(source or (None if scene else job.the_replay_under_way()), scene)
        job.read("CONTINUE", text | {"connection": connection})


@_group.command()
def retry(
    run: _Run,
    connection: _Connection = None,
    accept: _Accept = False,
    yes: _Yes = False,
    estimate: _Estimate = False,
    universe: InUniverse = None,
    as_json: AsJson = False,
) -> None:
    """Read the windows that a failed or interrupted run did not."""
    with connect() as client:
        Job(client, find_universe(client, universe), as_json, accept, yes, estimate).retry(run, connection)


@_group.command()
def skip(run: _Run, universe: InUniverse = None, as_json: AsJson = False) -> None:
    """Give up on what a run has not read, and open a review of what it has."""
    with connect() as client:
        Job(client, find_universe(client, universe), as_json).skip(run)


@_group.command("list")
def list_all(
    source: _Source = None,
    scene: _Scene = None,
    limit: Limit = None,
    universe: InUniverse = None,
    as_json: AsJson = False,
) -> None:
    """List runs and the ranges of replays, newest first."""
    with connect() as client:
        job = Job(client, find_universe(client, universe), as_json)
        runs = job.runs(job.text(source, scene) if source or scene else {}, limit)
    if as_json:
        print_json(runs.nodes)
    elif runs.nodes:
        list_runs(runs.nodes)
        runs.say_what_is_left()
    else:
        say("There are no runs.")


@_group.command()
def show(run: _Run, universe: InUniverse = None, as_json: AsJson = False) -> None:
    """Show a run: its tokens, its errors, and what was left out of each window."""
    with connect() as client:
        found = client.read(_SHOW, "universe.trackerRun", universe=find_universe(client, universe)["id"], run=run)
    if found is None:
        raise CommandError(f"No run has the id {quoted(run)}. To see them: canonry tracker list")
    (print_json if as_json else show_run)(with_counts(found))
