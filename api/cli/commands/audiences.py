"""`reveal` and `conceal`."""

import re
from collections.abc import Sequence
from typing import Annotated

import typer

from api.cli.client import Client, Json, connect
from api.cli.decisions import offer, propose
from api.cli.failures import CommandError
from api.cli.lookup import all_sources, find_entity, find_universe, pick, view_of
from api.cli.options import AsJson, InUniverse, Yes
from api.cli.output import counted
from graph.errors import listed, quoted

Things = Annotated[
    list[str] | None,
    typer.Argument(metavar="WHAT", help="Entities by name or id, and claims and sources by id."),
]
Sources = Annotated[list[str] | None, typer.Option("--source", metavar="TITLE", help="A source. May be repeated.")]
Party = Annotated[str | None, typer.Option(metavar="FACTION", help="Only the characters who are its members now.")]
Alone = Annotated[
    bool, typer.Option("--without-claims", help="Leave out the claims about an entity or taken from a source.")
]
_CHARACTER = "Only this character. May be repeated."


def reveal(
    things: Things = None,
    sources: Sources = None,
    to: Annotated[list[str] | None, typer.Option("--to", metavar="CHARACTER", help=_CHARACTER)] = None,
    party: Party = None,
    at: Annotated[str | None, typer.Option(metavar="TIME", help="When they learn it; by default, now.")] = None,
    alone: Alone = False,
    universe: InUniverse = None,
    yes: Yes = False,
    as_json: AsJson = False,
) -> None:
    """Tell secrets to everyone, to characters or to a party.

    Opens a review and shows who would learn what.
    """
    with connect() as client:
        target = find_universe(client, universe)
        selection, what = _select(client, target, things or (), sources or ())
        selection |= {"characters": to, "party": party, "withClaims": not alone, "at": at}
        opened = propose(client, target, f"Reveal {what} to {_whom(to, party)}", {"revealSelection": selection})
        offer(client, target, opened, yes, as_json)


def conceal(
    things: Things = None,
    sources: Sources = None,
    to: Annotated[list[str] | None, typer.Option("--from", "--to", metavar="CHARACTER", help=_CHARACTER)] = None,
    party: Party = None,
    alone: Alone = False,
    universe: InUniverse = None,
    yes: Yes = False,
    as_json: AsJson = False,
) -> None:
    """Make secret, or take a secret from those who know it.

    Opens a review and shows who would lose sight of what.
    """
    with connect() as client:
        target = find_universe(client, universe)
        selection, what = _select(client, target, things or (), sources or ())
        selection |= {"characters": to, "party": party, "withClaims": not alone}
        opened = propose(client, target, f"Conceal {what} from {_whom(to, party)}", {"concealSelection": selection})
        offer(client, target, opened, yes, as_json)


def _select(client: Client, universe: Json, things: Sequence[str], titles: Sequence[str]) -> tuple[Json, str]:
    """The start of a `SelectionInput`, and a few words for it."""
    if not (things or titles):
        raise CommandError("Name an entity, a claim or a source.")
    claims = [each for each in things if re.fullmatch(r"(clm|end)_[0-9a-f]+", each)]
    refs = [*titles, *(each for each in things if re.fullmatch(r"src_[0-9a-f]+", each))]
    known = all_sources(client, universe) if refs else []
    sources = [pick(known, ref, "source", "title") for ref in refs]
    entities = [find_entity(client, view_of(universe), each) for each in things if each not in (*claims, *refs)]
    words = [*(each["name"] for each in entities), *(quoted(each["title"]) for each in sources)]
    selection = {
        "entities": [each["id"] for each in entities],
        "sources": [each["id"] for each in sources],
        "claims": claims,
    }
    return selection, listed([*words, counted(len(claims), "claim")] if claims else words)


def _whom(characters: Sequence[str] | None, party: str | None) -> str:
    return listed(filter(None, [*(characters or ()), party])) or "everyone"
