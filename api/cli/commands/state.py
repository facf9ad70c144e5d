"""`state`: declaring values, and reading them."""

from typing import Annotated

import typer

from api.cli.client import Json, connect
from api.cli.commands import endings, values
from api.cli.lookup import find_entity, find_universe, open_view
from api.cli.options import AsJson, AsOf, At, InUniverse, KnownTo, Limit
from api.cli.output import local_time, paragraph, print_json, say, table
from api.cli.review_lookup import list_changes, list_reviews
from api.cli.value_lookup import holder_called, read_history, read_values
from api.cli.value_page import VALUE, value_table
from api.cli.writing import write

app = typer.Typer(name="state", help="Declare, read and write meters, clocks, tracks and endings.")


@app.command()
def declare(
    file: Annotated[str, typer.Argument(metavar="FILE", help="A state.yaml, or - for standard input.")],
    universe: InUniverse = None,
    as_json: AsJson = False,
) -> None:
    """Replace all that the universe declares with a state.yaml."""
    from api.cli.files import text_of

    write(universe, "Declare the story's state", {"declareState": {"yaml": text_of(file)}}, as_json)


@app.command()
def show(
    entity: Annotated[str | None, typer.Argument(metavar="ENTITY", help="By default, the world.")] = None,
    universe: InUniverse = None,
    as_of: AsOf = None,
    at: At = None,
    known_to: KnownTo = None,
    as_json: AsJson = False,
) -> None:
    """Show the world's declared values, or an entity's."""
    with connect() as client:
        view = open_view(client, universe, as_of, known_to, at)
        holder = None if entity is None else find_entity(client, view, entity)
        found = read_values(client, view, holder, VALUE)
    if as_json:
        print_json(found)
    elif found:
        value_table(found)
    else:
        say(f"{holder_called(holder)} has no declared values{' that they know of' * (known_to is not None)}.")


@app.command()
def history(
    key: values.Key,
    entity: values.Whose = None,
    universe: InUniverse = None,
    as_of: AsOf = None,
    at: At = None,
    known_to: KnownTo = None,
    limit: Limit = None,
    as_json: AsJson = False,
) -> None:
    """List what a value has been, last first, with who wrote it and why."""
    with connect() as client:
        view = open_view(client, universe, as_of, known_to, at)
        holder = None if entity is None else find_entity(client, view, entity)
        written = read_history(client, view, holder, key, limit)
    if as_json:
        print_json(written.nodes)
    elif written.nodes:
        table(("Commit", "From", "Value", "By", "Why"), map(_written_row, written.nodes))
        written.say_what_is_left()
    else:
        say("It has not been written." if known_to is None else "They know of no write to it.")


@app.command()
def refusals(universe: InUniverse = None, limit: Limit = None, as_json: AsJson = False) -> None:
    """List agents' writes to values that they do not own, newest first."""
    with connect() as client:
        target = find_universe(client, universe)
        reviews = list_reviews(client, target, None, limit, refused=True)
        found = [
            {"review": review, "change": change}
            for review in reviews.nodes
            for change in list_changes(client, target, review, "id summary input problems { code message }").nodes
            if any(problem["code"] == "NOT_OWNER" for problem in change["problems"])
        ]
    if as_json:
        print_json(found)
        return
    for each in found:
        review, change = each["review"], each["change"]
        say(f"{local_time(review['createdAt'])}, {review['author']}, change {change['number']} of {review['id']}")
        paragraph(change["summary"], 2)
        for problem in change["problems"]:
            paragraph(problem["message"], 2, "yellow", "! ")
    if not found:
        say("No write has been refused.")
    reviews.say_what_is_left()


def _written_row(state: Json) -> tuple[object, ...]:
    mark = {"FUTURE": " (yet to come)", "RETCONNED": " (never true)"}.get(state["status"], "")
    by = state["provenance"]
    return by["commit"], state["validFrom"] or "undated", state["value"] + mark, by["author"], by["rationale"]


for commands in (values, endings):
    app.add_typer(commands.app)
