"""`protect`, `unprotect` and `protected`."""

from typing import Annotated

import typer

from api.cli.claim_lines import CLAIM, claim_line, say_claims
from api.cli.client import Json, connect
from api.cli.failures import CommandError
from api.cli.lookup import find_universe
from api.cli.options import AsJson, InUniverse
from api.cli.output import paragraph, print_json, say
from graph.errors import quoted

app = typer.Typer()

_FIELDS = f"claim {{ {CLAIM} }} phrases author createdAt"
_ERRORS = "userErrors { code message field }"
_PROTECT = f"""mutation($universe: String!, $claim: ID!, $phrases: [String!]) {{
    claimProtect(universe: $universe, claim: $claim, phrases: $phrases) {{
        protectedClaim {{ {_FIELDS} }} {_ERRORS} }} }}"""
_UNPROTECT = f"""mutation($universe: String!, $claim: ID!) {{
    claimUnprotect(universe: $universe, claim: $claim) {{ unprotectedId {_ERRORS} }} }}"""
_PROTECTED = f"query($universe: String!) {{ universe(ref: $universe) {{ protectedClaims {{ {_FIELDS} }} }} }}"
_SCREEN = f"""query($universe: String!, $text: String!, $heardBy: [Mention!], $spokenBy: Mention) {{
    universe(ref: $universe) {{ screen(text: $text, heardBy: $heardBy, spokenBy: $spokenBy) {{
        offence sentence claim {{ {CLAIM} }} }} }} }}"""

ClaimId = Annotated[str, typer.Argument(metavar="CLAIM", help="Its id, from `entity show` or `search`.")]


def _show(protected: Json, indent: int = 0) -> None:
    say_claims([protected["claim"]], indent)
    if protected["phrases"]:
        paragraph(", ".join(quoted(each, 200) for each in protected["phrases"]), indent + 2, lead="Phrases: ")


@app.command()
def protect(
    claim: ClaimId,
    phrases: Annotated[
        list[str] | None,
        typer.Option("--phrase", metavar="TEXT", help="Words that narration must not use. May be repeated."),
    ] = None,
    no_phrases: Annotated[bool, typer.Option("--no-phrases", help="Forget the phrases that it has.")] = False,
    universe: InUniverse = None,
    as_json: AsJson = False,
) -> None:
    """Quarantine narration that contradicts a claim or gives it away.

    Phrases replace those that the claim had. With none, it keeps them.
    """
    if phrases and no_phrases:
        raise CommandError("Give --phrase or --no-phrases, not both.")
    with connect() as client:
        target, given = find_universe(client, universe)["id"], [] if no_phrases else phrases or None
        payload = client.write(_PROTECT, "claimProtect", universe=target, claim=claim, phrases=given)
    if as_json:
        print_json(payload["protectedClaim"])
    else:
        say("Protected:")
        _show(payload["protectedClaim"], 2)


@app.command()
def unprotect(claim: ClaimId, universe: InUniverse = None, as_json: AsJson = False) -> None:
    """Let narration say what it likes of a claim again."""
    with connect() as client:
        payload = client.write(
            _UNPROTECT, "claimUnprotect", universe=find_universe(client, universe)["id"], claim=claim
        )
    if as_json:
        print_json(payload)
    else:
        say(f"{payload['unprotectedId']} is no longer protected.")


@app.command()
def protected(
    text: Annotated[str | None, typer.Option("--try", metavar="TEXT", help="Say whether this text would pass.")] = None,
    heard_by: Annotated[
        list[str] | None,
        typer.Option(metavar="CHARACTER", help="Who hears the text; by default, anyone. May be repeated."),
    ] = None,
    spoken_by: Annotated[str | None, typer.Option(metavar="CHARACTER", help="Who says it, and so may lie.")] = None,
    universe: InUniverse = None,
    as_json: AsJson = False,
) -> None:
    """List the protected claims, or try a text against them."""
    if text is None and (heard_by or spoken_by):
        raise CommandError("--heard-by and --spoken-by need a text, given with --try.")
    with connect() as client:
        target = find_universe(client, universe)["id"]
        if text is None:
            found = client.read(_PROTECTED, "universe.protectedClaims", universe=target)
        else:
            found = client.read(
                _SCREEN, "universe.screen", universe=target, text=text, heardBy=heard_by, spokenBy=spoken_by
            )
    if as_json:
        print_json(found)
    elif not found:
        say("No claim is protected. `canonry protect CLAIM` protects one." if text is None else "It passes.")
    elif text is None:
        for each in found:
            _show(each)
    else:
        paragraph(f"{quoted(found['sentence'], 400)} {found['offence'].lower().replace('_', ' ')}:")
        paragraph(claim_line(found["claim"]), 2, lead=f"{found['claim']['id']}  ")
