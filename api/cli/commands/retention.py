"""`retention`."""

import typer

app = typer.Typer()
