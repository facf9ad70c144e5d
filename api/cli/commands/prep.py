"""The co-pilot's prep."""

import typer

app = typer.Typer()
