"""`archives`."""

import typer

app = typer.Typer()
