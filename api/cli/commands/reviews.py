"""`review`."""

import json
from typing import Annotated, Literal

import typer

from api.cli import decisions
from api.cli.aftermath import outcome_of
from api.cli.client import Client, Json, connect
from api.cli.commands.walk import walk
from api.cli.contradiction_pages import of_review, say_after_commit, say_count, show_raised_by
from api.cli.decisions import COMMITTED, REVIEWED
from api.cli.failures import CommandError
from api.cli.json_input import json_object
from api.cli.lookup import find_universe
from api.cli.options import AsJson, InUniverse, Limit
from api.cli.output import counted, local_time, print_json, say, table
from api.cli.review_lookup import WhichReview, as_ranges, choose, find_review, flattened, list_changes, list_reviews
from api.cli.review_page import CHANGE, say_outcome, say_what_is_open, show_change

app = typer.Typer(name="review", help="Work through proposed changes.")

_ACCEPT = f"mutation($review: ID!) {{ reviewAccept(review: $review) {{ {COMMITTED} }} }}"
_REFRESH = f"mutation($review: ID!) {{ reviewRefresh(review: $review) {{ {REVIEWED} }} }}"
_EDIT = f"""mutation($review: ID!, $change: ID!, $input: ChangeInput!) {{
    reviewEdit(review: $review, change: $change, input: $input) {{ {REVIEWED} }} }}"""

Named = Annotated[str, typer.Argument(metavar="REVIEW", help="Its id or title.")]
_SELECTION = "Numbers from `review show`, ranges or ids, as in 1,4-6."


@app.command("list")
def list_all(
    universe: InUniverse = None,
    status: Annotated[Literal["open", "committed", "discarded", "all"], typer.Option(case_sensitive=False)] = "open",
    limit: Limit = None,
    as_json: AsJson = False,
) -> None:
    """List reviews, newest first."""
    with connect() as client:
        wanted = None if status == "all" else status.upper()
        found = list_reviews(client, find_universe(client, universe), wanted, limit)
    if as_json:
        print_json(found.nodes)
    elif not found.nodes:
        say("There are no reviews." if status == "all" else f"No review is {status}.")
    else:
        rows = [(each["id"], _standing(each), each["author"], each["title"]) for each in found.nodes]
        table(("Id", "Changes", "By", "Title"), rows)
        found.say_what_is_left()


@app.command()
def show(
    review: WhichReview = None,
    universe: InUniverse = None,
    status: Annotated[
        Literal["open", "committed", "rejected"] | None, typer.Option(case_sensitive=False, help="Only such changes.")
    ] = None,
    limit: Limit = None,
    as_json: AsJson = False,
) -> None:
    """Show each change: before, after and evidence."""
    with connect() as client:
        where, found = find_review(client, review, universe)
        changes = list_changes(client, where, found, f"{CHANGE} input", status and status.upper(), limit)
        raised = of_review(client, where, found)
    if as_json:
        print_json(found | {"changes": changes.nodes, "contradictions": raised.nodes})
        return
    say(found["title"], style="bold")
    say(f"{found['id']} in {where['name']}, by {found['author']}, {local_time(found['createdAt'])}: {_standing(found)}")
    say_count(raised, found)
    for change in changes.nodes:
        say()
        show_change(change)
        show_raised_by(change, raised.nodes)
    changes.say_what_is_left()


@app.command()
def commit(
    review: WhichReview = None,
    only: Annotated[list[str] | None, typer.Option(metavar="CHANGES", help=_SELECTION)] = None,
    universe: InUniverse = None,
    as_json: AsJson = False,
) -> None:
    """Commit all that is open, or --only some changes."""
    with connect() as client:
        where, found = find_review(client, review, universe)
        chosen = choose(list_changes(client, where, found, "id status").nodes, only) if only else None
        _report(client, where, decisions.commit(client, found, chosen), as_json)


