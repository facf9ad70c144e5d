"""The co-pilot's games."""

import typer

app = typer.Typer()
