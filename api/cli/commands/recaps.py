"""The co-pilot's recaps."""

from typing import Annotated

import typer

from api.cli.advice import GROUNDS, InStory, Why, WordedBy, show_grounds, story_meant
from api.cli.client import ERRORS, Client, Json, connect
from api.cli.failures import CommandError
from api.cli.lookup import find_universe
from api.cli.options import AsJson, InUniverse
from api.cli.output import heading, local_time, paragraph, plain, print_json, say, table
from graph.errors import quoted

app = typer.Typer()

AsMarkdown = Annotated[bool, typer.Option("--markdown", help="Print it as Markdown.")]
ForDiscord = Annotated[bool, typer.Option("--discord", help="Print it as one Discord message that pings nobody.")]

_HEAD = "id keptAt title scope audience reader outdatedBy { claimId text reason }"
_RECAP = f"{_HEAD} summary model problem markdown discord sections {{ topic heading items {{ text {GROUNDS} }} }}"
_VARIABLES = """$universe: String!, $story: String!, $knownTo: Mention, $scene: String, $game: String, $whole: Boolean!,
    $party: [Mention!], $connection: String"""
_WANTED = "scene: $scene, game: $game, whole: $whole, party: $party, connection: $connection"
_FRESH = f"""query({_VARIABLES}) {{ universe(ref: $universe) {{
    story(ref: $story, knownTo: $knownTo) {{ recap({_WANTED}) {{ {_RECAP} }} }} }} }}"""
_KEEP = f"""mutation({_VARIABLES}) {{
    recapKeep(universe: $universe, story: $story, knownTo: $knownTo, {_WANTED}) {{
        recap {{ {_RECAP} }} {ERRORS} }} }}"""
_KEPT = """query($universe: String!, $story: String!, $id: ID, $first: Int!) {{ universe(ref: $universe) {{
    story(ref: $story) {{ keptRecaps(id: $id, first: $first) {{ {} }} }} }} }}"""
_DISCARD = f"""mutation($universe: String!, $recap: ID!) {{
    recapDiscard(universe: $universe, recap: $recap) {{ title {ERRORS} }} }}"""
_READERS = {"GM": "the GM", "PARTY": "the party", "PUBLIC": "anyone", "CHARACTER": "a character"}


@app.command()
def recap(
    game: Annotated[
        str | None, typer.Argument(metavar="[GAME]", help="A title or number. By default the last.")
    ] = None,
    scene: Annotated[str | None, typer.Option("--scene", metavar="SCENE", help="A scene's title or number.")] = None,
    whole: Annotated[bool, typer.Option("--whole", help="The whole story.")] = False,
    readers: Annotated[
        list[str] | None,
        typer.Option("--for", metavar="CHARACTER", help="Only what they know. Given again, only what they all know."),
    ] = None,
    party: Annotated[bool, typer.Option("--party", help="Only what the whole party knows.")] = False,
    keep: Annotated[bool, typer.Option("--keep", help="Keep it, for its readers to find.")] = False,
    markdown: AsMarkdown = False,
    discord: ForDiscord = False,
    why: Why = False,
    connection: WordedBy = None,
    story: InStory = None,
    universe: InUniverse = None,
    as_json: AsJson = False,
) -> None:
    """Recap the last game, or a scene or the whole story, for yourself or for your players."""
    _one_form(markdown, discord, as_json)
    if party and readers:
        raise CommandError("Give --party or --for, not both.")
    one = readers[0] if readers and not readers[1:] else None
    wanted = {"scene": scene, "game": game, "whole": whole, "connection": connection, "knownTo": one}
    with connect() as client:
        meant = story_meant(client, universe, story)
        asked: Json = {
            "universe": meant["universe"],
            "story": meant["id"],
            "party": [] if party else None if one else readers or None,
        }
        if keep:
            found = client.write(_KEEP, "recapKeep", "Recapping", **asked | wanted)["recap"]
        else:
            found = client.read(_FRESH, "universe.story.recap", "Recapping", **asked | wanted)
    if found is None and (party or readers):
        raise CommandError(f"Nothing of {quoted(meant['title'])} has been played that they all know of.")
    if found is None:
        raise CommandError(f"Nothing of {quoted(meant['title'])} has been played or recorded yet.")
    _show(found, markdown, discord, why, as_json)


