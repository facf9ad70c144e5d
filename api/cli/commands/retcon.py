"""`retcon`."""

from typing import Annotated

import typer

from api.cli.client import connect
from api.cli.decisions import offer, propose
from api.cli.failures import CommandError
from api.cli.lookup import find_universe
from api.cli.options import AsJson, InUniverse, Yes
from graph.errors import quoted

_CLAIM = """query($universe: String!, $claim: ID!) {
    universe(ref: $universe) { canon { claim(id: $claim) { %s } } } }"""


def retcon(
    claim: Annotated[str, typer.Argument(metavar="CLAIM", help="Its id, from `entity show` or `search`.")],
    reason: Annotated[str, typer.Option(metavar="TEXT", help="Shown to whoever can see the claim.")],
    replace_with: Annotated[
        str | None,
        typer.Option(
            metavar="TEXT",
            help="What was true instead: a new text or name, a state's value, a placement's parent or a "
            "relationship's object.",
        ),
    ] = None,
    universe: InUniverse = None,
    yes: Yes = False,
    as_json: AsJson = False,
) -> None:
    """Say that a claim was never true.

    Opens a review and shows what rested on the claim. Whatever the claim had superseded holds again.
    """
    from api.replacements import REPLACEABLE, replacement

    with connect() as client:
        target = find_universe(client, universe)
        found = client.read(_CLAIM % REPLACEABLE, "universe.canon.claim", universe=target["id"], claim=claim)
        if found is None:
            raise CommandError(f"No claim in {target['name']} has the id {quoted(claim)}. `entity show` lists ids.")
        instead = None if replace_with is None else replacement(found, replace_with)
        change = {"retcon": {"claim": found["id"], "reason": reason, "replaceWith": instead}}
        offer(client, target, propose(client, target, f"Retcon {quoted(found['text'])}", change), yes, as_json)
