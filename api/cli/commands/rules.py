"""Game systems, sheets and house rules."""

import typer

app = typer.Typer()
