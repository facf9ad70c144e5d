"""`revert` and `rollback`."""

from typing import Annotated

import typer

from api.cli.client import connect
from api.cli.decisions import REVIEWED, offer
from api.cli.lookup import find_universe
from api.cli.options import AsJson, InUniverse, Yes

_REVERT = f"""mutation($universe: String!, $commit: Int!) {{
    revertPrepare(universe: $universe, commit: $commit) {{ {REVIEWED} }} }}"""
_ROLLBACK = f"""mutation($universe: String!, $commit: Int!) {{
    rollbackPrepare(universe: $universe, toCommit: $commit) {{ {REVIEWED} }} }}"""


def revert(
    commit: Annotated[int, typer.Argument(metavar="COMMIT", help="The number of the commit to undo.")],
    universe: InUniverse = None,
    yes: Yes = False,
    as_json: AsJson = False,
) -> None:
    """Undo one commit, with a new commit.

    Opens a review and shows what it would do. It is refused if a later commit is in the way.
    """
    with connect() as client:
        target = find_universe(client, universe)
        opened = client.write(_REVERT, "revertPrepare", universe=target["id"], commit=commit)
        offer(client, target, opened, yes, as_json)


def rollback(
    commit: Annotated[int, typer.Argument(metavar="COMMIT", help="The last commit to keep; 0 keeps none.")],
    universe: InUniverse = None,
    yes: Yes = False,
    as_json: AsJson = False,
) -> None:
    """Undo everything after a commit, with a new commit.

    Opens a review and shows what it would do. What was undone can still be read with --as-of.
    """
    with connect() as client:
        target = find_universe(client, universe)
        opened = client.write(_ROLLBACK, "rollbackPrepare", universe=target["id"], commit=commit)
        offer(client, target, opened, yes, as_json)
