"""`axiom`."""

from typing import Annotated, Literal

import typer

from api.cli.client import Json, connect
from api.cli.decisions import offer, propose
from api.cli.failures import CommandError
from api.cli.lookup import find_universe
from api.cli.options import AsJson, InUniverse, Yes
from api.cli.plans import Knowers, Secret, details_of

_Forbids = Literal["relationship", "value", "other-value", "change", "presence", "event"]
_Binds = Literal["all", "subject", "members", "inhabitants"]
_Kind = Literal["character", "location", "faction", "item", "concept"]


def axiom(
    text: Annotated[str | None, typer.Argument(metavar="[TEXT]", help="The law, in a sentence.")] = None,
    claim: Annotated[
        str | None, typer.Option("--claim", metavar="ID", help="Give the rule to this axiom, instead of making one.")
    ] = None,
    forbids: Annotated[_Forbids | None, typer.Option(case_sensitive=False, help="What breaks it.")] = None,
    type_: Annotated[str | None, typer.Option("--type", metavar="TYPE", help="The relationship's type.")] = None,
    most: Annotated[int | None, typer.Option(metavar="N", help="How many of them at once. By default none.")] = None,
    direction: Annotated[
        Literal["out", "in", "both"] | None, typer.Option(case_sensitive=False, help="At which end they are counted.")
    ] = None,
    key: Annotated[str | None, typer.Option("--key", metavar="KEY", help="The state's key.")] = None,
    values: Annotated[list[str] | None, typer.Option("--value", metavar="VALUE", help="May be repeated.")] = None,
    minimum: Annotated[float | None, typer.Option(metavar="N", help="The least number allowed.")] = None,
    maximum: Annotated[float | None, typer.Option(metavar="N", help="The greatest number allowed.")] = None,
    phrases: Annotated[
        list[str] | None, typer.Option("--phrase", metavar="WORDS", help="What no event may have. May be repeated.")
    ] = None,
    binds: Annotated[_Binds | None, typer.Option(case_sensitive=False, help="Whom, by way of --subject.")] = None,
    kind: Annotated[_Kind | None, typer.Option(case_sensitive=False, help="Bind only entities of this kind.")] = None,
    subject: Annotated[str | None, typer.Option(metavar="ENTITY", help="What the axiom is about.")] = None,
    involves: Annotated[
        list[str] | None,
        typer.Option("--involves", metavar="ENTITY", help="A barred place, or the other end. May be repeated."),
    ] = None,
    domain: Annotated[str | None, typer.Option("--domain", metavar="DOMAIN", help="Such as magic or society.")] = None,
    since: Annotated[str | None, typer.Option("--from", metavar="TIME", help="When it comes into force.")] = None,
    secret: Secret = False,
    knowers: Knowers = None,
    universe: InUniverse = None,
    yes: Yes = False,
    as_json: AsJson = False,
) -> None:
    """State a law of the world, with a rule that can be checked.

    Opens a review, which shows what already breaks it.
    """
    named = {"forbids": forbids, "direction": direction, "binds": binds, "kind": kind}
    rule = _given({name: each and each.upper().replace("-", "_") for name, each in named.items()})
    rule |= _given({"type": type_, "most": most, "key": key, "values": values or None, "phrases": phrases or None})
    rule |= _given({"minimum": minimum, "maximum": maximum})
    details = details_of(secret, knowers) | _given({"validFrom": since})
    own = _given({"subject": subject, "involves": involves or None, "details": details or None})
    said = _given({"text": text, "domain": domain, "rule": rule or None})
    if rule and not forbids:
        raise CommandError("Say what it --forbids: relationship, value, other-value, change, presence or event.")
    if claim is None and text is None:
        raise CommandError("Give the axiom's text, or the --claim that is to have the rule.")
    if claim is not None and own:
        raise CommandError("With --claim, only the text, the domain and the rule can change.")
    change = {"correctClaim": {"claim": claim} | said} if claim else {"addClaim": {"kind": "AXIOM"} | said | own}
    with connect() as client:
        target = find_universe(client, universe)
        title = "Correct an axiom" if claim else "State an axiom"
        offer(client, target, propose(client, target, title, change), yes, as_json)


def _given(values: Json) -> Json:
    return {name: each for name, each in values.items() if each is not None}
