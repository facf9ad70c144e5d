"""`contradictions` and `settle`."""

from enum import StrEnum
from typing import Annotated, Literal

import typer

from api.cli.client import PAGE, Listing, connect
from api.cli.commands import axioms
from api.cli.contradiction_pages import CONTRADICTION, show_contradiction
from api.cli.decisions import REVIEWED, offer
from api.cli.failures import CommandError
from api.cli.lookup import find_universe, in_canon, open_view
from api.cli.options import About, AsJson, AsOf, At, InUniverse, KnownTo, Limit, Yes
from api.cli.output import counted, print_json, say

app = typer.Typer()
app.command()(axioms.axiom)

_SCOPE = "$story: String, $scene: String, $entity: Mention"
_IN_SCOPE = "story: $story, scene: $scene, entity: $entity"
_BY_RULE = in_canon(
    f"""contradictions({_IN_SCOPE}, rules: $rules, first: $first, after: $after) {{
        {PAGE} nodes {{ {CONTRADICTION} }} }}""",
    f"{_SCOPE}, $rules: [ContradictionRule!], $first: Int, $after: String",
)
_BY_MODEL = in_canon(
    f"""proseContradictions({_IN_SCOPE}, connection: $connection, pairs: $pairs, skip: $skip) {{
        pairsChecked pairsLeft contradictions {{ {CONTRADICTION} }} }}""",
    f"{_SCOPE}, $connection: String, $pairs: Int!, $skip: Int!",
)
_PREPARE = f"""mutation($universe: String!, $id: ID!, $way: WayOut!, $text: String, $secret: Boolean!) {{
    contradictionPrepare(universe: $universe, contradiction: $id, way: $way, text: $text, secret: $secret) {{
        {REVIEWED} }} }}"""


class Rule(StrEnum):
    DEAD_ACTING = "dead"
    TWO_PLACES = "places"
    ALLY_AND_ENEMY = "sides"
    TWO_OWNERS = "owners"
    EFFECT_BEFORE_CAUSE = "causes"
    BROKEN_AXIOM = "axioms"


@app.command()
def contradictions(
    story: Annotated[str | None, typer.Option("--story", metavar="STORY", help="Only what cites its turns.")] = None,
    scene: Annotated[
        str | None, typer.Option("--scene", metavar="SCENE", help="Its id or title, or with --story its number.")
    ] = None,
    entity: About = None,
    only: Annotated[
        list[Rule] | None, typer.Option("--only", case_sensitive=False, help="Use just this rule. May be repeated.")
    ] = None,
    model: Annotated[bool, typer.Option("--model", help="Also have a model read prose against prose.")] = False,
    connection: Annotated[
        str | None, typer.Option("--connection", "-c", metavar="NAME", help="With this model. See: canonry model list")
    ] = None,
    pairs: Annotated[int, typer.Option(metavar="N", help="How many pairs the model reads, up to 500.")] = 50,
    skip: Annotated[int, typer.Option(metavar="N", help="How many pairs it passes over first.")] = 0,
    universe: InUniverse = None,
    as_of: AsOf = None,
    at: At = None,
    known_to: KnownTo = None,
    limit: Limit = None,
    as_json: AsJson = False,
) -> None:
    """Find claims that cannot both hold.

    The dead acting, two places at once, ally and enemy at once, two owners of a unique item, effect before cause, and
    a broken axiom.
    """
    with connect() as client:
        scope = open_view(client, universe, as_of, known_to, at) | {"story": story, "scene": scene, "entity": entity}
        rules = [each.name for each in only] if only else None
        found = client.pages(_BY_RULE, "universe.canon.contradictions", limit, rules=rules, **scope)
        read = None
        if model or connection:
            asked = {"connection": connection, "pairs": pairs, "skip": skip} | scope
            read = client.read(_BY_MODEL, "universe.canon.proseContradictions", "Reading prose", **asked)
            found = Listing([*found.nodes, *read["contradictions"]], found.total + len(read["contradictions"]))
    if as_json:
        print_json(found.nodes)
        return
    for each in found.nodes:
        show_contradiction(each)
        say()
    found.say_what_is_left()
    say(f"Found {counted(found.total, 'contradiction') if found.total else 'no contradiction'}.")
    if read:
        more = f" For the {read['pairsLeft']:,} left: --skip {skip + read['pairsChecked']}" * bool(read["pairsLeft"])
        say(f"The model read {counted(read['pairsChecked'], 'pair')}.{more}")
    if found.total:
        say("To settle one: canonry settle ID, with --retcon older, --retcon newer, --mystery or --explain TEXT")


@app.command()
def settle(
    contradiction: Annotated[str, typer.Argument(metavar="ID", help="From `canonry contradictions`.")],
    retcon: Annotated[
        Literal["older", "newer"] | None, typer.Option(case_sensitive=False, help="This claim was never true.")
    ] = None,
    mystery: Annotated[bool, typer.Option("--mystery", help="Let both stand, and do not raise it again.")] = False,
    explain: Annotated[str | None, typer.Option(metavar="TEXT", help="Add a fact that says how both are true.")] = None,
    reason: Annotated[
        str | None, typer.Option(metavar="TEXT", help="A retcon's reason, or the wording of a mystery.")
    ] = None,
    secret: Annotated[bool, typer.Option("--secret", help="Keep the mystery or explanation from players.")] = False,
    universe: InUniverse = None,
    yes: Yes = False,
    as_json: AsJson = False,
) -> None:
    """Take one way out of a contradiction, through a review."""
    ways = {f"RETCON_{retcon}".upper(): retcon, "KEEP_AS_MYSTERY": mystery, "EXPLAIN": explain is not None}
    chosen = [way for way, is_given in ways.items() if is_given]
    if len(chosen) != 1:
        raise CommandError("Give one of --retcon older, --retcon newer, --mystery and --explain TEXT.")
    if explain is not None and reason is not None:
        raise CommandError("An explanation is its own reason. Leave out --reason.")
    with connect() as client:
        target = find_universe(client, universe)
        choice = {"id": contradiction, "way": chosen[0], "text": explain or reason, "secret": secret}
        opened = client.write(_PREPARE, "contradictionPrepare", "", universe=target["id"], **choice)
        offer(client, target, opened, yes, as_json)