@app.command()
def recaps(
    recap: Annotated[str | None, typer.Argument(metavar="[RECAP]", help="A kept recap's id, to show it.")] = None,
    discard: Annotated[bool, typer.Option("--discard", help="Delete that recap.")] = False,
    markdown: AsMarkdown = False,
    discord: ForDiscord = False,
    why: Why = False,
    story: InStory = None,
    universe: InUniverse = None,
    as_json: AsJson = False,
) -> None:
    """List the recaps that were kept, and those that a retcon has outdated; or show or discard one."""
    _one_form(markdown, discord, as_json)
    if recap is None and (discard or markdown or discord):
        raise CommandError("Say which recap. To see their ids: canonry recaps")
    with connect() as client:
        if discard:
            gone = client.write(_DISCARD, "recapDiscard", universe=find_universe(client, universe)["id"], recap=recap)
            return print_json(gone) if as_json else say(f"Discarded the recap of {quoted(gone['title'])}.")
        kept = _kept(client, story_meant(client, universe, story), recap)
    if recap is not None and not kept:
        raise CommandError(f"No kept recap of this story has the id {quoted(recap)}. To see them: canonry recaps")
    if recap is not None:
        _show(kept[0], markdown, discord, why, as_json)
    elif as_json:
        print_json(kept)
    elif not kept:
        say("No recap has been kept. To keep one: canonry recap --party --keep")
    else:
        table(("Id", "Kept", "For", "Of", "Outdated"), map(_row, kept))
    return None


def _kept(client: Client, story: Json, uid: str | None) -> list[Json]:
    query = _KEPT.format(_HEAD if uid is None else _RECAP)
    asked = {"universe": story["universe"], "story": story["id"], "id": uid, "first": 500 if uid is None else 1}
    return list(client.read(query, "universe.story.keptRecaps", **asked))


def _row(kept: Json) -> tuple[str, ...]:
    reasons = " ".join(each["reason"] for each in kept["outdatedBy"])
    return kept["id"], local_time(kept["keptAt"]), _reader(kept), kept["title"], reasons


def _reader(found: Json) -> str:
    return str(found["reader"] or _READERS[found["audience"]])


def _one_form(*forms: bool) -> None:
    if sum(forms) > 1:
        raise CommandError("Give only one of --markdown, --discord and --json.")


def _show(found: Json, markdown: bool, discord: bool, why: bool, as_json: bool) -> None:
    if as_json:
        return print_json(found)
    remarks = [f"Outdated. Never true: {each['text']} ({each['reason']})" for each in found["outdatedBy"]]
    remarks += filter(None, [found["problem"], found["id"] and f"Kept as {found['id']}."])
    if markdown or discord:
        for line in found["markdown" if markdown else "discord"].splitlines():
            say(line)
        # So that what is piped on is the recap alone.
        for remark in remarks:
            typer.echo(plain(remark), err=True)
        return None
    say(f"{found['title']}, for {_reader(found)}", style="bold")
    for section in found["sections"]:
        heading(section["heading"])
        items = section["items"]
        if not why and section["topic"] in ("SUMMARY", "PEOPLE"):
            paragraph((", " if section["topic"] == "PEOPLE" else " ").join(each["text"] for each in items), 2)
            continue
        for item in items:
            paragraph(item["text"], 2, lead="- ")
            show_grounds(item["grounds"] if why else ())
    for remark in ["", *remarks] if remarks else ():
        paragraph(remark, style="dim")
    return None
