"""`claims`, `who-knows` and `knows`."""

from typing import Annotated, Literal

import typer

from api.cli.claim_lines import CLAIM, ClaimKinds, as_enums, say_claims
from api.cli.client import PAGE, connect
from api.cli.effects import EVIDENCE, show_evidence
from api.cli.failures import CommandError
from api.cli.knowledge_pages import DIFFERENCE, KNOWER, KNOWLEDGE, show_differences, show_knowers, show_knowledge
from api.cli.lookup import find_entity, in_canon, open_view
from api.cli.options import About, AsJson, AsOf, At, InUniverse, KnownTo, Limit
from api.cli.output import print_json, say
from graph.errors import quoted

app = typer.Typer()

_LIST = f"""claims(kinds: $kinds, status: $status, where: $where, first: $first, after: $after) {{
    {PAGE} nodes {{ {CLAIM} provenance {{ commit author authority {EVIDENCE} }} }} }}"""
_LISTED = "$kinds: [ClaimKind!], $status: [ClaimStatus!], $where: ClaimFilter, $first: Int, $after: String"
_ALL_CLAIMS = in_canon(_LIST, _LISTED)
_ITS_CLAIMS = in_canon(f"entity(ref: $entity) {{ {_LIST} }}", f"$entity: Mention!, {_LISTED}")
_OF_CLAIM = in_canon(f"whoKnows(claim: $claim) {{ {KNOWLEDGE} }}", "$claim: ID!, $first: Int")
_OF_ENTITY = in_canon(f"whoKnowsOf(entity: $entity) {{ {KNOWER} }}", "$entity: Mention!")
_GAP = in_canon(
    f"""knowledgeGap(knower: $knower, other: $other, entity: $entity, kinds: $kinds, first: $first, after: $after) {{
        {PAGE} nodes {{ {DIFFERENCE} }} }}""",
    "$knower: Mention!, $other: Mention, $entity: Mention, $kinds: [ClaimKind!], $first: Int, $after: String",
)


@app.command()
def claims(
    entity: About = None,
    kinds: ClaimKinds = None,
    status: Annotated[
        Literal["current", "past", "future", "retconned", "any"],
        typer.Option(case_sensitive=False, help="Only those that stand so."),
    ] = "current",
    authority: Annotated[
        Literal["source", "gm", "player", "system"] | None,
        typer.Option(case_sensitive=False, help="Only on this authority."),
    ] = None,
    visibility: Annotated[
        Literal["public", "secret"] | None, typer.Option(case_sensitive=False, help="Only the public, or the secret.")
    ] = None,
    universe: InUniverse = None,
    as_of: AsOf = None,
    at: At = None,
    known_to: KnownTo = None,
    limit: Limit = None,
    as_json: AsJson = False,
) -> None:
    """List claims, newest first, with their ids and evidence."""
    wanted = {
        "kinds": as_enums(kinds),
        "status": None if status == "any" else [status.upper()],
        "where": {"authority": authority and authority.upper(), "visibility": visibility and visibility.upper()},
    }
    with connect() as client:
        view = open_view(client, universe, as_of, known_to, at)
        if entity is None:
            found = client.pages(_ALL_CLAIMS, "universe.canon.claims", limit, **wanted, **view)
        else:
            about = find_entity(client, view, entity)["id"]
            found = client.pages(_ITS_CLAIMS, "universe.canon.entity.claims", limit, entity=about, **wanted, **view)
    if as_json:
        print_json(found.nodes)
    elif found.nodes:
        for claim in found.nodes:
            say_claims([claim])
            show_evidence(claim["provenance"]["evidence"], len(claim["id"]) + 4)
        found.say_what_is_left()
    else:
        say("No claim matches.")


@app.command("who-knows")
def who_knows(
    what: Annotated[str, typer.Argument(metavar="WHAT", help="A claim's id, or an entity.")],
    universe: InUniverse = None,
    as_of: AsOf = None,
    at: At = None,
    known_to: KnownTo = None,
    limit: Annotated[
        int, typer.Option("--limit", "-n", min=1, max=500, metavar="N", help="The most believers of each old value.")
    ] = 10,
    as_json: AsJson = False,
) -> None:
    """Show who knows a claim and who believes otherwise, or who has heard of an entity."""
    with connect() as client:
        view = open_view(client, universe, as_of, known_to, at)
        if what.startswith("clm_"):
            found = client.read(_OF_CLAIM, "universe.canon.whoKnows", claim=what, first=limit, **view)
            if found is None:
                raise CommandError(f"No claim has the id {quoted(what)}. `canonry claims` gives ids.")
        else:
            entity = find_entity(client, view, what)
            knowers = client.read(_OF_ENTITY, "universe.canon.whoKnowsOf", entity=entity["id"], **view)
            found = {"entity": entity, "knowers": knowers}
    if as_json:
        print_json(found)
    elif "claim" in found:
        show_knowledge(found)
    else:
        show_knowers(f"Who has heard of {found['entity']['name']}", found["knowers"])


@app.command()
def knows(
    character: Annotated[str, typer.Argument(metavar="CHARACTER", help="A name, an alias or an id.")],
    unlike: Annotated[
        str | None, typer.Option(metavar="CHARACTER", help="The one who does not. By default, the public.")
    ] = None,
    entity: About = None,
    kinds: ClaimKinds = None,
    universe: InUniverse = None,
    as_of: AsOf = None,
    at: At = None,
    limit: Limit = None,
    as_json: AsJson = False,
) -> None:
    """List what one character knows or believes that another does not."""
    with connect() as client:
        view = open_view(client, universe, as_of, None, at)
        named = {"knower": character, "other": unlike, "entity": entity}
        bound = {role: find_entity(client, view, each) for role, each in named.items() if each is not None}
        found = client.pages(_GAP, "universe.canon.knowledgeGap", limit, kinds=as_enums(kinds), **named, **view)
    knower, other = bound["knower"]["name"], bound["other"]["name"] if "other" in bound else "the public"
    if as_json:
        print_json(found.nodes)
    elif found.nodes:
        show_differences(knower, other, found.nodes)
        found.say_what_is_left()
    else:
        say(f"{knower} knows nothing{' of that' * bool(entity or kinds)} that {other} does not.")
