"""`schedule`."""

from typing import Annotated

import typer

from api.cli.client import Json, connect
from api.cli.effects import names
from api.cli.lookup import open_view
from api.cli.options import AsJson, AsOf, At, InUniverse, KnownTo, Limit
from api.cli.plans import Consequences, Involves, Knowers, Plans, Secret, Title, planned, titled
from api.cli.timeline_page import repeats
from api.cli.writing import write

app = typer.Typer(name="schedule", help="Plan events, once or repeatedly.")


def _row(event: Json) -> tuple[str, str, str]:
    until = f" until {event['until']}" if event["until"] else ""
    involves = event["involves"] and f"involves {names(event['involves'])}"
    return event["next"] or "over", repeats(event) + until or "no", titled(event, involves or "")


_EVENTS = Plans(
    noun="scheduled event",
    field="schedule",
    fields="at every until next",
    header=("Next", "Repeats", "Event"),
    row=_row,
    hint="canonry schedule add TITLE --at TIME",
)


@app.command("list")
def list_events(
    universe: InUniverse = None,
    as_of: AsOf = None,
    at: At = None,
    known_to: KnownTo = None,
    limit: Limit = None,
    as_json: AsJson = False,
) -> None:
    """List scheduled events, with when each next falls due."""
    with connect() as client:
        found = _EVENTS.read(client, open_view(client, universe, as_of, known_to, at), limit)
    _EVENTS.show(found, known_to is not None, as_json)


@app.command()
def add(
    title: Title,
    at: Annotated[str, typer.Option(metavar="TIME", help="Its first time.")],
    every: Annotated[
        str | None, typer.Option(metavar="REPEAT", help="Such as '2 weeks', monthly or 'Monday and Thursday'.")
    ] = None,
    until: Annotated[str | None, typer.Option(metavar="TIME", help="It does not repeat at or after this.")] = None,
    involves: Involves = None,
    secret: Secret = False,
    knowers: Knowers = None,
    consequences: Consequences = None,
    universe: InUniverse = None,
    as_json: AsJson = False,
) -> None:
    """Schedule an event.

    When it falls due its title is proposed as an event, so word it as a sentence.
    """
    event = planned(title, secret, knowers, consequences) | {"at": at, "every": every, "until": until}
    write(universe, f"Schedule “{title}”", {"scheduleEvent": event | {"involves": involves}}, as_json)


@app.command()
def cancel(
    event: Annotated[str, typer.Argument(metavar="EVENT", help="Its title or id.")],
    universe: InUniverse = None,
    as_json: AsJson = False,
) -> None:
    """Withdraw a scheduled event. What it has already brought about stays."""
    _EVENTS.cancel(universe, event, as_json)
