"""The co-pilot's what_ifs."""

import typer

app = typer.Typer()
