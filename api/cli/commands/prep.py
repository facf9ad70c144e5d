"""`prep`."""

from typing import Annotated

import typer

from api.cli.advice import GROUNDS, InStory, Why, WordedBy, show_grounds, story_meant
from api.cli.client import Json, connect
from api.cli.failures import CommandError
from api.cli.options import AsJson, InUniverse
from api.cli.output import paragraph, print_json, say

app = typer.Typer()

_PREP = f"""query($universe: String!, $story: String!, $connection: String) {{ universe(ref: $universe) {{
    story(ref: $story) {{ prep(connection: $connection) {{
        title notes seed model markdown sections {{ topic heading more items {{ text {GROUNDS} }} }} }} }} }} }}"""
# Where the rest of a section is.
_COMMANDS = {
    "LAST_GAME": "recap",
    "THREADS": "threads",
    "HOOKS": "hooks",
    "DUE": "hooks --kind deadline --kind clock",
    "OUTLINES": "outline check",
    "MYSTERIES": "mystery show",
    "AGENCY": "agency",
}


@app.command()
def prep(
    markdown: Annotated[bool, typer.Option("--markdown", help="Print it as Markdown.")] = False,
    why: Why = False,
    connection: WordedBy = None,
    story: InStory = None,
    universe: InUniverse = None,
    as_json: AsJson = False,
) -> None:
    """Print a one-page prep sheet for the next game."""
    if markdown and (as_json or why):
        raise CommandError("--markdown prints the sheet alone. Give it without --json and --why.")
    with connect() as client:
        its = story_meant(client, universe, story)
        asked = {"universe": its["universe"], "story": its["id"], "connection": connection}
        sheet = client.read(_PREP, "universe.story.prep", "Drawing up the sheet", **asked)
    if as_json:
        print_json(sheet)
    elif markdown:
        for line in sheet["markdown"].splitlines():
            say(line)
    else:
        _show(sheet, why)


def _show(sheet: Json, why: bool) -> None:
    say(sheet["title"], style="bold")
    if not sheet["sections"]:
        say("There is nothing to prepare from yet. Give the story a cast, or record a game.")
    for section in sheet["sections"]:
        say(section["heading"] + _rest(section, sheet["seed"]), style="bold")
        for item in section["items"]:
            paragraph(item["text"], 2, lead="" if section["topic"] == "OPENING" else "- ")
            if why:
                show_grounds(item["grounds"], 6)
    for note in sheet["notes"]:
        paragraph(note, style="dim", lead="Note: ")


def _rest(section: Json, seed: str) -> str:
    more = f"{section['more']:,} more" if section["more"] else None
    command = (
        f"faction-turn --seed {seed}" if section["topic"] == "FACTIONS" else more and _COMMANDS.get(section["topic"])
    )
    said = ": ".join(filter(None, [more, command and f"canonry {command}"]))
    return f" ({said})" if said else ""