@app.command()
def accept(review: WhichReview = None, universe: InUniverse = None, as_json: AsJson = False) -> None:
    """Commit what is sure and contradicts nothing."""
    with connect() as client:
        where, found = find_review(client, review, universe)
        payload = client.write(_ACCEPT, "reviewAccept", decisions.committing(found), review=found["id"])
        _report(client, where, outcome_of(payload), as_json)


@app.command()
def reject(
    review: Named,
    changes: Annotated[list[str], typer.Argument(metavar="CHANGES", help=_SELECTION)],
    reason: Annotated[str | None, typer.Option(metavar="TEXT", help="Kept with each rejected change.")] = None,
    universe: InUniverse = None,
    as_json: AsJson = False,
) -> None:
    """Reject changes. They stay in the review, with the reason."""
    with connect() as client:
        where, found = find_review(client, review, universe)
        chosen = choose(list_changes(client, where, found, "id status").nodes, changes)
        found = decisions.reject(client, found, {change["id"]: reason for change in chosen})
    numbers = as_ranges(change["number"] for change in chosen)
    _report_review(found, f"Rejected change{'s' * bool(chosen[1:])} {numbers}.", as_json)


@app.command()
def edit(
    review: Named,
    change: Annotated[str, typer.Argument(metavar="CHANGE", help="Its number or id.")],
    replacement: Annotated[
        str | None,
        typer.Option("--input", metavar="JSON", help="The ChangeInput to put in its place, or - for standard input."),
    ] = None,
    universe: InUniverse = None,
    as_json: AsJson = False,
) -> None:
    """Put another change in one's place.

    With no --input, the change opens in $VISUAL or $EDITOR. A rejected change is open again afterwards.
    """
    from api.cli.editor import edited

    given = None if replacement is None else json_object(replacement, "--input")
    with connect() as client:
        where, found = find_review(client, review, universe)
        chosen, *others = choose(list_changes(client, where, found, "id status input").nodes, [change])
        if others:
            raise CommandError("Edit one change at a time.")
        if given is None:
            given = json_object(
                edited(json.dumps(chosen["input"], indent=2, ensure_ascii=False), "change.json"), "The edited change"
            )
        payload = client.write(_EDIT, "reviewEdit", review=found["id"], change=chosen["id"], input=given)
        staged = list_changes(client, where, found, CHANGE, limit=chosen["number"]).nodes[-1]
    if as_json:
        print_json({"review": flattened(payload["review"]), "change": staged})
    else:
        show_change(staged)


@app.command()
def refresh(review: WhichReview = None, universe: InUniverse = None, as_json: AsJson = False) -> None:
    """Stage stale changes against today's canon."""
    with connect() as client:
        _, found = find_review(client, review, universe)
        found = flattened(client.write(_REFRESH, "reviewRefresh", review=found["id"])["review"])
    _report_review(found, "Staged the open changes against today's canon.", as_json)


@app.command()
def discard(review: WhichReview = None, universe: InUniverse = None, as_json: AsJson = False) -> None:
    """Close a review without committing what is open."""
    with connect() as client:
        found = decisions.discard(client, find_review(client, review, universe)[1])
    if as_json:
        print_json({"review": found})
    else:
        say(f"Discarded “{found['title']}”.")


def _standing(review: Json) -> str:
    if review["status"] == "OPEN":
        return f"{review['openCount']:,} of {review['changeCount']:,} open"
    return f"{counted(review['changeCount'], 'change')}, {review['status'].lower()}"


def _report(client: Client, universe: Json, outcome: Json, as_json: bool) -> None:
    if as_json:
        print_json(outcome)
    else:
        say_outcome(outcome)
        say_after_commit(client, universe, outcome["review"])


def _report_review(review: Json, line: str, as_json: bool) -> None:
    if as_json:
        print_json({"review": review})
    else:
        say(line)
        say_what_is_open(review)


app.command()(walk)
