"""`vault`."""

import typer

app = typer.Typer()
