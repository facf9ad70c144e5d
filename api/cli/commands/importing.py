"""`import`."""

import base64
from pathlib import Path
from typing import Annotated, Literal

import typer

from api.cli.client import ERRORS, Client, Json, connect
from api.cli.commands.universes import make_universe
from api.cli.failures import CommandError
from api.cli.import_pages import IMPORTED, LEFT_OUT, show_import, show_preview
from api.cli.lookup import find_universe, universe_called
from api.cli.options import AsJson
from api.cli.output import counted, print_json
from graph.errors import RefusedError

_GIVEN = "$files: [FileInput!]!, $visibility: Visibility, $folder: String, $rules: ImportRulesInput"
_PASSED = "universe: $universe, files: $files, visibility: $visibility, folder: $folder, rules: $rules"
_IMPORT = f"""mutation($universe: String!, $accept: Boolean, {_GIVEN}) {{
    sourceImport({_PASSED}, accept: $accept) {{ {IMPORTED} }} }}"""
_PREVIEW = f"""mutation($universe: String, {_GIVEN}) {{ sourcePreview({_PASSED}) {{
    files {{ name format shown {{ locator text }} hidden {{ locator }} shownNames hiddenNames }}
    {LEFT_OUT} {ERRORS} }} }}"""

Accept = Annotated[
    bool, typer.Option("--accept", help="Commit what is sure and contradicts nothing, and leave the rest open.")
]
_SELECTOR = "folder:NAME, tag:NAME, field:NAME or heading:NAME"


def import_files(
    path: Annotated[Path, typer.Argument(metavar="PATH", help="A file, a folder or a zip.")],
    universe: Annotated[
        str | None,
        typer.Option("--universe", "-u", metavar="NAME", help="Made if it is new. Not needed if there is only one."),
    ] = None,
    accept: Accept = False,
    visibility: Annotated[
        Literal["public", "secret"] | None,
        typer.Option(case_sensitive=False, help="Whether players may see the files that are new. By default, secret."),
    ] = None,
    secret: Annotated[
        list[str] | None, typer.Option(metavar="WHAT", help=f"Keep from players: {_SELECTOR}. May be repeated.")
    ] = None,
    public: Annotated[list[str] | None, typer.Option(metavar="WHAT", help="Show to players, likewise.")] = None,
    rules: Annotated[
        str | None, typer.Option(metavar="FILE", help="Rules to use in place of the folder's own canonry.yaml.")
    ] = None,
    preview: Annotated[
        bool, typer.Option("--preview", help="Show what a player would get, and store nothing.")
    ] = False,
    as_json: AsJson = False,
) -> None:
    """Import books, notes, vaults, lorebooks, cards, chats and tables as evidence and a review.

    The review proposes the entities and claims found in them, each with a quotation. Importing the same
    files again changes nothing, and an edited file proposes only the difference.
    """
    from api.cli.files import gather, text_of

    gathered = gather(path)
    given: Json = {
        "files": gathered.files,
        "folder": gathered.folder,
        "visibility": visibility and visibility.upper(),
        "rules": {"yaml": rules and text_of(rules), "secret": secret, "public": public},
    }
    doing = f"Reading {counted(len(gathered.files), 'file')}"
    with connect() as client:
        if preview:
            known = universe_called(client, universe) if universe else None
            outcome = client.write(_PREVIEW, "sourcePreview", doing, universe=known and known["id"], **given)
        else:
            target, is_new = _universe(client, universe, given)
            outcome = client.write(_IMPORT, "sourceImport", doing, universe=target["id"], accept=accept, **given)
    outcome["passedOver"] = gathered.passed_over + outcome["passedOver"]
    for problem in outcome["skipped"]:
        problem["message"] = gathered.unopened.get(problem["field"][1], problem["message"])
    if not preview:
        show_import(outcome, target, as_json, is_new)
    elif as_json:
        print_json(outcome)
    else:
        show_preview(outcome)


def _universe(client: Client, ref: str | None, given: Json) -> tuple[Json, bool]:
    if ref is None:
        return find_universe(client, None), False
    if found := universe_called(client, ref):
        return found, False
    _check_readable(given)
    try:
        return make_universe(client, {"name": ref}), True
    except CommandError:
        # Another import may have made it meanwhile.
        if found := universe_called(client, ref):
            return found, False
        raise


def _check_readable(given: Json) -> None:
    """So that no universe is made for nothing."""
    from graph.imports.parcels import Parcel, Wishes
    from graph.imports.previewing import check_readable
    from nlp.readers.files import File

    files, rules = [File(each["name"], base64.b64decode(each["base64"])) for each in given["files"]], given["rules"]
    try:
        check_readable(
            Parcel(files, given["folder"], Wishes(rules["yaml"], rules["secret"] or (), rules["public"] or ()))
        )
    except RefusedError as error:
        lead = f"None of the {len(error.problems)} files can be imported. " if error.problems[1:] else ""
        raise CommandError(f"{lead}{error}") from None
