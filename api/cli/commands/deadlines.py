"""`deadline`."""

from typing import Annotated, Literal

import typer

from api.cli.client import Json, connect
from api.cli.effects import names
from api.cli.failures import CommandError
from api.cli.lookup import open_view
from api.cli.options import AsJson, AsOf, At, InUniverse, KnownTo, Limit
from api.cli.plans import Consequences, Involves, Knowers, Plans, Secret, Title, planned, titled
from api.cli.writing import write

app = typer.Typer(name="deadline", help="Set deadlines, and say when they are met.")

ADeadline = Annotated[str, typer.Argument(metavar="DEADLINE", help="Its title or id.")]


def _row(deadline: Json) -> tuple[str, str, str]:
    involves = deadline["involves"] and f"involves {names(deadline['involves'])}"
    return deadline["due"], deadline["status"].lower(), titled(deadline, involves or "")


_DEADLINES = Plans(
    noun="deadline",
    field="deadlines",
    fields="due status",
    header=("Due", "Status", "Deadline"),
    row=_row,
    hint="canonry deadline add TITLE --due TIME",
    narrowed_by=("status", "DeadlineStatus"),
)


@app.command("list")
def list_deadlines(
    universe: InUniverse = None,
    status: Annotated[
        Literal["pending", "met", "missed"] | None, typer.Option(case_sensitive=False, help="Only such deadlines.")
    ] = None,
    as_of: AsOf = None,
    at: At = None,
    known_to: KnownTo = None,
    limit: Limit = None,
    as_json: AsJson = False,
) -> None:
    """List deadlines, soonest first."""
    with connect() as client:
        found = _DEADLINES.read(client, open_view(client, universe, as_of, known_to, at), limit, status)
    _DEADLINES.show(found, bool(status or known_to), as_json)


@app.command()
def add(
    title: Title,
    due: Annotated[str | None, typer.Option(metavar="TIME", help="It is missed when this time begins.")] = None,
    within: Annotated[str | None, typer.Option(metavar="DURATION", help="Or this long from now.")] = None,
    involves: Involves = None,
    secret: Secret = False,
    knowers: Knowers = None,
    consequences: Consequences = None,
    universe: InUniverse = None,
    as_json: AsJson = False,
) -> None:
    """Set a deadline. Its consequences are staged if it is missed."""
    if (due is None) == (within is None):
        raise CommandError("Give one of --due and --within.")
    deadline = planned(title, secret, knowers, consequences) | {"due": due, "within": within, "involves": involves}
    write(universe, f"Set the deadline “{title}”", {"setDeadline": deadline}, as_json)


@app.command()
def meet(
    deadline: ADeadline,
    at: Annotated[str | None, typer.Option(metavar="TIME", help="When it was met, if before now.")] = None,
    universe: InUniverse = None,
    as_json: AsJson = False,
) -> None:
    """Say that a deadline was met."""
    write(universe, f"Meet the deadline “{deadline}”", {"meetDeadline": {"deadline": deadline, "at": at}}, as_json)


@app.command()
def cancel(deadline: ADeadline, universe: InUniverse = None, as_json: AsJson = False) -> None:
    """Withdraw a deadline."""
    _DEADLINES.cancel(universe, deadline, as_json)
