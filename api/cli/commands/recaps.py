"""The co-pilot's recaps."""

import typer

app = typer.Typer()
