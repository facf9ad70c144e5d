"""`goal`."""

import typer

app = typer.Typer()
