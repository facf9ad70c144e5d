"""`lorebook` and `activate`."""

from typing import Annotated

import typer

from api.cli.client import Json, connect
from api.cli.commands import cards
from api.cli.failures import CommandError
from api.cli.json_file import Overwrite, Target, must_be_free, write_json
from api.cli.json_input import text_or_stdin
from api.cli.lookup import find_universe
from api.cli.options import AsJson, AsOf, At, InUniverse, KnownTo
from api.cli.output import counted, paragraph, print_json, say, table

app = typer.Typer()
app.add_typer(cards.app)

Public = Annotated[bool, typer.Option("--public", help="Only what everyone knows.")]

_ACTIVATED = """activated(text: $text, recursive: $recursive) {
    problems contexts { cause key step context { id text activation { title } } } }"""


@app.command()
def lorebook(
    file: Target,
    universe: InUniverse = None,
    known_to: KnownTo = None,
    public: Public = False,
    as_of: AsOf = None,
    at: At = None,
    overwrite: Overwrite = False,
    as_json: AsJson = False,
) -> None:
    """Write a universe as a lorebook for SillyTavern: all of it, or only what some may know."""
    must_be_free(file, overwrite)
    canon = _canon(universe, known_to, public, "asOf lorebook", asOf=as_of, at=at)
    audience = "everyone" if public else "keepers" if known_to is None else known_to
    entries = len(canon["lorebook"]["entries"])
    if not write_json(file, canon["lorebook"]):
        return
    if as_json:
        print_json({"file": str(file), "entries": entries, "audience": audience, "asOf": canon["asOf"]})
    else:
        say(f"{file} holds {counted(entries, 'entry', 'entries')} for {audience}, as of commit {canon['asOf']}.")


@app.command()
def activate(
    text: Annotated[str, typer.Argument(metavar="TEXT", help="A message, or - for standard input.")],
    universe: InUniverse = None,
    known_to: KnownTo = None,
    public: Public = False,
    recursive: Annotated[bool, typer.Option("--recursive", help="Let the entries that fire fire others.")] = False,
    as_json: AsJson = False,
) -> None:
    """Show which lorebook entries a text would bring into a prompt, and by which key."""
    declared = "$text: String!, $recursive: Boolean"
    found = _canon(universe, known_to, public, _ACTIVATED, declared, text=text_or_stdin(text), recursive=recursive)
    activated = found["activated"]
    if as_json:
        print_json(activated)
        return
    rows = [
        (each["key"] or f"({each['cause'].lower()})", each["step"], each["context"]["id"], _title(each["context"]))
        for each in activated["contexts"]
    ]
    if rows:
        table(("Key", "Step", "Claim", "Entry"), rows)
    else:
        say("No entry fires.")
    for problem in activated["problems"]:
        paragraph(problem)


def _canon(
    universe: str | None, known_to: str | None, public: bool, fields: str, declared: str = "", **more: object
) -> Json:
    if public and known_to is not None:
        raise CommandError("Give --known-to or --public, not both.")
    query = f"""query(
        $universe: String!, $asOf: Int, $at: StoryTime, $knownTo: Mention, $public: Boolean! {declared}
    ) {{ universe(ref: $universe) {{
        canon(asOf: $asOf, at: $at, knownTo: $knownTo, publicOnly: $public) {{ {fields} }} }} }}"""
    with connect() as client:
        view = {"universe": find_universe(client, universe)["id"], "knownTo": known_to, "public": public}
        canon: Json | None = client.read(query, "universe.canon", "Reading canon", **view, **more)
    if canon is None:
        raise CommandError("The universe was deleted while it was being read.")
    return canon


def _title(context: Json) -> str:
    return str(context["activation"]["title"] or context["text"])[:60]
