"""Protected claims."""

import typer

app = typer.Typer()
