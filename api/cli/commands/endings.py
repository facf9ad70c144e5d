"""The commands of `state` that read and choose endings."""

from typing import Annotated

import typer

from api.cli.client import connect
from api.cli.failures import CommandError
from api.cli.lookup import find_universe, in_canon, open_view
from api.cli.options import AsJson, AsOf, At, InUniverse, KnownTo
from api.cli.output import print_json, say
from api.cli.value_page import ENDING, ending_table
from api.cli.writing import commit_change, report

app = typer.Typer()

_ENDINGS = in_canon(f"endings {{ {ENDING} }}")
_PATH = "universe.canon.endings"
_HELP = "Its key or title."


@app.command()
def endings(
    universe: InUniverse = None, as_of: AsOf = None, at: At = None, known_to: KnownTo = None, as_json: AsJson = False
) -> None:
    """List the endings: the eligible first, then by score."""
    with connect() as client:
        found = client.read(_ENDINGS, _PATH, **open_view(client, universe, as_of, known_to, at))
    if as_json:
        print_json(found)
    elif found:
        ending_table(found)
    else:
        say("No endings are declared." if known_to is None else "They know of no endings.")


@app.command()
def intend(
    ending: Annotated[str | None, typer.Argument(metavar="ENDING", help=_HELP)] = None,
    none: Annotated[bool, typer.Option("--none", help="Intend no ending.")] = False,
    universe: InUniverse = None,
    as_json: AsJson = False,
) -> None:
    """Say which ending the story leans toward. It binds nothing."""
    if none == (ending is not None):
        raise CommandError("Give either an ending or --none. To see them: canonry state endings")
    _choose(universe, ending, False, as_json)


@app.command()
def lock(
    ending: Annotated[str, typer.Argument(metavar="ENDING", help=_HELP)],
    universe: InUniverse = None,
    as_json: AsJson = False,
) -> None:
    """Fix an eligible ending. Only a revert or a rollback lifts the lock."""
    _choose(universe, ending, True, as_json)


def _choose(universe: str | None, ref: str | None, is_lock: bool, as_json: bool) -> None:
    with connect() as client:
        target = find_universe(client, universe)
        if ref is not None:
            declared = client.read(_ENDINGS, _PATH, universe=target["id"])
            # A key comes before a title, and the API has the last word on what is neither.
            meant = (each for by in ("key", "title") for each in declared if each[by].casefold() == ref.casefold())
            key = next(meant, {"key": ref})["key"]
        else:
            key = None
        message = "Intend no ending" if key is None else f"{'Lock' if is_lock else 'Intend'} the ending {key}"
        outcome = commit_change(client, target, message, {"chooseEnding": {"ending": key, "lock": is_lock}})
    report(outcome, as_json)
