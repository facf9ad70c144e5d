"""The commands of `rules house`."""

from enum import StrEnum
from typing import Annotated

import typer

from api.cli.client import ERRORS, PAGE, Json, connect
from api.cli.failures import CommandError
from api.cli.lookup import find_universe
from api.cli.options import AsJson, InUniverse, Limit
from api.cli.output import print_json, say, table

app = typer.Typer(help="Where your table departs from its game system.", no_args_is_help=True)


class Wider(StrEnum):
    SCENE = "scene"
    STORY = "story"
    UNIVERSE = "universe"


Rule = Annotated[str, typer.Argument(metavar="RULE", help="Its id.")]
Story = Annotated[str | None, typer.Option("--story", metavar="STORY", help="A story's title or id.")]
Scene = Annotated[
    str | None, typer.Option("--scene", metavar="SCENE", help="A scene's title or id, or with --story its number.")
]

_RULE = (
    "id scope target appliesTo value reason author createdAt timesUsed endedAt story { id title } scene { id title }"
)
_DONE = f"{{ rule {{ {_RULE} }} {ERRORS} }}"
_CREATE = f"""mutation($universe: String!, $input: HouseRuleInput!) {{
    houseRuleCreate(universe: $universe, input: $input) {_DONE} }}"""
_WITHDRAW = (
    f"mutation($universe: String!, $rule: ID!) {{ houseRuleWithdraw(universe: $universe, rule: $rule) {_DONE} }}"
)
_WIDEN = f"""mutation($universe: String!, $rule: ID!, $scope: RuleScope!) {{
    houseRuleWiden(universe: $universe, rule: $rule, scope: $scope) {_DONE} }}"""
_LIST = f"""query($universe: String!, $story: String, $scene: String, $ended: Boolean!, $first: Int, $after: String) {{
    universe(ref: $universe) {{ houseRules(story: $story, scene: $scene, ended: $ended, first: $first, after: $after) {{
        {PAGE} nodes {{ {_RULE} }} }} }} }}"""


@app.command()
def add(
    text: Annotated[list[str] | None, typer.Argument(metavar="[TEXT]", help="A rule for the narrator to keep.")] = None,
    dice: Annotated[str | None, typer.Option("--dice", metavar="DICE", help="Such as 2d6, +2 or advantage.")] = None,
    threshold: Annotated[str | None, typer.Option(metavar="DIFFICULTY", help="Such as 15, hard or +2.")] = None,
    resource: Annotated[str | None, typer.Option(metavar="DICE", help="For damage, or what a rest gives back.")] = None,
    skill: Annotated[str | None, typer.Option("--skill", metavar="SKILL", help="What is rolled instead.")] = None,
    applies_to: Annotated[
        str | None,
        typer.Option("--for", metavar="WHAT", help="A skill, attribute, category, resource or kind of roll."),
    ] = None,
    story: Story = None,
    scene: Scene = None,
    once: Annotated[bool, typer.Option("--once", help="Only for the scene's next roll that it fits.")] = False,
    why: Annotated[str | None, typer.Option(metavar="TEXT", help="Kept with the rule.")] = None,
    universe: InUniverse = None,
    as_json: AsJson = False,
) -> None:
    """Make a house rule: for a roll, a scene, a story, or with none of those the universe."""
    every = {
        "CUSTOM": " ".join(text) if text else None,
        "DICE": dice,
        "THRESHOLD": threshold,
        "RESOURCE": resource,
        "SKILL": skill,
    }
    given = [{"target": target, "value": value} for target, value in every.items() if value is not None]
    if len(given) != 1:
        raise CommandError("Give one of a text, --dice, --threshold, --resource and --skill.")
    scope = "ROLL" if once else "SCENE" if scene else "STORY" if story else "UNIVERSE"
    rule = {**given[0], "scope": scope, "story": story, "scene": scene, "appliesTo": applies_to, "reason": why}
    _write(_CREATE, "houseRuleCreate", universe, as_json, input=rule)


@app.command("list")
def list_rules(
    story: Story = None,
    scene: Scene = None,
    ended: Annotated[bool, typer.Option("--all", help="Also those that were withdrawn or spent.")] = False,
    limit: Limit = None,
    universe: InUniverse = None,
    as_json: AsJson = False,
) -> None:
    """List house rules, newest first: all, or those that bear on a story or a scene."""
    with connect() as client:
        uid = find_universe(client, universe)["id"]
        found = client.pages(_LIST, "universe.houseRules", limit, universe=uid, story=story, scene=scene, ended=ended)
    if as_json:
        print_json(found.nodes)
    elif not found.nodes:
        say("There are no house rules. To make one: canonry rules house add")
    else:
        rows = ([it["id"], _where(it), it["timesUsed"], _what(it), it["reason"]] for it in found.nodes)
        table(["Id", "For", "Used", "Rule", "Why"], rows)
        found.say_what_is_left()


@app.command()
def withdraw(rule: Rule, universe: InUniverse = None, as_json: AsJson = False) -> None:
    """End a house rule."""
    _write(_WITHDRAW, "houseRuleWithdraw", universe, as_json, rule=rule)


@app.command()
def widen(
    rule: Rule,
    scope: Annotated[Wider, typer.Argument(case_sensitive=False)],
    universe: InUniverse = None,
    as_json: AsJson = False,
) -> None:
    """Make a house rule hold for all of its scene, its story or the universe."""
    _write(_WIDEN, "houseRuleWiden", universe, as_json, rule=rule, scope=scope.name)


def _write(mutation: str, field: str, universe: str | None, as_json: bool, **variables: object) -> None:
    with connect() as client:
        rule = client.write(mutation, field, "", universe=find_universe(client, universe)["id"], **variables)["rule"]
    if as_json:
        print_json(rule)
    else:
        say(f"{rule['id']}, for {_where(rule)}: {_what(rule)}")


def _where(rule: Json) -> str:
    place = rule["scene"] or rule["story"]
    where = (
        f"{'one roll in' if rule['scope'] == 'ROLL' else rule['scope'].lower()} “{place['title']}”"
        if place
        else "the universe"
    )
    return where + " (ended)" * bool(rule["endedAt"])


def _what(rule: Json) -> str:
    kind = "" if rule["target"] == "CUSTOM" else f"{rule['target'].lower()} "
    return kind + str(rule["value"]) + (f" for {rule['appliesTo']}" if rule["appliesTo"] else "")
