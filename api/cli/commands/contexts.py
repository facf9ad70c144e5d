"""`context`."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from api.cli.client import Json, connect
from api.cli.lookup import find_universe, in_canon
from api.cli.options import AsJson, AsOf, At, InUniverse, KnownTo
from api.cli.output import counted, heading, plain, print_json, say, table

app = typer.Typer()

_ENTRY = "part section labels text tokens isShortened reason why entity { id } claim { id } passage { id } turn { id }"
_CONTEXT = in_canon(
    f"""context(character: $character, scene: $scene, story: $story, messages: $messages, budget: $budget,
            prompt: $prompt, user: $user, scanDepth: $scanDepth, recursive: $recursive, byMeaning: $byMeaning,
            evidence: $evidence) {{
        text tokens budget at problems entries {{ {_ENTRY} }} cuts {{ reason why entry {{ {_ENTRY} }} }} }}""",
    """$character: Mention, $scene: String, $story: String, $messages: [MessageInput!], $budget: Int, $prompt: String,
    $user: String, $scanDepth: Int, $recursive: Boolean, $byMeaning: Boolean, $evidence: Boolean""",
)
_LONGEST_CELL = 70


@app.command()
def context(
    messages: Annotated[
        list[str] | None, typer.Argument(metavar="[MESSAGE]...", help="The last messages, oldest first.")
    ] = None,
    universe: InUniverse = None,
    character: Annotated[
        str | None, typer.Option("--character", "-c", metavar="CHARACTER", help="For them, with only what they know.")
    ] = None,
    scene: Annotated[
        str | None, typer.Option("--scene", metavar="SCENE", help="Its place, cast, time and last turns.")
    ] = None,
    story: Annotated[str | None, typer.Option("--story", metavar="STORY", help="The scene's story.")] = None,
    budget: Annotated[int, typer.Option("--budget", min=0, metavar="TOKENS", help="The most that it may take.")] = 2000,
    prompt: Annotated[
        Path | None,
        typer.Option("--prompt", metavar="FILE", exists=True, dir_okay=False, help="Leave out what this text says."),
    ] = None,
    user: Annotated[str | None, typer.Option("--user", metavar="NAME", help="Who {{user}} stands for.")] = None,
    scan_depth: Annotated[
        int, typer.Option("--scan-depth", min=0, metavar="N", help="How many messages are read for keys and names.")
    ] = 2,
    no_recursion: Annotated[bool, typer.Option("--no-recursion", help="Let no lorebook entry fire another.")] = False,
    no_meaning: Annotated[bool, typer.Option("--no-meaning", help="Select nothing by meaning.")] = False,
    evidence: Annotated[bool, typer.Option("--evidence", help="Also quote passages and earlier turns.")] = False,
    explain: Annotated[bool, typer.Option("--explain", help="Say why each entry is in, and what was cut.")] = False,
    as_of: AsOf = None,
    at: At = None,
    known_to: KnownTo = None,
    as_json: AsJson = False,
) -> None:
    """Print the canon that a model needs, within a budget."""
    with connect() as client:
        made = client.read(
            _CONTEXT,
            "universe.canon.context",
            universe=find_universe(client, universe)["id"],
            asOf=as_of,
            at=at,
            knownTo=known_to,
            character=character,
            scene=scene,
            story=story,
            messages=[{"text": each} for each in messages or ()],
            budget=budget,
            prompt=prompt.read_text(encoding="utf-8", errors="replace") if prompt else None,
            user=user,
            scanDepth=scan_depth,
            recursive=not no_recursion,
            byMeaning=not no_meaning,
            evidence=evidence,
        )
    if as_json:
        print_json(made)
        return
    if explain:
        _explain(made)
    else:
        for line in made["text"].splitlines():
            say(line)
    # Standard output is for the model.
    sys.stdout.flush()
    counts = f"{counted(len(made['entries']), 'entry', 'entries')} in, {len(made['cuts']):,} cut"
    for note in (*made["problems"], f"{made['tokens']:,} of {made['budget']:,} tokens; {counts}."):
        print(plain(note), file=sys.stderr)


def _explain(made: Json) -> None:
    if made["entries"]:
        heading("In")
        table(("Tokens", "Under", "Why", "Entry"), (_row(each, each["why"]) for each in made["entries"]))
    if made["cuts"]:
        heading("Cut")
        table(("Tokens", "Under", "Why", "Entry"), (_row(each["entry"], each["why"]) for each in made["cuts"]))


def _row(entry: Json, why: str) -> tuple[object, ...]:
    labels = [*entry["labels"], *["shortened"] * entry["isShortened"]]
    text = entry["text"] if len(entry["text"]) <= _LONGEST_CELL else f"{entry['text'][: _LONGEST_CELL - 1]}…"
    return entry["tokens"], entry["section"], why, f"[{'; '.join(labels)}] {text}" if labels else text
