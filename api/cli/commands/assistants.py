"""The door for assistants."""

import typer

app = typer.Typer()
