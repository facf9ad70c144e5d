"""`faction-turn`."""

import shlex
from typing import Annotated

import typer

from api.cli.advice import GROUNDS, InStory, Why, WordedBy, show_grounds, story_meant
from api.cli.client import ERRORS, Json, connect
from api.cli.options import AsJson, InUniverse
from api.cli.output import counted, heading, paragraph, print_json, say

_ROLL = "by { name } working total edges { text bonus }"
_TURN = f"""seed head problem waits {{ text faction {{ id name }} }} moves {{
    faction {{ id name }} text method outcome secret step steps effects difficulty
    roll {{ {_ROLL} }} against {{ {_ROLL} }} {GROUNDS} }}"""
_GIVEN = "$universe: String!, $story: String!, $seed: String, $factions: [Mention!], $connection: String"
_PASSED = "seed: $seed, factions: $factions, connection: $connection"
_PREVIEW = f"""query({_GIVEN}) {{ universe(ref: $universe) {{ story(ref: $story) {{
    factionTurn({_PASSED}) {{ {_TURN} }} }} }} }}"""
_STAGE = f"""mutation({_GIVEN}) {{ factionTurnStage(universe: $universe, story: $story, {_PASSED}) {{
    turn {{ {_TURN} }} review {{ id changes {{ totalCount }} }} {ERRORS} }} }}"""


def _rolled(roll: Json) -> str:
    edges = "; ".join(f"{each['bonus']:+} {each['text']}" for each in roll["edges"])
    return f"{roll['by']['name']}: {roll['working']} = {roll['total']}{f' ({edges})' * bool(edges)}"


def _show(turn: Json, why: bool) -> None:
    say(f"The factions' turn, with the seed {turn['seed']}")
    for move in turn["moves"]:
        standing = f"{move['outcome'].lower()}, {move['step']} of {move['steps']}{', in secret' * move['secret']}"
        heading(f"{move['faction']['name']}: {standing}")
        paragraph(move["text"], 2)
        for effect in move["effects"]:
            paragraph(effect, 2, lead="→ ")
        against = f"against {_rolled(move['against'])}" if move["against"] else f"needing {move['difficulty']}"
        paragraph(f"{_rolled(move['roll'])}, {against}", 2, style="dim")
        if why:
            show_grounds(move["grounds"])
    if turn["waits"]:
        heading("Waiting")
    for wait in turn["waits"]:
        paragraph(wait["text"], 2)
    say()
    if turn["problem"]:
        say(turn["problem"], style="dim")


def faction_turn(
    factions: Annotated[
        list[str] | None, typer.Argument(metavar="[FACTION]...", help="By default, all that have goals.")
    ] = None,
    seed: Annotated[
        str | None, typer.Option(metavar="TEXT", help="The same seed and canon give the same turn.")
    ] = None,
    stage: Annotated[bool, typer.Option("--stage", help="Open a review of the moves.")] = False,
    why: Why = False,
    connection: WordedBy = None,
    story: InStory = None,
    universe: InUniverse = None,
    as_json: AsJson = False,
) -> None:
    """Play what the factions do off-screen. Without --stage, nothing is written."""
    with connect() as client:
        its = story_meant(client, universe, story)
        asked = {
            "universe": its["universe"],
            "story": its["id"],
            "seed": seed,
            "factions": factions,
            "connection": connection,
        }
        doing = "Rewording" * bool(connection)
        if stage:
            done = client.write(_STAGE, "factionTurnStage", doing, **asked)
        else:
            done = {"turn": client.read(_PREVIEW, "universe.story.factionTurn", doing, **asked), "review": None}
    turn, review = done["turn"], done["review"]
    if as_json:
        print_json(done)
    elif not (turn["moves"] or turn["waits"]):
        say("No faction has a goal. To give one: canonry goal add FACTION --aim gain --target NAME")
    else:
        _show(turn, why)
        if review:
            staged = counted(review["changes"]["totalCount"], "change")
            say(f"Staged {staged}. To commit them: canonry review commit {review['id']}")
        elif turn["moves"]:
            say(f"Nothing was written. To stage it, run this again with: --seed {shlex.quote(turn['seed'])} --stage")
