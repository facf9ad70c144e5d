"""`contradictions`."""

import typer

app = typer.Typer()
