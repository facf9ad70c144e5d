"""What the commands of schedules, deadlines and contracts share."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Annotated

import typer

from api.cli.client import PAGE, Client, Json, Listing, connect
from api.cli.effects import audience
from api.cli.json_input import json_objects
from api.cli.lookup import find_universe, in_canon, pick
from api.cli.output import counted, print_json, say, table
from api.cli.writing import commit_change, report

Title = Annotated[str, typer.Argument(metavar="TITLE")]
Involves = Annotated[
    list[str] | None, typer.Option("--involves", metavar="ENTITY", help="Whom it concerns. May be repeated.")
]
Secret = Annotated[bool, typer.Option("--secret", help="Keep it from players.")]
Knowers = Annotated[
    list[str] | None,
    typer.Option("--known-to", metavar="CHARACTER", help="Make it a secret that they know. May be repeated."),
]
Consequences = Annotated[
    str | None,
    typer.Option(
        metavar="JSON", help="A ChangeInput, or a list of them, to stage when it falls due; - for standard input."
    ),
]

_PLAN = "id title visibility knownTo { id name } involves { id name } consequences"


def details_of(secret: bool, knowers: Sequence[str] | None) -> Json:
    return {"visibility": "SECRET", "knownTo": knowers or []} if secret or knowers else {}


def planned(title: str, secret: bool, knowers: Sequence[str] | None, consequences: str | None) -> Json:
    """The fields that every new plan has."""
    changes = None if consequences is None else json_objects(consequences, "--consequences")
    return {"title": title, "details": details_of(secret, knowers), "consequences": changes}


def titled(plan: Json, *notes: str) -> str:
    staged = [counted(len(plan["consequences"]), "consequence")] if plan["consequences"] else []
    said = "; ".join(filter(None, [*notes, audience(plan), *staged]))
    return f"{plan['title']}  [{said}]" if said else str(plan["title"])


@dataclass(frozen=True)
class Plans:
    """One kind of plan: a list in `canon`, and how its rows read."""

    noun: str
    field: str
    fields: str
    header: Sequence[str]
    row: Callable[[Json], Sequence[object]]
    hint: str
    # The name and the type of the argument that narrows the list.
    narrowed_by: tuple[str, str] | None = None

    def read(self, client: Client, view: Json, limit: int | None = None, only: str | None = None) -> Listing:
        passed, declared = "", ""
        if self.narrowed_by:
            passed, declared = f"{self.narrowed_by[0]}: $only", f"$only: {self.narrowed_by[1]}"
        query = in_canon(
            f"{self.field}(first: $first, after: $after {passed}) {{ {PAGE} nodes {{ {_PLAN} {self.fields} }} }}",
            f"$first: Int, $after: String {declared}",
        )
        return client.pages(query, f"universe.canon.{self.field}", limit, only=only and only.upper(), **view)

    def show(self, found: Listing, is_narrowed: bool, as_json: bool) -> None:
        if as_json:
            print_json(found.nodes)
        elif found.nodes:
            table(("Id", *self.header), [(each["id"], *self.row(each)) for each in found.nodes])
            found.say_what_is_left()
        else:
            say(f"No {self.noun} matches." if is_narrowed else f"There are no {self.noun}s. To make one: {self.hint}")

    def cancel(self, universe: str | None, ref: str, as_json: bool) -> None:
        with connect() as client:
            target = find_universe(client, universe)
            # The API would take a plan of any kind by that title.
            plan = pick(self.read(client, {"universe": target["id"]}).nodes, ref, self.noun, "title")
            message = f"Cancel the {self.noun} “{plan['title']}”"
            outcome = commit_change(client, target, message, {"cancelPlan": {"plan": plan["id"]}})
        report(outcome, as_json)
