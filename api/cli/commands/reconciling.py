"""`reconcile`."""

from enum import StrEnum
from typing import Annotated

import typer

from api.cli.client import connect
from api.cli.decisions import REVIEWED
from api.cli.lookup import find_universe
from api.cli.options import AsJson, InUniverse
from api.cli.output import counted, print_json, say
from api.cli.review_lookup import flattened, list_changes
from api.cli.review_page import CHANGE, show_change

app = typer.Typer()

_RECONCILE = f"""mutation($universe: String!, $only: [Concern!]) {{
    canonReconcile(universe: $universe, only: $only) {{
        proposed {{ concern count }} waiting leftOver {REVIEWED} }} }}"""
_MOST_CHANGES, _MOST_EFFECTS = 20, 3


class Concern(StrEnum):
    MERGE = "merge"
    RENAME = "rename"
    MOVE = "move"
    REPEAT = "repeat"
    CONTRADICTION = "contradiction"


@app.command()
def reconcile(
    universe: InUniverse = None,
    only: Annotated[
        list[Concern] | None, typer.Option("--only", case_sensitive=False, help="Look for just this. May be repeated.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Look for duplicates and contradictions, and open a review.

    It commits nothing and needs no model. What you rejected, or have not yet decided, is not proposed again.
    """
    with connect() as client:
        target = find_universe(client, universe)
        wanted = [each.name for each in only] if only else None
        made = client.write(_RECONCILE, "canonReconcile", "Reconciling", universe=target["id"], only=wanted)
        review = flattened(made["review"]) if made["review"] else None
        limit = None if as_json else _MOST_CHANGES
        changes = list_changes(client, target, review, CHANGE, limit=limit) if review else None
    if as_json:
        counts = {name: made[name] for name in ("proposed", "waiting", "leftOver")}
        print_json(counts | {"review": review, "changes": changes.nodes if changes else []})
        return
    if review and changes:
        for change in changes.nodes:
            show_change(change, _MOST_EFFECTS)
        changes.say_what_is_left(f"See them all: canonry review show {review['id']}")
        say()
        say(f"Proposed {', '.join(counted(each['count'], each['concern'].lower()) for each in made['proposed'])}.")
        say(f"Canon is unchanged. To decide: canonry review walk {review['id']}")
    else:
        say("Found nothing new to propose.")
    if made["waiting"]:
        say(f"{counted(made['waiting'], 'finding is', 'findings are')} still open from before: canonry review list")
    if made["leftOver"]:
        say(f"{counted(made['leftOver'], 'more finding')} did not fit. Run this again for another review.")
