"""The co-pilot's mysteries."""

import typer

app = typer.Typer()
