"""`time`."""

from itertools import islice
from typing import Annotated, Literal

import typer

from api.cli.client import Json, connect
from api.cli.clock_page import CALENDAR, CLOCK, show_calendar, show_clock
from api.cli.dashes import TAKES_NEGATIVES, words_of
from api.cli.failures import CommandError
from api.cli.lookup import find_universe, in_canon
from api.cli.options import AsJson, AsOf, InUniverse, KnownTo
from api.cli.output import heading, print_json, say
from api.cli.story_options import given
from api.cli.timeline_page import coming_up, timeline_table
from api.cli.writing import commit_change, report

app = typer.Typer(name="time")

_CLOCK = in_canon(f"clock {{ {CLOCK} }}")
_CALENDAR = in_canon(f"clock {{ calendar {{ {CALENDAR} }} }}")
_PATH = "universe.canon.clock"

Quietly = Annotated[bool, typer.Option("--quietly", help="Pass over whatever falls due, and stage nothing.")]
Now = Annotated[str | None, typer.Option(metavar="TIME", help="Also set the clock, in the new terms.")]


@app.callback(invoke_without_command=True)
def time(
    context: typer.Context,
    universe: InUniverse = None,
    as_of: AsOf = None,
    known_to: KnownTo = None,
    limit: Annotated[int, typer.Option("--limit", "-n", min=1, metavar="N", help="How much of what is coming.")] = 10,
    as_json: AsJson = False,
) -> None:
    """Show the story's clock and what is coming up, or move it."""
    if command := context.invoked_subcommand:
        if as_of is not None or known_to is not None:
            context.fail(f"--as-of and --known-to do not go before {command}.")
        # So that `time -u X advance 3 days` means what `time advance 3 days -u X` does.
        context.default_map = {command: {"as_json": as_json} | ({} if universe is None else {"universe": universe})}
        return
    with connect() as client:
        # No commit is named unless the user names one, since a running clock stands still at it.
        view = {"universe": find_universe(client, universe)["id"], "asOf": as_of, "knownTo": known_to}
        clock = client.read(_CLOCK, _PATH, **view)
        ahead = list(islice(coming_up(client, view, clock["now"]), limit + 1))
    if as_json:
        print_json(clock | {"comingUp": ahead[:limit]})
        return
    show_clock(clock)
    if ahead:
        heading("Coming up")
        timeline_table(ahead[:limit], 2)
    if ahead[limit:]:
        say("… and more. Raise --limit to see them.", style="dim")


@app.command("set", context_settings=TAKES_NEGATIVES)
def set_clock(
    context: typer.Context,
    words: Annotated[list[str], typer.Argument(metavar="TIME", help="Such as day 12, or 15 Harvest 342 14:00.")],
    quietly: Quietly = False,
    universe: InUniverse = None,
    as_json: AsJson = False,
) -> None:
    """Set the clock, and report what fell due."""
    to = words_of(context, words)
    _write(universe, f"Set the clock to {to}", {"moveClock": {"to": to, "quietly": quietly}}, as_json)


@app.command(context_settings=TAKES_NEGATIVES)
def advance(
    context: typer.Context,
    words: Annotated[list[str], typer.Argument(metavar="DURATION", help="Such as 3 days, long rest or 1 session.")],
    quietly: Quietly = False,
    universe: InUniverse = None,
    as_json: AsJson = False,
) -> None:
    """Let time pass, and report what fell due."""
    by = words_of(context, words)
    _write(universe, f"Advance the clock by {by}", {"moveClock": {"by": by, "quietly": quietly}}, as_json)


@app.command()
def pause(quietly: Quietly = False, universe: InUniverse = None, as_json: AsJson = False) -> None:
    """Stop a clock that runs in real time."""
    _write(universe, "Pause the clock", {"moveClock": {"action": "PAUSE", "quietly": quietly}}, as_json)


@app.command()
def resume(universe: InUniverse = None, as_json: AsJson = False) -> None:
    """Start a paused clock from where it stopped."""
    _write(universe, "Resume the clock", {"moveClock": {"action": "RESUME"}}, as_json)


@app.command()
def catch_up(quietly: Quietly = False, universe: InUniverse = None, as_json: AsJson = False) -> None:
    """Make up the time lost in pauses, and report what fell due."""
    _write(universe, "Catch the clock up", {"moveClock": {"action": "CATCH_UP", "quietly": quietly}}, as_json)


@app.command()
def policy(
    name: Annotated[Literal["real", "vibe", "game"], typer.Argument(metavar="real|vibe|game", case_sensitive=False)],
    zone: Annotated[str | None, typer.Option("--zone", metavar="ZONE", help="Such as Europe/Lisbon.")] = None,
    now: Now = None,
    universe: InUniverse = None,
    as_json: AsJson = False,
) -> None:
    """Keep real time, story days (vibe) or sessions (game)."""
    change = given(policy=name.upper(), timeZone=zone, now=now)
    _write(universe, f"Keep {name} time", {"setTimekeeping": change}, as_json)


@app.command()
def calendar(
    file: Annotated[str | None, typer.Argument(metavar="FILE", help="YAML to load, or - for standard input.")] = None,
    remove: Annotated[bool, typer.Option("--remove", help="Go back to having no calendar.")] = False,
    now: Now = None,
    universe: InUniverse = None,
    as_json: AsJson = False,
) -> None:
    """Show the calendar, load one from a file, or remove it."""
    if remove and file is not None:
        raise CommandError("Give a file or --remove, not both.")
    if remove:
        _write(universe, "Remove the calendar", {"setTimekeeping": {"calendar": None} | given(now=now)}, as_json)
    elif file is not None:
        from api.cli.calendar_file import read_calendar
        from api.cli.files import text_of

        loaded = read_calendar("The input" if file == "-" else file, text_of(file))
        change = {"setTimekeeping": {"calendar": loaded} | given(now=now)}
        _write(universe, f"Keep the calendar “{loaded['name']}”", change, as_json)
    elif now is not None:
        raise CommandError("--now goes with a file or --remove. To move the clock: canonry time set TIME")
    else:
        _show_calendar(universe, as_json)


def _show_calendar(universe: str | None, as_json: bool) -> None:
    with connect() as client:
        found = client.read(_CALENDAR, f"{_PATH}.calendar", universe=find_universe(client, universe)["id"])
    if as_json:
        print_json(found)
    elif found:
        show_calendar(found)
    else:
        say("There is no calendar. To load one: canonry time calendar FILE")


def _write(universe: str | None, message: str, change: Json, as_json: bool) -> None:
    with connect() as client:
        target = find_universe(client, universe)
        outcome = commit_change(client, target, message, change)
        outcome["clock"] = client.read(_CLOCK, _PATH, universe=target["id"])
    report(outcome, as_json)
    if "setTimekeeping" in change and outcome["clock"]["now"] and not as_json:
        say(f"The clock reads {outcome['clock']['now']}.")
