"""`explore`."""

import typer

app = typer.Typer()
