"""`import`."""

from pathlib import Path
from typing import Annotated, Literal

import typer

from api.cli.aftermath import SET_OFF, say_what_was_set_off
from api.cli.client import ERRORS, Client, Json, connect, user_error
from api.cli.commands.universes import make_universe
from api.cli.failures import CommandError
from api.cli.lookup import as_argument, find_universe, universe_called
from api.cli.options import AsJson
from api.cli.output import counted, print_json, say
from api.cli.review_lookup import REVIEW, flattened
from graph.errors import listed, quoted

_IMPORT = f"""mutation($universe: String!, $files: [FileInput!]!, $visibility: Visibility, $accept: Boolean) {{
    sourceImport(universe: $universe, files: $files, visibility: $visibility, accept: $accept) {{
        sources {{ id title visibility passageCount }} unchanged skipped {{ code message field }}
        reviews {{ {REVIEW} committedCount: changes(first: 0, status: COMMITTED) {{ totalCount }} }}
        commits {{ number message }} leftOpen {SET_OFF} {ERRORS} }} }}"""

_MOST_NAMED = 10


def import_files(
    path: Annotated[Path, typer.Argument(metavar="PATH", help="A .txt, .md or .markdown file, or a folder of them.")],
    universe: Annotated[
        str | None,
        typer.Option("--universe", "-u", metavar="NAME", help="Made if it is new. Not needed if there is only one."),
    ] = None,
    accept: Annotated[
        bool, typer.Option("--accept", help="Commit what is sure and contradicts nothing, and leave the rest open.")
    ] = False,
    visibility: Annotated[
        Literal["public", "secret"], typer.Option(case_sensitive=False, help="Whether players may see it.")
    ] = "secret",
    as_json: AsJson = False,
) -> None:
    """Import text and Markdown as evidence and a review.

    The review proposes the entities and facts found in the text, each with a quotation. Importing the same
    text again changes nothing.
    """
    from api.cli.files import gather

    haul = gather(path)
    with connect() as client:
        target, is_new = _universe(client, universe)
        outcome = client.write(
            _IMPORT,
            "sourceImport",
            f"Importing {counted(len(haul.files), 'file')}",
            universe=target["id"],
            files=haul.files,
            visibility=visibility.upper(),
            accept=accept,
        )
    if outcome["skipped"] and not (outcome["sources"] or outcome["unchanged"]):
        raise user_error(outcome["skipped"])
    outcome |= {
        "universe": {"id": target["id"], "name": target["name"], "isNew": is_new},
        "reviews": [flattened(review) for review in outcome["reviews"]],
        "consequences": [flattened(review) for review in outcome["consequences"]],
        "skipped": [{"code": "INVALID", "message": line, "field": None} for line in haul.unreadable]
        + outcome["skipped"],
        "passedOver": haul.passed_over,
    }
    if as_json:
        print_json(outcome)
    else:
        _say_what_was_read(outcome)
        _say_what_is_next(outcome)
        say_what_was_set_off(outcome["due"], outcome["consequences"])


def _universe(client: Client, ref: str | None) -> tuple[Json, bool]:
    if ref is None:
        return find_universe(client, None), False
    if found := universe_called(client, ref):
        return found, False
    try:
        return make_universe(client, {"name": ref}), True
    except CommandError:
        # Another import may have made it meanwhile.
        if found := universe_called(client, ref):
            return found, False
        raise


def _say_what_was_read(outcome: Json) -> None:
    sources, name = outcome["sources"], outcome["universe"]["name"]
    if outcome["universe"]["isNew"]:
        say(f"Made the universe {name}.")
    if sources:
        passages = counted(sum(source["passageCount"] for source in sources), "passage")
        say(f"Imported {listed(quoted(source['title']) for source in sources)} into {name}: {passages}.")
    if outcome["unchanged"]:
        say(f"Already imported, and unchanged: {listed(outcome['unchanged'], _MOST_NAMED)}.")
    for problem in outcome["skipped"]:
        say(f"Skipped: {problem['message']}", style="yellow")
    if outcome["passedOver"]:
        say(f"Passed over as hidden, linked, or not text or Markdown: {listed(outcome['passedOver'], _MOST_NAMED)}.")


def _say_what_is_next(outcome: Json) -> None:
    where = f"-u {as_argument(outcome['universe'])}"
    waiting = [review for review in outcome["reviews"] if review["status"] == "OPEN"]
    if numbers := [commit["number"] for commit in outcome["commits"]]:
        taken = sum(review["committedCount"] for review in outcome["reviews"])
        say(f"Committed {counted(taken, 'change')}, as of commit {numbers[-1]}.")
    elif outcome["sources"] and not outcome["reviews"]:
        say("Found nothing new to propose. The text can be searched and cited.")
    if waiting:
        say(f"Left {counted(outcome['leftOpen'], 'change')} open. To review:")
        for review in waiting[:_MOST_NAMED]:
            say(f"canonry review walk {review['id']}", 2)
        if waiting[_MOST_NAMED:]:
            say(f"canonry review list {where}", 2)
    if secret := [source["id"] for source in outcome["sources"] if source["visibility"] == "SECRET"]:
        say("The import is secret, so players see none of it. To reveal the text and what is committed from it:")
        say(f"canonry reveal {' '.join(secret[:_MOST_NAMED])} {where}", 2)
        if secret[_MOST_NAMED:]:
            say(f"The ids of the other sources are in: canonry universe show {where}")
