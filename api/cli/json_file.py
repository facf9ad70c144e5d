"""A JSON file that a command writes for another program."""

import json
from pathlib import Path
from typing import Annotated

import typer

from api.cli.asset_files import save
from api.cli.client import Json
from api.cli.failures import CommandError
from api.cli.output import print_json

Target = Annotated[Path, typer.Argument(metavar="FILE", help="The JSON file to write, or - for standard output.")]
Overwrite = Annotated[bool, typer.Option("--overwrite", help="Replace the file if there is one.")]


def must_be_free(file: Path, overwrite: bool) -> None:
    if file.is_dir():
        raise CommandError(f"{file} is a folder. Name a file, such as {file / 'world.json'}.")
    if str(file) != "-" and file.exists() and not overwrite:
        raise CommandError(f"{file} exists. Name another file, or replace it with --overwrite.")


def write_json(file: Path, value: Json) -> bool:
    """False if it went to standard output, where nothing else may be said."""
    if str(file) == "-":
        print_json(value)
        return False
    save(file, [f"{json.dumps(value, indent=4, ensure_ascii=False)}\n".encode()])
    return True
