"""The co-pilot's outlines."""

import typer

app = typer.Typer()
