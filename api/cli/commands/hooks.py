"""The co-pilot's hooks."""

import typer

app = typer.Typer()
