"""The co-pilot's threads."""

import typer

app = typer.Typer()
